// The loop that the statistics kernels share.
#if defined(ARM_COMPUTE_STATISTICS_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_STATISTICS_ROWS_INL_H
#undef ARM_COMPUTE_STATISTICS_ROWS_INL_H
#else
#define ARM_COMPUTE_STATISTICS_ROWS_INL_H
#endif

#include "cpu/vector_ops-inl.h"
#include "operators/statistics/pieces.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

using namespace statistics;

/// Calls visit(vector, x, count) along `pixels`. The last vector may have fewer than all lanes; the rest are 0.
template <class D, class Visit>
HWY_INLINE void for_each_vector(D d, std::span<const hn::TFromD<D>> pixels, const Visit& visit) {
    constexpr size_t lanes = hn::MaxLanes(d);
    const size_t rest = pixels.size() % lanes, whole = pixels.size() - rest;
#pragma GCC unroll 4
    for (size_t x = 0; x < whole; x += lanes) visit(hn::LoadU(d, &pixels[x]), x, lanes);
    if (rest > 0) visit(hn::LoadN(d, &pixels[whole], rest), whole, rest);
}

} // namespace
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
