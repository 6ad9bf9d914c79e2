#pragma once

#include "runtime/plan.h"
#include "runtime/products.h"

namespace arm_compute::cpu {

PlanPtr plan(const MatrixProduct& product);
PlanPtr plan(const Convolution& convolution);

} // namespace arm_compute::cpu
