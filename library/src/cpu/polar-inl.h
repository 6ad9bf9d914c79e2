// The length and the angle of gradients, on vectors.
#if defined(ARM_COMPUTE_CPU_POLAR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_CPU_POLAR_INL_H
#undef ARM_COMPUTE_CPU_POLAR_INL_H
#else
#define ARM_COMPUTE_CPU_POLAR_INL_H
#endif

#include "cpu/vector_ops-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

/// A whole vector of S16. The functions below take x and y as these, and give one result in each lane.
using Gradients = hn::ScalableTag<int16_t>;
using GradientVector = hn::Vec<Gradients>;

/// |x| + |y|, saturated.
HWY_INLINE GradientVector l1_magnitude(GradientVector x, GradientVector y) {
    return hn::SaturatedAdd(hn::SaturatedAbs(x), hn::SaturatedAbs(y));
}

/// sqrt(x^2 + y^2), exactly rounded to nearest, and saturated.
HWY_INLINE GradientVector l2_magnitude(GradientVector x, GradientVector y) {
    const Gradients d;
    const hn::ScalableTag<int32_t> ints;
    const hn::ScalableTag<uint32_t> words;
    const auto length = [&](GradientVector pairs) HWY_ATTR {
        const auto squares = hn::BitCast(words, hn::WidenMulPairwiseAdd(ints, pairs, pairs));
        const auto n = hn::BitCast(ints, hn::Min(squares, hn::Set(words, INT16_MAX * INT16_MAX)));
        // F32 cannot tell on which side of a half a large root lies, so integers decide.
        const auto root = hn::ConvertInRangeTo(ints, hn::Sqrt(hn::ConvertTo(Floats(), n)));
        const auto square = hn::WidenMulPairwiseAdd(ints, hn::BitCast(d, root), hn::BitCast(d, root));
        return hn::BitCast(d, hn::MaskedAddOr(root, hn::Gt(n, hn::Add(square, root)), root, hn::Set(ints, 1)));
    };
    return hn::InterleaveEven(d, length(hn::InterleaveEven(d, x, y)), length(hn::InterleaveOdd(d, x, y)));
}

/// atan2(|y|, |x|) in 65536ths of a turn, to within 3 of them.
HWY_INLINE GradientVector quadrant_angle(GradientVector x, GradientVector y) {
    const Gradients d;
    const hn::ScalableTag<uint16_t> sizes;
    const hn::ScalableTag<int32_t> ints;
    const auto across = hn::BitCast(sizes, hn::Abs(x)), up = hn::BitCast(sizes, hn::Abs(y));
    const auto smaller = hn::Min(across, up), larger = hn::Max(hn::Max(across, up), hn::Set(sizes, 1));
    const auto fraction = [&](auto numerator, auto denominator) HWY_ATTR {
        const FloatVector ratio = hn::Div(hn::ConvertTo(Floats(), numerator), hn::ConvertTo(Floats(), denominator));
        return hn::BitCast(d, hn::ConvertInRangeTo(ints, hn::Mul(ratio, hn::Set(Floats(), INT16_MAX))));
    };
    const GradientVector tangent =
        hn::InterleaveEven(d, fraction(hn::PromoteEvenTo(ints, smaller), hn::PromoteEvenTo(ints, larger)),
                           fraction(hn::PromoteOddTo(ints, smaller), hn::PromoteOddTo(ints, larger)));

    // The minimax polynomial for atan on [0, 1], with 15 bits of fraction.
    const GradientVector square = hn::MulFixedPoint15(tangent, tangent);
    GradientVector series = hn::Add(hn::MulFixedPoint15(square, hn::Set(d, -405)), hn::Set(d, 1524));
    series = hn::Add(hn::MulFixedPoint15(square, series), hn::Set(d, -3348));
    series = hn::Add(hn::MulFixedPoint15(square, series), hn::Set(d, 10421));
    const GradientVector angle = hn::MulFixedPoint15(tangent, series);
    return hn::MaskedSubOr(angle, hn::RebindMask(d, hn::Gt(up, across)), hn::Set(d, 1 << 14), angle);
}

/// Half a turn less `angle` where `sign` is negative.
HWY_INLINE GradientVector mirrored_angle(GradientVector angle, GradientVector sign) {
    return hn::MaskedSubOr(angle, hn::IsNegative(sign), hn::Set(Gradients(), INT16_MIN), angle);
}

/// atan2(y, x) in 256ths of a turn, 0 to 255.
HWY_INLINE GradientVector signed_phase(GradientVector x, GradientVector y) {
    const hn::ScalableTag<uint16_t> sizes;
    const GradientVector upper = mirrored_angle(quadrant_angle(x, y), x);
    const auto angle = hn::BitCast(sizes, hn::MaskedSubOr(upper, hn::IsNegative(y), hn::Zero(Gradients()), upper));
    return hn::BitCast(Gradients(), hn::ShiftRight<8>(hn::Add(angle, hn::Set(sizes, 128))));
}

/// atan2(y, x) in degrees, with 180 added to a negative one: 0 to 180.
HWY_INLINE GradientVector unsigned_phase(GradientVector x, GradientVector y) {
    const hn::ScalableTag<uint16_t> sizes;
    const auto angle = hn::BitCast(sizes, mirrored_angle(quadrant_angle(x, y), hn::Xor(x, y)));
    const auto degrees = hn::MulHigh(angle, hn::Set(sizes, 360 << 7));
    return hn::BitCast(Gradients(), hn::ShiftRight<7>(hn::Add(degrees, hn::Set(sizes, 1 << 6))));
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
