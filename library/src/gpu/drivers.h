#pragma once

#include "runtime/plan.h"
#include "runtime/products.h"
#include "runtime/traversal.h"

#include <optional>

// The GPU counterparts of the CPU drivers. The tensors say which API they are for.
namespace arm_compute::gpu {

/// `expression` computes four outputs from x0, x1, ...: vec4 for float tensors, ivec4 for integer ones.
/// It may call SATURATE(ivec4), which clamps to the output's type. The activation, if given, is applied to it.
PlanPtr plan_pointwise(const char* name, const PointwiseTensors& tensors, std::string_view expression,
                       const std::optional<ActivationLayerInfo>& activation = {});

} // namespace arm_compute::gpu
