#include "core/sizes.h"
#include "cpu/row_plan.h"
#include "operators/detection/jobs.h"
#include "runtime/plan_steps.h"

#include <bit>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/detection/cpu_kernels-inl.h"
#include <hwy/foreach_target.h>

#include "operators/detection/cpu_kernels-inl.h"

namespace arm_compute::detection {

using namespace cpu;

PlanPtr plan_on_cpu(const BoxTransform& job) {
    return ARM_COMPUTE_FOR_ISA(plan_box_transform)(job);
}

PlanPtr plan_on_cpu(const Suppression& job) {
    return ARM_COMPUTE_FOR_ISA(plan_box_suppression)(job);
}

} // namespace arm_compute::detection
