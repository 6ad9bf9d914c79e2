// The activation functions on vectors, for the operator and for every epilogue.
#if defined(ARM_COMPUTE_CPU_ACTIVATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_CPU_ACTIVATION_INL_H
#undef ARM_COMPUTE_CPU_ACTIVATION_INL_H
#else
#define ARM_COMPUTE_CPU_ACTIVATION_INL_H
#endif

#include "cpu/vector_ops-inl.h"
#include "runtime/activation.h"

#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

/// c0 + c1 x + c2 x^2 + ...
template <class... Rest>
HWY_INLINE FloatVector polynomial(FloatVector x, float c0, Rest... rest) {
    if constexpr (sizeof...(rest) == 0)
        return hn::Set(Floats(), c0);
    else
        return hn::MulAdd(polynomial(x, rest...), x, hn::Set(Floats(), c0));
}

/// exp(x) - offset, for any x <= 0 or NaN. With an offset of 1 it is still accurate near 0.
/// Highway's Exp and Expm1 cover all of F32, and take twice as long for it.
template <int Offset>
HWY_INLINE FloatVector exp_of_negative(FloatVector x) {
    const Floats d;
    // At -88 the power of two below becomes 0.
    x = clamp_keeping_nan(x, hn::Set(d, -88.0F), hn::Zero(d));
    // x = n ln 2 + r. Adding 1.5 * 2^23 rounds n, and leaves it, with the exponent's bias, in the low bits.
    const FloatVector shift = hn::Set(d, 0x1.8p23F + 127);
    const FloatVector shifted = hn::MulAdd(x, hn::Set(d, std::numbers::log2e_v<float>), shift),
                      n = hn::Sub(shifted, shift);
    constexpr float ln2_high = 0x1.62e4p-1F; // Short enough that n times it is exact.
    constexpr auto ln2_low = static_cast<float>(std::numbers::ln2 - ln2_high);
    const FloatVector r = hn::NegMulAdd(n, hn::Set(d, ln2_low), hn::NegMulAdd(n, hn::Set(d, ln2_high), x));
    const FloatVector power = hn::BitCast(d, hn::ShiftLeft<23>(hn::BitCast(hn::RebindToUnsigned<Floats>(), shifted)));
    const FloatVector series = polynomial(r, 1, 1.0F / 2, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720, 1.0F / 5040);
    return hn::MulAdd(hn::Mul(power, r), series, Offset == 0 ? power : hn::Sub(power, hn::Set(d, Offset)));
}

/// log(1 + x) for 0 <= x <= 1, as 2 atanh(x / (2 + x)).
HWY_INLINE FloatVector log1p_of_fraction(FloatVector x) {
    const FloatVector s = hn::Div(x, hn::Add(x, hn::Set(Floats(), 2.0F)));
    return hn::Mul(s, polynomial(hn::Mul(s, s), 2, 2.0F / 3, 2.0F / 5, 2.0F / 7, 2.0F / 9, 2.0F / 11, 2.0F / 13));
}

HWY_INLINE FloatVector activate(FloatVector x, const ActivationLayerInfo& info) {
    const Floats d;
    const FloatVector a = hn::Set(d, info.a()), b = hn::Set(d, info.b()), zero = hn::Zero(d), one = hn::Set(d, 1.0F);
    const auto negative = [](FloatVector v) HWY_ATTR { return hn::Or(v, hn::SignBit(Floats())); };
    switch (info.activation()) {
    case ActivationFunction::LOGISTIC: {
        const FloatVector e = exp_of_negative<0>(negative(x));
        return hn::Div(hn::IfThenElse(hn::Lt(x, zero), e, one), hn::Add(one, e));
    }
    case ActivationFunction::TANH: {
        const FloatVector scaled = hn::Mul(b, x), e = exp_of_negative<1>(negative(hn::Add(scaled, scaled)));
        return hn::Mul(a, hn::CopySign(hn::Div(e, hn::Add(e, hn::Set(d, 2.0F))), scaled));
    }
    case ActivationFunction::SOFT_RELU:
        return hn::Add(hn::Max(x, zero), log1p_of_fraction(exp_of_negative<0>(negative(x))));
    case ActivationFunction::ELU:
        return hn::IfThenElse(hn::Lt(x, zero), hn::Mul(a, exp_of_negative<1>(negative(x))), x);
    case ActivationFunction::LEAKY_RELU: return hn::IfThenElse(hn::Gt(x, zero), x, hn::Mul(a, x));
    case ActivationFunction::ABS: return hn::Abs(x);
    case ActivationFunction::SQUARE: return hn::Mul(x, x);
    case ActivationFunction::SQRT: return hn::Sqrt(x);
    case ActivationFunction::LINEAR: return hn::MulAdd(a, x, b);
    case ActivationFunction::HARD_SWISH: {
        const FloatVector gate = clamp_keeping_nan(hn::Add(x, hn::Set(d, 3.0F)), zero, hn::Set(d, 6.0F));
        return hn::Mul(x, hn::Mul(gate, hn::Set(d, 1.0F / 6)));
    }
    case ActivationFunction::RELU: return hn::IfThenZeroElse(hn::Lt(x, zero), x);
    case ActivationFunction::BOUNDED_RELU: return clamp_keeping_nan(x, zero, a);
    case ActivationFunction::LU_BOUNDED_RELU: return clamp_keeping_nan(x, b, a);
    case ActivationFunction::IDENTITY: break;
    }
    return x;
}

/// Anything but a clamp would spill a kernel's tile of registers, so it passes over the stored rows while they are in
/// L1.
inline HWY_NOINLINE void activate_row(float* row, size_t width, ActivationLayerInfo activation) {
    for (size_t x = 0; x < width; x += float_lanes)
        store_first(activate(load_first(Floats(), row + x, width - x), activation), Floats(), row + x, width - x);
}

/// Returns use(f), where f activates a vector. Clamps get a loop of their own, free of the switch.
template <class Use>
auto with_activation(const ActivationLayerInfo& info, const Use& use) {
    if (const std::optional<Clamp> clamp = as_clamp(info))
        return use([bounds = *clamp](FloatVector x) HWY_ATTR {
            return clamp_keeping_nan(x, hn::Set(Floats(), bounds.low), hn::Set(Floats(), bounds.high));
        });
    return use([info](FloatVector x) HWY_ATTR { return activate(x, info); });
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
