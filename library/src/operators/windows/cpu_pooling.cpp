#include "cpu/row_plan.h"
#include "operators/windows/jobs.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <optional>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/windows/cpu_pooling.cpp"
#include <hwy/foreach_target.h>

#include "operators/windows/pooling-inl.h"
#include "operators/windows/regions-inl.h"

#if HWY_ONCE
namespace arm_compute::windows {

PlanPtr plan_on_cpu(const Pooling& job) {
    return ARM_COMPUTE_FOR_ISA(plan_pooling)(job);
}

PlanPtr plan_on_cpu(const RegionPooling& job) {
    return ARM_COMPUTE_FOR_ISA(plan_regions)(job);
}

} // namespace arm_compute::windows
#endif
