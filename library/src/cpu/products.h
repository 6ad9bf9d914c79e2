#pragma once

#include "runtime/plan.h"
#include "runtime/products.h"

namespace arm_compute::cpu {

PlanPtr plan(const MatrixProduct& product);
PlanPtr plan(const Convolution& convolution);

/// The same convolution with the pixels along the vectors, where its type and layout allow.
PlanPtr plan_patches(const Convolution& convolution);
bool prefers_patches(const Convolution& convolution);

/// For float 3x3 or 5x5 weights, with no stride or dilation.
PlanPtr plan_winograd(const Convolution& convolution);
bool prefers_winograd(const Convolution& convolution);

} // namespace arm_compute::cpu
