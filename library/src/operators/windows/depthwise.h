#pragma once

#include "runtime/plan.h"
#include "runtime/products.h"

namespace arm_compute {

/// For a convolution with as many groups as input channels, no residual, and an output of the input's type.
/// It runs on the back end of its tensors.
PlanPtr plan_depthwise(const Convolution& job);

} // namespace arm_compute
