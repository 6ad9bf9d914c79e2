#pragma once

#include "runtime/plan.h"
#include "runtime/stencil.h"

namespace arm_compute::gpu {

/// A filter's arithmetic for four adjacent outputs, in the terms that kernels/stencil_lanes.kernel defines.
struct StencilCode {
    using PerOutput = std::array<std::string, Stencil::max_outputs>;

    /// A separable filter's first pass, in PIXELS(x, 0) or PAIRS(x, 0). Its result reads that as SUMS(y).
    PerOutput across{};
    const char* sum_type = "ivec4";
    /// Statements that come before the results.
    std::string steps{};
    /// The output's bits, packed into as many words as its four elements fill.
    PerOutput results{};
    std::vector<std::pair<std::string, int>> arguments{};
    /// The rows that one invocation computes: even, and at most 8.
    unsigned strip = 8;
};

PlanPtr plan_stencil(const Stencil& stencil, const StencilCode& code);

} // namespace arm_compute::gpu
