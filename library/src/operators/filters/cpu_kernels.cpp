#include "operators/filters/definitions.h"
#include "operators/filters/sorting_network.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/filters/cpu_kernels-inl.h"
#include <hwy/foreach_target.h>

#include "operators/filters/cpu_kernels-inl.h"

namespace arm_compute::filters {

using namespace cpu;

PlanPtr plan_on_cpu(const Stencil& stencil, const Weighted& filter) {
    return ARM_COMPUTE_FOR_ISA(plan_weighted)(stencil, filter);
}

PlanPtr plan_on_cpu(const Stencil& stencil, const Rank& filter) {
    return ARM_COMPUTE_FOR_ISA(plan_rank)(stencil, filter);
}

PlanPtr plan_on_cpu(const Stencil& stencil, const Matrix& filter) {
    return ARM_COMPUTE_FOR_ISA(plan_matrix)(stencil, filter);
}

PlanPtr plan_on_cpu(const Stencil& stencil, const Suppression& /*filter*/) {
    return ARM_COMPUTE_FOR_ISA(plan_suppression)(stencil);
}

} // namespace arm_compute::filters
