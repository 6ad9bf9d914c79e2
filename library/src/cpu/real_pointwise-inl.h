// Pointwise plans that compute in F32 on any float or quantised type. An operation gets each input's stored numbers
// and gives multiples of the output's scale, so that it can fold all the scales into its own constants.
#if defined(ARM_COMPUTE_CPU_REAL_POINTWISE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_CPU_REAL_POINTWISE_INL_H
#undef ARM_COMPUTE_CPU_REAL_POINTWISE_INL_H
#else
#define ARM_COMPUTE_CPU_REAL_POINTWISE_INL_H
#endif

#include "cpu/activation-inl.h"
#include "cpu/pointwise-inl.h"
#include "cpu/real-inl.h"

#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

/// A float tensor has a scale of 1 and no offset.
inline UniformQuantizationInfo steps_of(const ITensor& tensor) {
    const TensorInfo& info = *tensor.info();
    return is_data_type_quantized(info.data_type()) ? info.quantization_info().uniform()
                                                    : UniformQuantizationInfo{1, 0};
}

template <class T>
HWY_INLINE FloatVector less_offset(FloatVector stored, UniformQuantizationInfo steps) {
    return std::is_integral_v<T> ? hn::Sub(stored, hn::Set(Floats(), static_cast<float>(steps.offset))) : stored;
}

template <class Use>
auto with_any_real(const ITensor& tensor, const Use& use) {
    return with_real<float, Half, uint8_t, int8_t, int16_t>(*tensor.info(), use);
}

/// A quantised output is held to `bounds`, rounded to nearest even and saturated; NaN becomes the lowest value.
template <class Out, class... In, class Operation>
PlanPtr plan_real(const char* name, const PointwiseTensors& tensors, const Operation& operation, double cost = 1,
                  [[maybe_unused]] Clamp bounds = {-INFINITY, INFINITY}) {
    const auto plan_with = [&](const auto& finished) {
        return plan_pointwise_blocks(
            name, tensors, cost * 4 / sizeof(Out), [finished](const PointwiseBlock& block) HWY_ATTR {
                map_block<Out, In...>(block, finished, std::index_sequence_for<In...>(), Floats());
            });
    };
    if constexpr (std::is_integral_v<Out>) {
        constexpr float reach = 0x1p17F,
                        magic = 0x1.8p23F; // Adding that rounds, and leaves the integer in the low bits.
        return plan_with(
            [operation, low = std::clamp(bounds.low, -reach, reach), high = std::clamp(bounds.high, -reach, reach),
             origin = hwy::BitCastScalar<int32_t>(magic) - steps_of(*tensors.output).offset](auto... x) HWY_ATTR {
                const Floats d;
                const hn::RebindToSigned<Floats> ints;
                const FloatVector steps = hn::Min(hn::Max(operation(x...), hn::Set(d, low)), hn::Set(d, high));
                return hn::Sub(hn::BitCast(ints, hn::Add(steps, hn::Set(d, magic))), hn::Set(ints, origin));
            });
    } else {
        return plan_with(operation);
    }
}

/// One copy of the switch serves every kernel that is seldom followed by more than a clamp.
inline HWY_NOINLINE FloatVector activate_out_of_line(FloatVector x, const ActivationLayerInfo& info) {
    return activate(x, info);
}

/// output = activation(operation(inputs...)), where make(unit) gives the operation with results in multiples of `unit`.
template <class Out, class... In, class Make>
PlanPtr plan_activated(const char* name, const PointwiseTensors& tensors, const ActivationLayerInfo& activation,
                       const Make& make) {
    const float scale = steps_of(*tensors.output).scale;
    const std::optional<Clamp> clamp = as_clamp(activation);
    if (!clamp)
        return plan_real<Out, In...>(
            name, tensors,
            [operation = make(1), activation, inverse = 1 / scale](auto... x) HWY_ATTR {
                return hn::Mul(activate_out_of_line(operation(x...), activation), hn::Set(Floats(), inverse));
            },
            4);
    if constexpr (std::is_integral_v<Out>)
        return plan_real<Out, In...>(name, tensors, make(scale), 1, {clamp->low / scale, clamp->high / scale});
    else
        return plan_real<Out, In...>(name, tensors, [operation = make(1), bounds = *clamp](auto... x) HWY_ATTR {
            return clamp_keeping_nan(operation(x...), hn::Set(Floats(), bounds.low), hn::Set(Floats(), bounds.high));
        });
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
