#pragma once

#include "runtime/plan.h"
#include "runtime/products.h"

namespace arm_compute::cpu {

PlanPtr plan(const MatrixProduct& product);
PlanPtr plan(const Convolution& convolution);

/// For 3x3 weights, with no stride, dilation or groups.
PlanPtr plan_winograd(const Convolution& convolution);
bool prefers_winograd(const Convolution& convolution);

} // namespace arm_compute::cpu
