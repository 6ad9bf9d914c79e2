#include "cpu/row_plan.h"
#include "operators/windows/jobs.h"
#include "runtime/activation.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/windows/cpu_sums.cpp"
#include <hwy/foreach_target.h>

#include "operators/windows/depthwise-inl.h"
#include "operators/windows/local-inl.h"
#include "operators/windows/normalization-inl.h"

#if HWY_ONCE
namespace arm_compute::windows {

PlanPtr plan_on_cpu(const Depthwise& job) {
    return ARM_COMPUTE_FOR_ISA(plan_weighted_sums)(job);
}

PlanPtr plan_on_cpu(const Normalization& job) {
    return ARM_COMPUTE_FOR_ISA(plan_normalization)(job);
}

PlanPtr plan_on_cpu(const LocallyConnected& job) {
    return ARM_COMPUTE_FOR_ISA(plan_local_filters)(job);
}

} // namespace arm_compute::windows
#endif
