// The CPU kernels of the range forms, per-channel scales and output stages, compiled once per instruction set.
#include "cpu/pointwise-inl.h"
#include "operators/quantization/output_stage.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

using Ints = hn::ScalableTag<int32_t>;
using IntVector = hn::Vec<Ints>;

PlanPtr plan_to_range(const char* name, const PointwiseTensors& tensors) {
    const auto step = [](FloatVector x, FloatVector low, FloatVector high) HWY_ATTR {
        const FloatVector share = hn::IfThenElse(hn::Eq(low, high), x, hn::Div(hn::Sub(x, low), hn::Sub(high, low)));
        const FloatVector steps = hn::Max(hn::Mul(share, filled_like(x, 256)), hn::Zero(Floats()));
        return hn::ConvertInRangeTo(Ints(), hn::Min(steps, filled_like(x, 255)));
    };
    return plan_pointwise<uint8_t, float, float, float>(name, tensors, step);
}

PlanPtr plan_from_range(const char* name, const PointwiseTensors& tensors) {
    return plan_pointwise<float, uint8_t, float, float>(name, tensors, [](auto q, auto low, auto high) HWY_ATTR {
        return hn::MulAdd(q, hn::Mul(hn::Sub(high, low), filled_like(q, 1.0F / 255)), low);
    });
}

PlanPtr plan_channel_scales(const char* name, const PointwiseTensors& tensors) {
    const auto product = [](FloatVector q, FloatVector scale) HWY_ATTR { return hn::Mul(q, scale); };
    return tensors.output->info()->data_type() == DataType::F16
               ? plan_pointwise<Half, int8_t, float>(name, tensors, product)
               : plan_pointwise<float, int8_t, float>(name, tensors, product);
}

/// (x * multiplier + 2^30) >> 31.
HWY_INLINE IntVector high_product(IntVector x, IntVector multiplier) {
    const hn::ScalableTag<uint64_t> wide;
    const auto even = hn::Add(hn::BitCast(wide, hn::MulEven(x, multiplier)), hn::Set(wide, 1U << 30));
    const auto odd = hn::Add(hn::BitCast(wide, hn::MulEven(hn::DupOdd(x), multiplier)), hn::Set(wide, 1U << 30));
    return hn::OddEven(hn::BitCast(Ints(), hn::Add(odd, odd)), hn::BitCast(Ints(), hn::ShiftRight<31>(even)));
}

/// x / 2^shift, with ties away from zero.
HWY_INLINE IntVector rounding_shift(IntVector x, int shift) {
    const auto fraction = static_cast<int32_t>((1U << shift) - 1);
    const auto up =
        hn::Gt(hn::Add(hn::And(x, filled_like(x, fraction)), hn::BroadcastSignBit(x)), filled_like(x, fraction >> 1));
    return hn::Sub(hn::ShiftRightSame(x, shift), hn::VecFromMask(Ints(), up));
}

PlanPtr plan_output_stage(const char* name, const PointwiseTensors& tensors, const OutputStage& stage) {
    const auto plan_with = [&](auto scaled) {
        const auto finished = [scaled, stage](IntVector x, IntVector bias) HWY_ATTR {
            x = scaled(hn::Add(x, hn::And(bias, filled_like(x, stage.bias_mask))));
            x = hn::Min(hn::Max(x, filled_like(x, stage.low)), filled_like(x, stage.high));
            return hn::Add(x, filled_like(x, stage.after));
        };
        return tensors.output->info()->data_type() == DataType::QASYMM8
                   ? plan_pointwise<uint8_t, int32_t, int32_t>(name, tensors, finished)
                   : plan_pointwise<int8_t, int32_t, int32_t>(name, tensors, finished);
    };
    if (stage.fixed_point)
        return plan_with([stage](IntVector x) HWY_ATTR {
            return rounding_shift(
                high_product(hn::ShiftLeftSame(x, stage.left_shift), filled_like(x, stage.multiplier)),
                stage.right_shift);
        });
    return plan_with([stage](IntVector x) HWY_ATTR {
        return hn::ShiftRightSame(hn::Mul(hn::Add(x, filled_like(x, stage.before)), filled_like(x, stage.multiplier)),
                                  stage.right_shift);
    });
}

} // namespace
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
