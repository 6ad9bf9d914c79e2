#pragma once

#include "runtime/plan.h"
#include "runtime/traversal.h"

#include <optional>
#include <variant>

namespace arm_compute::gpu {

/// What a pointwise kernel computes.
struct Formula {
    /// Four outputs from x0, x1, ...: vec4 for float and quantised tensors, ivec4 for integer ones. Integer results
    /// wrap, unless they go through SATURATE(), or through CONVERT(), which follows `policy`.
    std::string_view expression;
    /// Run-time values that the expression uses by name. Unlike its text, they cost no compilation.
    std::vector<std::pair<std::string_view, std::variant<int, float>>> arguments{};
    ConvertPolicy policy = ConvertPolicy::SATURATE;
    std::optional<ActivationLayerInfo> activation{};
    std::string_view functions{};   ///< A kernel file that the expression calls into.
    const ITensor* table = nullptr; ///< A tensor that it reads with table_gather().
    bool on_integers = false;       ///< Quantised tensors load and store their integers, not real values.
    const int* key = nullptr;       ///< An argument `key` that is read afresh at each run.
};

PlanPtr plan_formula(const char* name, const PointwiseTensors& tensors, const Formula& formula);

} // namespace arm_compute::gpu
