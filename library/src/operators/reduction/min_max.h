#pragma once

#include "runtime/plan_steps.h"

namespace arm_compute {

inline TensorShape min_max_shape(const TensorShape& input) {
    return {2, input[3], input[4], input[5]};
}

/// Adds the work of MinMaxLayer.
void add_min_max(const char* name, const ITensor& input, ITensor& output, PlanSteps& steps);

} // namespace arm_compute
