// The CPU kernels of the pointwise family, compiled once per instruction set.
#include "cpu/activation-inl.h"
#include "cpu/pointwise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

/// Two integer inputs: U8 and U8 to U8, or any mix of U8 and S16 to S16.
template <class Operation>
PlanPtr plan_integer_pair(const char* name, const PointwiseTensors& tensors, const Operation& operation) {
    const auto is_u8 = [](const ITensor* tensor) { return tensor->info()->data_type() == DataType::U8; };
    const bool first = is_u8(tensors.inputs[0]), second = is_u8(tensors.inputs[1]);
    if (is_u8(tensors.output)) return plan_pointwise<uint8_t, uint8_t, uint8_t>(name, tensors, operation);
    if (first && second) return plan_pointwise<int16_t, uint8_t, uint8_t>(name, tensors, operation);
    if (first) return plan_pointwise<int16_t, uint8_t, int16_t>(name, tensors, operation);
    if (second) return plan_pointwise<int16_t, int16_t, uint8_t>(name, tensors, operation);
    return plan_pointwise<int16_t, int16_t, int16_t>(name, tensors, operation);
}

inline double cost_of(const ActivationLayerInfo& activation) {
    return as_clamp(activation) ? 1 : 4;
}

inline PlanPtr plan_addition(const PointwiseTensors& tensors, ConvertPolicy policy,
                             const ActivationLayerInfo& activation) {
    constexpr const char* name = "ArithmeticAddition";
    if (is_data_type_float(tensors.output->info()->data_type()))
        return with_activation(activation, [&](auto finish) {
            return plan_float_pointwise<2>(
                name, tensors, [=](auto a, auto b) HWY_ATTR { return finish(hn::Add(a, b)); }, cost_of(activation));
        });
    if (policy == ConvertPolicy::WRAP)
        return plan_integer_pair(name, tensors, [](auto a, auto b) HWY_ATTR { return hn::Add(a, b); });
    return plan_integer_pair(name, tensors, [](auto a, auto b) HWY_ATTR { return hn::SaturatedAdd(a, b); });
}

inline PlanPtr plan_activation(const PointwiseTensors& tensors, const ActivationLayerInfo& activation) {
    return with_activation(activation, [&](auto apply) {
        return plan_float_pointwise<1>("ActivationLayer", tensors, apply, cost_of(activation));
    });
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
