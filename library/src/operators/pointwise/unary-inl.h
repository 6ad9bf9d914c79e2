// The CPU kernels of activations, conversions and Floor, compiled once per instruction set.
#include "cpu/real_pointwise-inl.h"
#include "operators/pixel/lookup.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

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

/// From one 8-bit type to another there are only 256 answers, so they are worked out beforehand.
PlanPtr plan_byte_activation(const char* name, const PointwiseTensors& tensors, const ActivationLayerInfo& activation) {
    const TensorInfo &input = *tensors.inputs[0]->info(), &output = *tensors.output->info();
    const UniformQuantizationInfo steps = steps_of(*tensors.inputs[0]);
    const int sign = input.data_type() == DataType::QASYMM8 ? 0 : 0x80;
    std::array<float, 256> values;
    for (int byte = 0; byte < 256; ++byte)
        values[byte] = static_cast<float>((byte ^ sign) - sign - steps.offset) * steps.scale;
    activate_row(values.data(), values.size(), activation);

    return with_real<uint8_t, int8_t>(output, [&]<class T>(Real<T> real) HWY_ATTR {
        std::array<uint8_t, 256> table;
        T* const entries = reinterpret_cast<T*>(table.data());
        for (size_t i = 0; i < table.size(); i += float_lanes) real.store(hn::LoadU(Floats(), &values[i]), entries + i);
        if (!as_clamp(activation) || input.data_type() != output.data_type() || steps != steps_of(*tensors.output))
            return plan_byte_map(name, tensors, table);
        return plan_pointwise<T, T>(name, tensors, [low = entries[sign], high = entries[255 - sign]](auto x) HWY_ATTR {
            return hn::Min(hn::Max(x, filled_like(x, low)), filled_like(x, high));
        });
    });
}

/// A loop for each of `Functions`, so that its constants stay in registers and no switch is left in it.
template <ActivationFunction Function, ActivationFunction... Others>
PlanPtr plan_float_activation(const char* name, const PointwiseTensors& tensors, const ActivationLayerInfo& info,
                              double cost) {
    if constexpr (sizeof...(Others) > 0)
        if (info.activation() != Function) return plan_float_activation<Others...>(name, tensors, info, cost);
    return plan_float_pointwise<1>(
        name, tensors, [a = info.a(), b = info.b()](FloatVector x) HWY_ATTR { return activate(x, {Function, a, b}); },
        cost);
}

/// The operation that gives the input's real values in multiples of `unit`.
template <class In>
auto rescaling(const PointwiseTensors& tensors, double unit) {
    const UniformQuantizationInfo steps = steps_of(*tensors.inputs[0]);
    return [steps, factor = static_cast<float>(steps.scale / unit)](FloatVector x)
               HWY_ATTR { return hn::Mul(less_offset<In>(x, steps), hn::Set(Floats(), factor)); };
}

PlanPtr plan_activation(const char* name, const PointwiseTensors& tensors, const ActivationLayerInfo& activation) {
    using enum ActivationLayerInfo::ActivationFunction;
    const DataType type = tensors.output->info()->data_type();
    if (data_size_from_type(type) == 1) return plan_byte_activation(name, tensors, activation);
    if (type == DataType::QS16)
        return plan_activated<int16_t, int16_t>(name, tensors, activation,
                                                [&](double unit) { return rescaling<int16_t>(tensors, unit); });
    if (const std::optional<Clamp> clamp = as_clamp(activation)) {
        if (type == DataType::F16) return plan_half_clamp(name, tensors, *clamp);
        return plan_pointwise<float, float>(name, tensors, [bounds = *clamp](FloatVector x) HWY_ATTR {
            return clamp_keeping_nan(x, filled_like(x, bounds.low), filled_like(x, bounds.high));
        });
    }
    const ActivationFunction function = activation.activation();
    const bool slow = function == LOGISTIC || function == TANH || function == SOFT_RELU || function == ELU;
    return plan_float_activation<LOGISTIC, TANH, SOFT_RELU, ELU, SQRT, LEAKY_RELU, ABS, SQUARE, LINEAR, HARD_SWISH>(
        name, tensors, activation, (slow ? 2 : 1) * (type == DataType::F16 ? 2 : 1));
}

PlanPtr plan_rescaling(const char* name, const PointwiseTensors& tensors) {
    return with_any_real(*tensors.inputs[0], [&]<class In>(Real<In>) {
        return with_any_real(*tensors.output, [&]<class Out>(Real<Out>) {
            if constexpr (std::is_same_v<In, Out> || sizeof(In) + sizeof(Out) == 2)
                return plan_activation(name, tensors, {});
            else
                return plan_real<Out, In>(name, tensors, rescaling<In>(tensors, steps_of(*tensors.output).scale));
        });
    });
}

PlanPtr plan_floor(const char* name, const PointwiseTensors& tensors) {
    return plan_float_pointwise<1>(name, tensors, [](FloatVector x) HWY_ATTR { return hn::Floor(x); });
}

} // namespace
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
