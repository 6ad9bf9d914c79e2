// The CPU kernels of the arithmetic operators and the activation layer, compiled once per instruction set.
#include "cpu/activation-inl.h"
#include "cpu/pointwise-inl.h"

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

double cost_of(const ActivationLayerInfo& activation) {
    return as_clamp(activation) ? 1 : 4;
}

template <class Operation>
PlanPtr plan_float_pair(const char* name, const PointwiseTensors& tensors, const ActivationLayerInfo& activation,
                        const Operation& operation) {
    return with_activation(activation, [&](auto finish) {
        return plan_float_pointwise<2>(
            name, tensors, [=](auto a, auto b) HWY_ATTR { return finish(operation(a, b)); }, cost_of(activation));
    });
}

template <class Plain, class Saturating>
PlanPtr plan_sum(const char* name, const PointwiseTensors& tensors, ConvertPolicy policy,
                 const ActivationLayerInfo& activation, const Plain& plain, const Saturating& saturating) {
    if (is_data_type_float(tensors.output->info()->data_type()))
        return plan_float_pair(name, tensors, activation, plain);
    return policy == ConvertPolicy::WRAP ? plan_integer_pair(name, tensors, plain)
                                         : plan_integer_pair(name, tensors, saturating);
}

PlanPtr plan_addition(const char* name, const PointwiseTensors& tensors, ConvertPolicy policy,
                      const ActivationLayerInfo& activation) {
    return plan_sum(
        name, tensors, policy, activation, [](auto a, auto b) HWY_ATTR { return hn::Add(a, b); },
        [](auto a, auto b) HWY_ATTR { return hn::SaturatedAdd(a, b); });
}

PlanPtr plan_subtraction(const char* name, const PointwiseTensors& tensors, ConvertPolicy policy,
                         const ActivationLayerInfo& activation) {
    return plan_sum(
        name, tensors, policy, activation, [](auto a, auto b) HWY_ATTR { return hn::Sub(a, b); },
        [](auto a, auto b) HWY_ATTR { return hn::SaturatedSub(a, b); });
}

PlanPtr plan_float_product(const char* name, const PointwiseTensors& tensors, float scale,
                           const ActivationLayerInfo& activation) {
    return plan_float_pair(name, tensors, activation,
                           [scale](auto a, auto b) HWY_ATTR { return hn::Mul(hn::Mul(a, b), filled_like(a, scale)); });
}

/// A product of two U8 (in U16) or of two S16 (in S32), divided by 255 and rounded to nearest.
template <class V>
HWY_INLINE V nearest_255th(V product) {
    if constexpr (hwy::IsSigned<hn::TFromV<V>>()) {
        // Adding 255 * lift makes every product positive.
        constexpr uint32_t lift = 65 << 16;
        const hn::RebindToUnsigned<hn::DFromV<V>> words;
        const auto lifted = hn::Add(hn::BitCast(words, product), hn::Set(words, 255 * lift + 127));
        const auto quotient = hn::ShiftRight<7>(hn::MulHigh(lifted, hn::Set(words, 0x80808081)));
        return hn::Sub(hn::BitCast(hn::DFromV<V>(), quotient), filled_like(product, lift));
    } else {
        return hn::MulHigh(hn::Add(product, filled_like(product, 128)), filled_like(product, 257));
    }
}

template <class V>
HWY_INLINE V shifted_to_zero(V product, int shift) {
    if constexpr (hwy::IsSigned<hn::TFromV<V>>())
        product = hn::Add(product, hn::And(hn::BroadcastSignBit(product), filled_like(product, (1 << shift) - 1)));
    return hn::ShiftRightSame(product, shift);
}

PlanPtr plan_integer_product(const char* name, const PointwiseTensors& tensors, unsigned divisor,
                             ConvertPolicy policy) {
    // Wrapping is a clamp to bounds that no product reaches.
    const bool bytes = tensors.output->info()->data_type() == DataType::U8, wraps = policy == ConvertPolicy::WRAP;
    const int highest = bytes ? (wraps ? UINT16_MAX : UINT8_MAX) : (wraps ? INT32_MAX : INT16_MAX);
    const auto plan_with = [&](auto scaled) {
        const auto finish = [=]<class V>(V product) HWY_ATTR {
            const V result = hn::Min(scaled(product), filled_like(product, highest));
            return hwy::IsSigned<hn::TFromV<V>>() ? hn::Max(result, filled_like(product, ~highest)) : result;
        };
        return plan_integer_pair(
            name, tensors,
            [=](auto a, auto b) HWY_ATTR { return low_halves(finish(hn::MulEven(a, b)), finish(hn::MulOdd(a, b))); },
            1.5);
    };
    if (divisor == 255) return plan_with([](auto product) HWY_ATTR { return nearest_255th(product); });
    return plan_with([shift = std::countr_zero(divisor)](auto product)
                         HWY_ATTR { return shifted_to_zero(product, shift); });
}

/// Clamps F16 as integers, which spares both conversions. Rounding keeps order, so the bounds may be rounded first.
PlanPtr plan_half_clamp(const char* name, const PointwiseTensors& tensors, Clamp bounds) {
    // Flipping the other bits of negative values puts them in order, and is its own inverse.
    const auto ordered = [](auto bits) HWY_ATTR {
        return hn::Xor(bits, hn::And(hn::BroadcastSignBit(bits), filled_like(bits, INT16_MAX)));
    };
    const auto key_of = [&](float bound) HWY_ATTR {
        return hn::GetLane(
            ordered(hn::BitCast(hn::Rebind<int16_t, Floats>(), to_half(Floats(), hn::Set(Floats(), bound)))));
    };
    return plan_pointwise<int16_t, int16_t>(
        name, tensors, [ordered, low = key_of(bounds.low), high = key_of(bounds.high)](auto bits) HWY_ATTR {
            const auto clamped = hn::Min(hn::Max(ordered(bits), filled_like(bits, low)), filled_like(bits, high));
            const auto is_nan = hn::Gt(hn::And(bits, filled_like(bits, INT16_MAX)), filled_like(bits, 0x7C00));
            return hn::IfThenElse(is_nan, bits, ordered(clamped));
        });
}

PlanPtr plan_activation(const char* name, const PointwiseTensors& tensors, const ActivationLayerInfo& activation) {
    if (const auto clamp = as_clamp(activation); clamp && tensors.output->info()->data_type() == DataType::F16)
        return plan_half_clamp(name, tensors, *clamp);
    return with_activation(
        activation, [&](auto apply) { return plan_float_pointwise<1>(name, tensors, apply, cost_of(activation)); });
}

} // namespace
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
