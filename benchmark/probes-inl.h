// The CPU probes, compiled once per instruction set.
#include "cpu/gemm/arithmetic-inl.h"
#include "cpu/pointwise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

/// Returns how many operations it did. The chains are enough to hide the latency of every multiply-add pipe.
template <Arithmetic A>
HWY_NOINLINE double multiply_adds_in() {
    constexpr size_t chains = has_32_registers ? 24 : 12, passes = 100'000;
    const Sums<A> d;
    // Keeps the compiler from working the answer out, or dropping it.
    volatile auto opaque = static_cast<hn::TFromD<Sums<A>>>(1);
    hn::Vec<Sums<A>> sums[chains];
    const auto factor = hn::Set(d, opaque);
    ARM_COMPUTE_UNROLL
    for (auto& sum : sums) sum = hn::Set(d, opaque);
    for (size_t pass = 0; pass < passes; ++pass) {
        ARM_COMPUTE_UNROLL
        for (auto& sum : sums) {
            // Where multiplying is an instruction of its own, a product that never changed would be made only once.
            constexpr bool separate = A == Arithmetic::Shorts || HWY_TARGET == HWY_SSE2;
            if constexpr (separate && !is_integer(A))
                sum = hn::MulAdd(sum, factor, factor);
            else
                sum = add_products<A>(sum, separate ? sum : factor, factor);
        }
    }
    ARM_COMPUTE_UNROLL
    for (const auto& sum : sums) opaque = hn::GetLane(hn::SumOfLanes(d, sum));
    return 2.0 * chains * passes * float_lanes * elements_per_word(A);
}

inline double multiply_adds(Arithmetic arithmetic) {
    return with_arithmetic(arithmetic, [](auto a) { return multiply_adds_in<a()>(); });
}

inline PlanPtr plan_copy(const PointwiseTensors& tensors) {
    return plan_pointwise<float, float>("Copy", tensors, [](FloatVector x) HWY_ATTR { return x; });
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
