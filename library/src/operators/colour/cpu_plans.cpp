#include "operators/colour/passes.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/colour/cpu_kernels-inl.h"
#include <hwy/foreach_target.h>

#include "operators/colour/cpu_kernels-inl.h"

namespace arm_compute::colour {

PlanPtr plan_on_cpu(const char* name, const std::vector<Shuffle>& shuffles) {
    std::vector<Pass> passes(shuffles.size());
    std::ranges::transform(shuffles, passes.begin(), ARM_COMPUTE_FOR_ISA(shuffle_pass));
    return plan_passes(name, passes);
}

PlanPtr plan_on_cpu(const char* name, const ToRgb& job) {
    return plan_passes(name, {ARM_COMPUTE_FOR_ISA(to_rgb_pass)(job)});
}

PlanPtr plan_on_cpu(const char* name, const FromRgb& job) {
    return plan_passes(name, {ARM_COMPUTE_FOR_ISA(from_rgb_pass)(job)});
}

} // namespace arm_compute::colour
