#pragma once

#include "validation/framework/checks/trial.h"

namespace arm_compute::test {

struct Allowances {
    bool nan_is_anything = false; ///< GLSL ES need not have NaN.
    double extra_error = 0;
    std::function<bool(const Index&, double got)> also_valid{};
};

/// An output's contents before a run: NaN, or else a value that is wrong wherever the right one is known.
Array poison(const TensorSpec& spec, const Expectations& expected);

/// Returns the largest error as a share of its bound. No element is excused:
/// throws Failure with the worst one, and with where the others lie. `before` is the output ahead of the run.
double compare(const std::string& name, const Array& got, const Array& before, const Expectations& expected,
               const Allowances& allowances);

/// Throws Failure if errors that are each within their bound lean one way by more than chance allows.
void check_bias(const std::string& name, const Array& got, const Expectations& expected);

/// Throws Unsupported, so that the case is not counted as passed, if a constant output or one of only zeros and type
/// limits would pass all the trials. Outputs of fewer than `fewest` elements are not judged.
void check_evidence(const Problem& problem, std::span<const Trial> trials, size_t fewest = 1);

} // namespace arm_compute::test
