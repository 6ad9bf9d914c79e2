// The activation functions on vectors, for the operator and for every epilogue.
#if defined(ARM_COMPUTE_CPU_ACTIVATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_CPU_ACTIVATION_INL_H
#undef ARM_COMPUTE_CPU_ACTIVATION_INL_H
#else
#define ARM_COMPUTE_CPU_ACTIVATION_INL_H
#endif

#include "cpu/vector_ops-inl.h"
#include "runtime/activation.h"

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

/// exp(x) for any x <= 0. Results under the smallest normal number become 0, since denormals are slow.
HWY_INLINE FloatVector exp_of_negative(FloatVector x) {
    const Floats d;
    const FloatVector least = hn::Set(d, -87.33F);
    return hn::IfThenZeroElse(hn::Lt(x, least), hn::Exp(d, hn::Max(x, least)));
}

/// exp(x) - 1 for any x <= 0.
HWY_INLINE FloatVector expm1_of_negative(FloatVector x) {
    return hn::Expm1(Floats(), hn::Max(x, hn::Set(Floats(), -20.0F)));
}

HWY_INLINE FloatVector activate(FloatVector x, const ActivationLayerInfo& info) {
    const Floats d;
    const FloatVector a = hn::Set(d, info.a()), b = hn::Set(d, info.b()), zero = hn::Zero(d), one = hn::Set(d, 1.0F);
    const auto unless_nan = [](FloatVector argument, FloatVector result)
                                HWY_ATTR { return hn::IfThenElse(hn::IsNaN(argument), argument, result); };
    switch (info.activation()) {
    case ActivationFunction::LOGISTIC: {
        const FloatVector e = exp_of_negative(hn::Neg(hn::Abs(x)));
        return unless_nan(x, hn::Div(hn::IfThenElse(hn::Lt(x, zero), e, one), hn::Add(one, e)));
    }
    case ActivationFunction::TANH: {
        const FloatVector scaled = hn::Mul(b, x);
        const FloatVector e = expm1_of_negative(hn::Mul(hn::Abs(scaled), hn::Set(d, -2.0F)));
        return unless_nan(scaled, hn::Mul(a, hn::CopySign(hn::Div(e, hn::Add(e, hn::Set(d, 2.0F))), scaled)));
    }
    case ActivationFunction::SOFT_RELU:
        return unless_nan(x, hn::Add(hn::Max(x, zero), hn::Log1p(d, exp_of_negative(hn::Neg(hn::Abs(x))))));
    case ActivationFunction::ELU:
        return hn::IfThenElse(hn::Lt(x, zero), hn::Mul(a, expm1_of_negative(hn::Min(x, zero))), x);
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
