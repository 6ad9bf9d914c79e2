#include "arm_compute/operators/Geometry.h"

#include "operators/geometry/plans.h"
#include "operators/pointwise/family.h"
#include "runtime/plan_steps.h"

namespace arm_compute::op {
namespace {

using namespace geometry;
using enum DataType;
using enum InterpolationPolicy;

void check_info(const ScaleKernelInfo& info, DataType type) {
    const InterpolationPolicy policy = info.interpolation_policy;
    require(policy >= NEAREST_NEIGHBOR && policy <= AREA, "policy {} is unknown", static_cast<int>(policy));
    require(policy != AREA || type == U8, "input is {}, but AREA needs U8", to_string(type));
    const bool top_left = info.sampling_policy == SamplingPolicy::TOP_LEFT;
    require(top_left || info.sampling_policy == SamplingPolicy::CENTER, "sampling_policy {} is unknown",
            static_cast<int>(info.sampling_policy));
    require(!info.align_corners || top_left, "align_corners needs the sampling_policy TOP_LEFT");
    check_border_mode(info.border_mode);
}

float as_element(const PixelValue& value, DataType type) {
    switch (stored_type(type)) {
    case U8: return value.get<uint8_t>();
    case S8: return value.get<int8_t>();
    case S16: return value.get<int16_t>();
    case F16: return static_cast<float>(value.get<half>());
    default: return value.get<float>();
    }
}

/// The output's info, and the job without its tensors.
std::pair<TensorInfo, Resize> checked_scale(const TensorInfo* input, const TensorInfo* output, ScaleKernelInfo info) {
    const TensorInfo& source = checked_input("input", input, {U8, S16, F16, F32, QASYMM8, QASYMM8_SIGNED}, 4);
    check_quantization("input", source);
    const DataLayout layout = source.data_layout();
    check_info(info, source.data_type());
    if (!output) fail("output is null");
    require(output->tensor_shape().total_size() > 0, "output has no shape, but its width and height set the scale");
    const size_t x = width_dimension(layout), y = x + 1, width = output->dimension(x), height = output->dimension(y);
    TensorShape shape = source.tensor_shape();
    TensorInfo result = pointwise::checked_real_output(
        output, dense_like(source, shape.set(x, width).set(y, height), source.data_type()));
    check_sides("input", source, layout);
    check_sides("output", result, layout);

    if (info.interpolation_policy == AREA && width >= source.dimension(x) && height >= source.dimension(y))
        info.interpolation_policy = NEAREST_NEIGHBOR;
    Resize resize{.policy = info.interpolation_policy,
                  .columns = scale_axis(source.dimension(x), width, info),
                  .rows = scale_axis(source.dimension(y), height, info),
                  .border = {info.border_mode, as_element(info.constant_border_value, source.data_type())},
                  .layout = layout};
    // Sums are 32-bit, and a GPU's loops must be short.
    const size_t across = resize.columns.front().count(), down = resize.rows.front().count();
    require<LimitExceeded>(across * down <= 1U << 23 && std::max(across, down) <= 1U << 15,
                           "AREA would average {}x{} pixels, but takes at most 2^23, and 2^15 a side", across, down);
    set_valid_span(result, source, x, resize.columns, info.border_mode);
    set_valid_span(result, source, y, resize.rows, info.border_mode);
    return {result, std::move(resize)};
}

/// Between two quantisations the image is resized in F32, so that it is rounded only once.
PlanPtr plan_requantizing(Resize resize) {
    const ITensor& input = *resize.input;
    ITensor& output = *resize.output;
    PlanSteps steps(input.backend());
    ITensor& before = *steps.scratch(input.info()->tensor_shape(), F32);
    ITensor& after = *steps.scratch(output.info()->tensor_shape(), F32);
    const auto [scale, offset] = input.info()->quantization_info().uniform();
    resize.input = &before;
    resize.output = &after;
    resize.border.value = scale * (resize.border.value - static_cast<float>(offset));
    steps.add(pointwise::plan_conversion("Scale", input, before));
    steps.add(plan_on(steps.backend(), "Scale", resize));
    steps.add(pointwise::plan_conversion("Scale", after, output));
    return steps.finish();
}

} // namespace

Status Scale::validate(const ITensorInfo* input, const ITensorInfo* output, const ScaleKernelInfo& info) {
    return status_of("Scale", [&] { checked_scale(input, output, info); });
}

Status Scale::validate(const ITensorInfo* input, const ITensorInfo* output, InterpolationPolicy policy,
                       BorderMode border_mode, PixelValue constant_border_value, SamplingPolicy sampling_policy,
                       bool use_padding, bool align_corners) {
    return validate(input, output,
                    {policy, border_mode, constant_border_value, sampling_policy, use_padding, align_corners});
}

void Scale::configure(const ITensor* input, ITensor* output, const ScaleKernelInfo& info) {
    bind("Scale", {{"input", input}, {"output", output, Output}}, [=](Backend backend) {
        auto [result, resize] = checked_scale(input->info(), output->info(), info);
        complete_output(*output, result);
        resize.input = input;
        resize.output = output;
        if (is_data_type_quantized(result.data_type()) &&
            result.quantization_info() != input->info()->quantization_info())
            return plan_requantizing(resize);
        return plan_on(backend, "Scale", resize);
    });
}

void Scale::configure(const ITensor* input, ITensor* output, InterpolationPolicy policy, BorderMode border_mode,
                      PixelValue constant_border_value, SamplingPolicy sampling_policy, bool use_padding,
                      bool align_corners) {
    configure(input, output, {policy, border_mode, constant_border_value, sampling_policy, use_padding, align_corners});
}

} // namespace arm_compute::op
