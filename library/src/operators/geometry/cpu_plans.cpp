#include "cpu/row_plan.h"
#include "operators/geometry/gather_table.h"
#include "operators/geometry/plans.h"

#include <cmath>
#include <cstring>
#include <optional>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/geometry/cpu_kernels-inl.h"
#include <hwy/foreach_target.h>

#include "operators/geometry/cpu_kernels-inl.h"

namespace arm_compute::geometry {

PlanPtr plan_on_cpu(const char* name, const Resize& resize) {
    return ARM_COMPUTE_FOR_ISA(plan_resize)(name, resize);
}

PlanPtr plan_on_cpu(const char* name, const Warp& warp) {
    return ARM_COMPUTE_FOR_ISA(plan_warp)(name, warp);
}

PlanPtr plan_on_cpu(const char* name, const PyramidStep& step) {
    return ARM_COMPUTE_FOR_ISA(plan_pyramid_step)(name, step);
}

} // namespace arm_compute::geometry
