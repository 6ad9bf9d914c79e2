#pragma once

#include "runtime/plan.h"
#include "runtime/products.h"

namespace arm_compute::gpu {

PlanPtr plan(const MatrixProduct& product);
PlanPtr plan(const Convolution& convolution);

/// For 3x3 float weights, with no stride, dilation or groups.
PlanPtr plan_winograd(const Convolution& convolution);
bool prefers_winograd(const Convolution& convolution);

} // namespace arm_compute::gpu
