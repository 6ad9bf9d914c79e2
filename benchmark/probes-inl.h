// The CPU probes, compiled once per instruction set.
#include "cpu/pointwise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

/// Returns how many operations it did. The chains are enough to hide the latency of every multiply-add pipe.
inline double multiply_adds() {
    constexpr size_t chains = HWY_TARGET == HWY_AVX3 || HWY_ARCH_ARM_A64 ? 24 : 14, passes = 100'000;
    const Floats d;
    volatile float opaque = 0.5F; // Keeps the compiler from working the answer out, or dropping it.
    const FloatVector factor = hn::Set(d, opaque);
    FloatVector sums[chains];
    ARM_COMPUTE_UNROLL
    for (FloatVector& sum : sums) sum = hn::Set(d, opaque);
    for (size_t pass = 0; pass < passes; ++pass) {
        ARM_COMPUTE_UNROLL
        for (FloatVector& sum : sums)
            sum = HWY_ARCH_ARM_A64 ? hn::MulAdd(factor, factor, sum) : hn::MulAdd(sum, factor, factor);
    }
    ARM_COMPUTE_UNROLL
    for (const FloatVector& sum : sums) opaque = hn::GetLane(hn::SumOfLanes(d, sum));
    return 2.0 * chains * passes * float_lanes;
}

inline PlanPtr plan_copy(const PointwiseTensors& tensors) {
    return plan_pointwise<float, float>("Copy", tensors, [](FloatVector x) HWY_ATTR { return x; });
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
