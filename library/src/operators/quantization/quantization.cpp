#include "arm_compute/operators/Quantization.h"

#include "arm_compute/core/IGpuTensor.h"
#include "operators/pointwise/family.h"
#include "operators/reduction/min_max.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/quantization/cpu_kernels-inl.h"
#include <hwy/foreach_target.h>

#include "operators/quantization/cpu_kernels-inl.h"

namespace arm_compute::op {
namespace {

using namespace cpu;
using namespace pointwise;
using enum DataType;
using enum GEMMLowpOutputStageType;

DataType type_or(const TensorInfo* output, DataType fallback) {
    return output && output->data_type() != UNKNOWN ? output->data_type() : fallback;
}

TensorInfo quantized_output(const TensorInfo* input, const TensorInfo* output) {
    checked_real_input("input", input);
    const DataType type = type_or(output, U8);
    require(is_data_type_quantized_asymmetric(type) || is_data_type_fixed_point(type) ||
                (type == U8 && input->data_type() == F32),
            "output is {}, but must be QASYMM8, QASYMM8_SIGNED, QS8 or QS16, or U8 for an F32 input",
            output ? to_string(output->data_type()) : "null");
    return checked_real_output(output, broadcast({input}, type));
}

TensorInfo dequantized_output(const TensorInfo* input, const TensorInfo* output, const TensorInfo* min_max) {
    checked_input("input", input, {QASYMM8, QASYMM8_SIGNED, QSYMM8_PER_CHANNEL, QS8, QS16, U8});
    if (min_max || input->data_type() == U8) {
        check_shape("min_max", checked_input("min_max", min_max, {F32}), min_max_shape(input->tensor_shape()));
        return unary_output(input, output, {U8}, F32);
    }
    check_quantization("input", *input, channels_of(*input));
    return checked_output("output", output, broadcast({input}, type_or(output, F32) == F16 ? F16 : F32));
}

/// The input, and views of its items' minima and maxima that broadcast against it.
PointwiseTensors with_range(PlanSteps& steps, const ITensor* input, const ITensor& min_max, ITensor* output) {
    const TensorShape items = TensorShape(input->info()->tensor_shape()).set(0, 1).set(1, 1).set(2, 1);
    const auto bound = [&](int which) {
        const TensorInfo column = min_max.info()->view(min_max_shape(items).set(0, 1), Coordinates(which));
        return &steps.view(min_max, reshaped(column, items).value());
    };
    return {{input, bound(0), bound(1)}, output};
}

PlanPtr plan_per_channel(const char* name, const ITensor* input, ITensor* output) {
    const std::vector<float>& values = input->info()->quantization_info().scale();
    PlanSteps steps(input->backend());
    ITensor& scales = steps.kept(along_channels(TensorInfo(values.size(), 1, F32), *input->info()));
    {
        const Mapped mapped(scales);
        std::ranges::copy(values, first_element<float>(scales));
    }
    steps.add(plan_step(name, {{input, &scales}, output}, {.expression = "TO_VEC4(x0) * x1", .on_integers = true},
                        ARM_COMPUTE_FOR_ISA(plan_channel_scales)));
    return steps.finish();
}

/// The output's info, and the stage for the kernels.
std::pair<TensorInfo, OutputStage> checked_stage(const TensorInfo* input, const TensorInfo* bias,
                                                 const TensorInfo* output, const GEMMLowpOutputStageInfo& info) {
    const auto [kind, offset, multiplier, shift, min, max, wanted] = info;
    const size_t columns = checked_input("input", input, {S32}).dimension(0);
    if (bias) check_shape("bias", checked_input("bias", bias, {S32}), columns);
    const bool fixed_point = kind == QUANTIZE_DOWN_FIXEDPOINT;
    require(fixed_point || kind == QUANTIZE_DOWN, "the stage's type must be QUANTIZE_DOWN or QUANTIZE_DOWN_FIXEDPOINT");
    const DataType type = wanted == UNKNOWN ? type_or(output, QASYMM8) : wanted;
    require(is_data_type_quantized_asymmetric(type), "output would be {}, but must be QASYMM8 or QASYMM8_SIGNED",
            to_string(type));
    const int least_shift = fixed_point ? -31 : 0;
    require(shift >= least_shift && shift <= 31, "shift is {}, but must be from {} to 31", shift, least_shift);
    require(min <= max, "min is {}, but must be at most max, which is {}", min, max);
    if (fixed_point) {
        require(multiplier != INT32_MIN, "multiplier is -2^31, but must be above that");
        require(offset >= -(1 << 30) && offset <= 1 << 30, "offset is {}, but must be within 2^30 of 0", offset);
    }

    const int lowest = type == QASYMM8 ? 0 : -128, highest = lowest + 255, after = fixed_point ? offset : 0;
    return {unary_output(input, output, {S32}, type),
            {.fixed_point = fixed_point,
             .bias_mask = bias ? -1 : 0,
             .before = fixed_point ? 0 : offset,
             .multiplier = multiplier,
             .left_shift = std::max(-shift, 0),
             .right_shift = std::max(shift, 0),
             .low = (min == max ? lowest : std::clamp(min, lowest, highest)) - after,
             .high = (min == max ? highest : std::clamp(max, lowest, highest)) - after,
             .after = after}};
}

Status validate_stage(const char* name, const TensorInfo* input, const TensorInfo* bias, const TensorInfo* output,
                      const GEMMLowpOutputStageInfo& info) {
    return status_of(name, [&] { checked_stage(input, bias, output, info); });
}

struct Stage : Operator {
    static std::vector<Argument> arguments(const ITensor* input, const ITensor* bias, const ITensor* output) {
        return {{"input", input}, {"bias", bias, Optional}, {"output", output, Output}};
    }
    static Planner planner(const char* name, const ITensor* input, const ITensor* bias, ITensor* output,
                           const GEMMLowpOutputStageInfo& info) {
        return [=](Backend) {
            const auto [result, stage] = checked_stage(input->info(), info_of(bias), output->info(), info);
            return plan(name, {{input, bias ? bias : input}, output}, result,
                        {.expression = "clamp(scaled_down(x0, x1 & bias_mask, fixed_point, before, multiplier, left, "
                                       "right), low, high) + after",
                         .arguments = {{"fixed_point", stage.fixed_point},
                                       {"bias_mask", stage.bias_mask},
                                       {"before", stage.before},
                                       {"multiplier", stage.multiplier},
                                       {"left", stage.left_shift},
                                       {"right", stage.right_shift},
                                       {"low", stage.low},
                                       {"high", stage.high},
                                       {"after", stage.after}},
                         .functions = "quantization.kernel",
                         .on_integers = true},
                        ARM_COMPUTE_FOR_ISA(plan_output_stage), stage);
        };
    }
};

constexpr const char *by_integer = "GEMMLowpQuantizeDownInt32ToUint8Scale",
                     *by_fixed_point = "GEMMLowpQuantizeDownInt32ToUint8ScaleByFixedPoint";

} // namespace

Status QuantizationLayer::validate(const ITensorInfo* input, const ITensorInfo* output) {
    return status_of("QuantizationLayer", [&] { quantized_output(input, output); });
}

void QuantizationLayer::configure(const ITensor* input, ITensor* output) {
    constexpr const char* name = "QuantizationLayer";
    bind(name, Operands::of(input, output), [=](Backend backend) {
        complete_output(*output, quantized_output(input->info(), output->info()));
        if (output->info()->data_type() != U8) return plan_conversion(name, *input, *output);
        PlanSteps steps(backend);
        ITensor& min_max = *steps.scratch(min_max_shape(input->info()->tensor_shape()), F32);
        add_min_max(name, *input, min_max, steps);
        steps.add(plan_step(name, with_range(steps, input, min_max, output),
                            {.expression = "step_in_range(x0, x1, x2)", .functions = "quantization.kernel"},
                            ARM_COMPUTE_FOR_ISA(plan_to_range)));
        return steps.finish();
    });
}

Status DequantizationLayer::validate(const ITensorInfo* input, const ITensorInfo* output, const ITensorInfo* min_max) {
    return status_of("DequantizationLayer", [&] { dequantized_output(input, output, min_max); });
}

void DequantizationLayer::configure(const ITensor* input, ITensor* output, const ITensor* min_max) {
    constexpr const char* name = "DequantizationLayer";
    bind(name, {{"input", input}, {"min_max", min_max, Optional}, {"output", output, Output}}, [=](Backend backend) {
        complete_output(*output, dequantized_output(input->info(), output->info(), info_of(min_max)));
        if (input->info()->quantization_info().scale().size() > 1 && !min_max)
            return plan_per_channel(name, input, output);
        if (!min_max) return plan_conversion(name, *input, *output);
        PlanSteps steps(backend);
        steps.add(plan_step(name, with_range(steps, input, *min_max, output),
                            {"x1 + TO_VEC4(x0) * ((x2 - x1) * (1.0f / 255.0f))"},
                            ARM_COMPUTE_FOR_ISA(plan_from_range)));
        return steps.finish();
    });
}

Status GEMMLowpOutputStage::validate(const ITensorInfo* input, const ITensorInfo* bias, const ITensorInfo* output,
                                     const GEMMLowpOutputStageInfo& info) {
    return validate_stage("GEMMLowpOutputStage", input, bias, output, info);
}

void GEMMLowpOutputStage::configure(const ITensor* input, const ITensor* bias, ITensor* output,
                                    const GEMMLowpOutputStageInfo& info) {
    bind("GEMMLowpOutputStage", Stage::arguments(input, bias, output),
         Stage::planner("GEMMLowpOutputStage", input, bias, output, info));
}

Status GEMMLowpQuantizeDownInt32ToUint8Scale::validate(const ITensorInfo* input, const ITensorInfo* bias,
                                                       const ITensorInfo* output, int min, int max) {
    return validate_stage(by_integer, input, bias, output, {QUANTIZE_DOWN, 0, 0, 0, min, max, QASYMM8});
}

void GEMMLowpQuantizeDownInt32ToUint8Scale::configure(const ITensor* input, const ITensor* bias, ITensor* output,
                                                      int offset, int multiplier, int shift, int min, int max) {
    bind(
        by_integer, Stage::arguments(input, bias, output),
        Stage::planner(by_integer, input, bias, output, {QUANTIZE_DOWN, offset, multiplier, shift, min, max, QASYMM8}));
}

Status GEMMLowpQuantizeDownInt32ToUint8ScaleByFixedPoint::validate(const ITensorInfo* input, const ITensorInfo* bias,
                                                                   const ITensorInfo* output, int min, int max) {
    return validate_stage(by_fixed_point, input, bias, output, {QUANTIZE_DOWN_FIXEDPOINT, 0, 0, 0, min, max, QASYMM8});
}

void GEMMLowpQuantizeDownInt32ToUint8ScaleByFixedPoint::configure(const ITensor* input, const ITensor* bias,
                                                                  ITensor* output, int multiplier, int shift,
                                                                  int offset, int min, int max) {
    bind(by_fixed_point, Stage::arguments(input, bias, output),
         Stage::planner(by_fixed_point, input, bias, output,
                        {QUANTIZE_DOWN_FIXEDPOINT, offset, multiplier, shift, min, max, QASYMM8}));
}

} // namespace arm_compute::op
