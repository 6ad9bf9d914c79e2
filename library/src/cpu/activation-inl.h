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

/// 2^t - offset, for t from -127, where the power becomes 0, to 128, where it becomes infinite, or for NaN.
/// With an offset of 1 it is still accurate near 0. Highway's Exp and Expm1 take over twice as long.
template <int Offset>
HWY_INLINE FloatVector power_of_two(FloatVector t) {
    const Floats d;
    // t = n + f. Adding 1.5 * 2^23 rounds n, and leaves it, with the exponent's bias, in the low bits.
    const FloatVector shift = hn::Set(d, 0x1.8p23F + 127);
    const FloatVector shifted = hn::Add(t, shift), f = hn::Sub(t, hn::Sub(shifted, shift));
    const FloatVector power = hn::BitCast(d, hn::ShiftLeft<23>(hn::BitCast(hn::RebindToUnsigned<Floats>(), shifted)));
    // Minimax fits, whose relative errors are 1.9 * 2^-24 and 0.4 * 2^-24.
    if constexpr (Offset == 0)
        return hn::Mul(power, polynomial(f, 1, 0.693147F, 0.24022242F, 0.055507336F, 0.009671513F, 0.0013264727F));
    const FloatVector series =
        polynomial(f, 0.6931472F, 0.24022649F, 0.055503573F, 0.009618238F, 0.0013390735F, 0.00015403512F);
    return hn::MulAdd(hn::Mul(power, f), series, hn::Sub(power, hn::Set(d, Offset)));
}

/// 2^(x * rate) - offset, with the exponent held to at most `highest`.
template <int Offset>
HWY_INLINE FloatVector exponential(FloatVector x, float rate, float highest) {
    const Floats d;
    return power_of_two<Offset>(clamp_keeping_nan(hn::Mul(x, hn::Set(d, rate)), hn::Set(d, -127), hn::Set(d, highest)));
}

inline constexpr float log2e = std::numbers::log2e_v<float>;

/// exp(x) - offset, for any x <= 0 or NaN, to within 2 + |x| ulp.
template <int Offset>
HWY_INLINE FloatVector exp_of_negative(FloatVector x) {
    return exponential<Offset>(x, log2e, 0);
}

/// log(1 + x) for 0 <= x <= 1, as 2 atanh(x / (2 + x)).
HWY_INLINE FloatVector log1p_of_fraction(FloatVector x) {
    const FloatVector s = hn::Div(x, hn::Add(x, hn::Set(Floats(), 2.0F)));
    return hn::Mul(s, polynomial(hn::Mul(s, s), 2, 2.0F / 3, 2.0F / 5, 2.0F / 7, 2.0F / 9, 2.0F / 11, 2.0F / 13));
}

HWY_INLINE FloatVector activate(FloatVector x, const ActivationLayerInfo& info) {
    const Floats d;
    const FloatVector a = hn::Set(d, info.a()), b = hn::Set(d, info.b()), zero = hn::Zero(d), one = hn::Set(d, 1.0F);
    switch (info.activation()) {
    case ActivationFunction::LOGISTIC: return hn::Div(one, hn::Add(one, exponential<0>(x, -log2e, 128)));
    case ActivationFunction::TANH: {
        const FloatVector e = exponential<1>(x, 2 * log2e * info.b(), 32);
        return hn::Mul(a, hn::Div(e, hn::Add(e, hn::Set(d, 2.0F))));
    }
    case ActivationFunction::SOFT_RELU:
        return hn::Add(hn::Max(x, zero), log1p_of_fraction(exp_of_negative<0>(hn::Or(x, hn::SignBit(d)))));
    case ActivationFunction::ELU: return hn::IfThenElse(hn::Lt(x, zero), hn::Mul(a, exp_of_negative<1>(x)), x);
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
