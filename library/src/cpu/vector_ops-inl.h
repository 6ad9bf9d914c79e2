// Vector operations that Highway lacks, or leaves to the instruction set where we need one behaviour.
#if defined(ARM_COMPUTE_CPU_VECTOR_OPS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_CPU_VECTOR_OPS_INL_H
#undef ARM_COMPUTE_CPU_VECTOR_OPS_INL_H
#else
#define ARM_COMPUTE_CPU_VECTOR_OPS_INL_H
#endif

#include "cpu/dispatch.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;
using FloatVector = hn::Vec<Floats>;
inline constexpr size_t float_lanes = hn::MaxLanes(Floats());

/// min(high, max(low, x)) that keeps a NaN in x.
template <class V>
HWY_INLINE V clamp_keeping_nan(V x, V low, V high) {
#if HWY_ARCH_X86
    return hn::Min(high, hn::Max(low, x)); // Both instructions give their second operand if either is NaN.
#else
    x = hn::IfThenElse(hn::Lt(x, low), low, x);
    return hn::IfThenElse(hn::Gt(x, high), high, x);
#endif
}

/// F32 to F16: to nearest even, overflowing to infinity, and keeping NaN.
template <class D>
HWY_INLINE auto to_half(D d, hn::Vec<D> x) {
    const hn::Rebind<hwy::float16_t, D> halves;
#if HWY_TARGET == HWY_SSE2
    // Without F16C: adding the power of two whose last place is the half's makes the adder round for us.
    const hn::RebindToSigned<D> ints;
    const auto size = hn::Min(hn::Set(d, 65536.0F), hn::Abs(x));
    const auto exponent = hn::And(hn::Max(hn::Set(d, 0x1p-14F), size), hn::BitCast(d, hn::Set(ints, 0x7F800000)));
    const auto anchor = hn::Mul(exponent, hn::Set(d, 0x1p13F));
    const auto steps = hn::Sub(hn::BitCast(ints, hn::Add(size, anchor)), hn::BitCast(ints, anchor));
    auto bits = hn::Add(steps, hn::Sub(hn::ShiftRight<13>(hn::BitCast(ints, exponent)), hn::Set(ints, 113 << 10)));
    bits = hn::IfThenElse(hn::RebindMask(ints, hn::IsNaN(x)), hn::Set(ints, 0x7E00), bits);
    bits = hn::Or(bits, hn::And(hn::ShiftRight<16>(hn::BitCast(ints, x)), hn::Set(ints, -0x8000)));
    return hn::BitCast(halves, hn::DemoteTo(hn::Rebind<int16_t, D>(), bits));
#else
    (void)d;
    return hn::DemoteTo(halves, x);
#endif
}

/// F16 to F32, infinities and NaN included.
template <class D, class V>
HWY_INLINE hn::Vec<D> from_half(D d, V halves) {
#if HWY_TARGET == HWY_SSE2
    const hn::RebindToSigned<D> ints;
    const auto bits = hn::PromoteTo(ints, hn::BitCast(hn::Rebind<uint16_t, D>(), halves));
    const auto special = hn::Eq(hn::And(bits, hn::Set(ints, 0x7C00)), hn::Set(ints, 0x7C00));
    return hn::Or(hn::PromoteTo(d, halves), hn::BitCast(d, hn::IfThenElseZero(special, hn::Set(ints, 0x7F800000))));
#else
    return hn::PromoteTo(d, halves);
#endif
}

/// Lane i is Even * bytes[2i] + Odd * bytes[2i + 1], which must fit in 15 bits.
template <int Even, int Odd, class Bytes>
HWY_INLINE auto weigh_pairs(Bytes bytes) {
    const hn::ScalableTag<uint16_t> words;
    const auto pairs = hn::BitCast(words, bytes);
    if constexpr (HWY_ARCH_X86 && HWY_TARGET != HWY_SSE2 && Even != 0 && Odd != 0) {
        const auto weights = hn::BitCast(hn::ScalableTag<int8_t>(), hn::Set(words, Even | Odd << 8));
        return hn::BitCast(words, hn::SatWidenMulPairwiseAdd(hn::ScalableTag<int16_t>(), bytes, weights));
    } else {
        return hn::Add(hn::Mul(hn::And(pairs, hn::Set(words, 0xFF)), hn::Set(words, Even)),
                       hn::Mul(hn::ShiftRight<8>(pairs), hn::Set(words, Odd)));
    }
}

/// LoadN and StoreN, with a quick path for a whole vector where the instruction set has no cheap masks.
template <class D>
HWY_INLINE hn::Vec<D> load_first(D d, const hn::TFromD<D>* from, size_t count) {
    return HWY_TARGET != HWY_AVX3 && count >= hn::Lanes(d) ? hn::LoadU(d, from) : hn::LoadN(d, from, count);
}

template <class D>
HWY_INLINE void store_first(hn::Vec<D> v, D d, hn::TFromD<D>* to, size_t count) {
    count >= hn::Lanes(d) ? hn::StoreU(v, d, to) : hn::StoreN(v, d, to, count);
}

/// Lane i is the sum of the lanes of vectors[i].
template <size_t Count>
HWY_INLINE FloatVector sums_of_lanes(const FloatVector (&vectors)[Count]) {
    const Floats d;
    FloatVector sums = hn::SumOfLanes(d, vectors[Count - 1]);
    ARM_COMPUTE_UNROLL
    for (size_t i = Count - 1; i > 0; --i)
        sums = hn::IfThenElse(hn::FirstN(d, i), hn::SumOfLanes(d, vectors[i - 1]), sums);
    return sums;
}

/// Transposes a square of vectors by repeated perfect shuffles.
HWY_INLINE void transpose(FloatVector (&rows)[float_lanes]) {
    const Floats d;
    ARM_COMPUTE_UNROLL
    for (size_t round = 1; round < float_lanes; round *= 2) {
        FloatVector shuffled[float_lanes];
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < float_lanes / 2; ++i) {
            shuffled[2 * i] = hn::InterleaveWholeLower(d, rows[i], rows[i + float_lanes / 2]);
            shuffled[2 * i + 1] = hn::InterleaveWholeUpper(d, rows[i], rows[i + float_lanes / 2]);
        }
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < float_lanes; ++i) rows[i] = shuffled[i];
    }
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
