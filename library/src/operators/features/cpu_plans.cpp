#include "operators/features/hog_jobs.h"
#include "operators/features/jobs.h"

#include <bit>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/features/cpu_kernels-inl.h"
#include <hwy/foreach_target.h>

#include "operators/features/cpu_kernels-inl.h"

namespace arm_compute::features {

PlanPtr plan_on_cpu(const Canny& canny) {
    return ARM_COMPUTE_FOR_ISA(plan_canny)(canny);
}
PlanPtr plan_on_cpu(const Fast& fast) {
    return ARM_COMPUTE_FOR_ISA(plan_fast)(fast);
}
PlanPtr plan_on_cpu(const Harris& harris) {
    return ARM_COMPUTE_FOR_ISA(plan_harris)(harris);
}
PlanPtr plan_on_cpu(const Flow& flow) {
    return ARM_COMPUTE_FOR_ISA(plan_flow)(flow);
}
PlanPtr plan_on_cpu(const HogGradient& gradient) {
    return ARM_COMPUTE_FOR_ISA(plan_hog_gradient)(gradient);
}
PlanPtr plan_on_cpu(const HogDescriptor& descriptor) {
    return ARM_COMPUTE_FOR_ISA(plan_hog_descriptor)(descriptor);
}
PlanPtr plan_on_cpu(const HogDetection& detection) {
    return ARM_COMPUTE_FOR_ISA(plan_hog_detection)(detection);
}

} // namespace arm_compute::features
