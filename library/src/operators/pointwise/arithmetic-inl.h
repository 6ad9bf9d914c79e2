// The CPU kernels of the arithmetic operators, compiled once per instruction set.
#include "cpu/real_pointwise-inl.h"

#include <bit>
#include <cfloat>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

PlanPtr plan_real_sum(const char* name, const PointwiseTensors& tensors, float sign,
                      const ActivationLayerInfo& activation) {
    const UniformQuantizationInfo first = steps_of(*tensors.inputs[0]), second = steps_of(*tensors.inputs[1]);
    return with_any_real(*tensors.output, [&]<class T>(Real<T>) {
        return plan_activated<T, T, T>(name, tensors, activation, [&](double unit) {
            const auto ka = static_cast<float>(first.scale / unit), kb = static_cast<float>(sign * second.scale / unit);
            const auto origin = static_cast<float>(-(double{ka} * first.offset + double{kb} * second.offset));
            return [ka, kb, origin](FloatVector a, FloatVector b) HWY_ATTR {
                const Floats d;
                const FloatVector rest = std::is_integral_v<T> ? hn::MulAdd(a, hn::Set(d, ka), hn::Set(d, origin)) : a;
                return hn::MulAdd(b, hn::Set(d, kb), rest);
            };
        });
    });
}

PlanPtr plan_integer_sum(const char* name, const PointwiseTensors& tensors, bool adds, ConvertPolicy policy) {
    if (policy == ConvertPolicy::WRAP)
        return adds ? plan_integer_pair(name, tensors, [](auto a, auto b) HWY_ATTR { return hn::Add(a, b); })
                    : plan_integer_pair(name, tensors, [](auto a, auto b) HWY_ATTR { return hn::Sub(a, b); });
    return adds ? plan_integer_pair(name, tensors, [](auto a, auto b) HWY_ATTR { return hn::SaturatedAdd(a, b); })
                : plan_integer_pair(name, tensors, [](auto a, auto b) HWY_ATTR { return hn::SaturatedSub(a, b); });
}

PlanPtr plan_real_product(const char* name, const PointwiseTensors& tensors, float scale,
                          const ActivationLayerInfo& activation) {
    const UniformQuantizationInfo first = steps_of(*tensors.inputs[0]), second = steps_of(*tensors.inputs[1]);
    return with_any_real(*tensors.output, [&]<class T>(Real<T>) {
        return plan_activated<T, T, T>(name, tensors, activation, [&](double unit) {
            const double exact = double{scale} * first.scale * second.scale / unit;
            const auto factor = static_cast<float>(std::clamp<double>(exact, -FLT_MAX, FLT_MAX));
            return [first, second, factor](FloatVector a, FloatVector b) HWY_ATTR {
                return hn::Mul(hn::Mul(less_offset<T>(a, first), less_offset<T>(b, second)), hn::Set(Floats(), factor));
            };
        });
    });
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

/// MurmurHash3's finaliser, as in dropout.kernel.
template <class V>
HWY_INLINE V scrambled(V x) {
    x = hn::Mul(hn::Xor(x, hn::ShiftRight<16>(x)), filled_like(x, 0x85EBCA6BU));
    x = hn::Mul(hn::Xor(x, hn::ShiftRight<13>(x)), filled_like(x, 0xC2B2AE35U));
    return hn::Xor(x, hn::ShiftRight<16>(x));
}

PlanPtr plan_mask(const char* name, const PointwiseTensors& tensors, const int* key, int dropped) {
    return with_real<float, Half>(*tensors.output->info(), [&]<class T>(Real<T> mask) {
        return plan_pointwise_blocks(name, tensors, 2, [=](const PointwiseBlock block) HWY_ATTR {
            const hn::RebindToUnsigned<Floats> d;
            const auto keys = hn::Set(d, static_cast<uint32_t>(*key)),
                       least = hn::Set(d, static_cast<uint32_t>(dropped));
            for (size_t y = 0; y < block.height; ++y) {
                T* const row = reinterpret_cast<T*>(block.data[1] + y * block.row_strides[1]);
                for (size_t x = 0; x < block.width; x += float_lanes) {
                    const auto positions = hn::Iota(d, static_cast<uint32_t>(block.position + y * block.width + x));
                    const auto drawn = hn::ShiftRight<8>(scrambled(hn::Add(scrambled(positions), keys)));
                    mask.store(hn::IfThenZeroElse(hn::RebindMask(Floats(), hn::Lt(drawn, least)), hn::Set(Floats(), 1)),
                               row + x, block.width - x);
                }
            }
        });
    });
}

} // namespace
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
