#include "operators/windows/depthwise.h"

#include "arm_compute/operators/Windows.h"
#include "operators/dense/family.h"
#include "operators/windows/family.h"

namespace arm_compute {
namespace {

using enum DataType;
using namespace windows;

/// All arguments but the tensors.
struct Settings {
    PadStrideInfo conv;
    size_t multiplier;
    ActivationLayerInfo activation;
    Size2D dilation;
    bool only_3x3;
};

TensorInfo depthwise_output(const TensorInfo* input, const TensorInfo* weights, const TensorInfo* biases,
                            const TensorInfo* output, const Settings& s) {
    const auto [x, y, channel] = checked_feature_map(input, {F32, F16, QASYMM8, QASYMM8_SIGNED});
    dense::check_operands(input, weights, 4, 3);
    check_activation(s.activation);
    require(s.multiplier > 0, "depth_multiplier is 0");
    const TensorShape& w = weights->tensor_shape();
    require(w[channel] == checked_product(input->dimension(channel), s.multiplier),
            "weights have {} channels as {}, but input has {} and depth_multiplier is {}", w[channel],
            to_string(input->data_layout()), input->dimension(channel), s.multiplier);
    require(!s.only_3x3 || (w[x] == 3 && w[y] == 3), "weights are {}x{}, but must be 3x3", w[x], w[y]);
    TensorShape shape = shape_of_windows(*input, "weights", {w[x], w[y]}, s.conv, s.dilation);
    return dense::layer_output(*input, *weights, biases, output, shape.set(channel, w[channel]), w[channel]);
}

/// `filter_dimension` is the one along which the weights' filters follow one another.
PlanPtr plan_filters(const Convolution& job, size_t filter_dimension) {
    const TensorInfo& w = *job.weights->info();
    const ImageAxes axes = job.axes();
    Steps weight_steps(w, axes);
    weight_steps.channel = stride_of(w, filter_dimension);
    const Size2D taps(w.dimension(axes.x), w.dimension(axes.y));
    return plan_on(job.output->backend(),
                   Depthwise{{job.input, job.output, taps, job.stride, job.dilation, job.padding_before},
                             job.weights,
                             job.bias,
                             weight_steps,
                             job.activation});
}

auto planner(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output, const Settings& s) {
    return [=](Backend) {
        complete_output(*output, depthwise_output(input->info(), weights->info(), info_of(biases), output->info(), s));
        const size_t channel = ImageAxes(input->info()->data_layout()).channel;
        return plan_filters({input, weights, biases, nullptr, output, strides_of(s.conv), s.dilation,
                             leading_pads(s.conv), input->info()->dimension(channel), s.activation},
                            channel);
    };
}

} // namespace

PlanPtr plan_depthwise(const Convolution& job) {
    return plan_filters(job, 3);
}

namespace op {

Status DepthwiseConvolutionLayer::validate(const ITensorInfo* input, const ITensorInfo* weights,
                                           const ITensorInfo* biases, const ITensorInfo* output,
                                           const PadStrideInfo& conv_info, unsigned depth_multiplier,
                                           const ActivationLayerInfo& act_info, const Size2D& dilation) {
    const Settings settings{conv_info, depth_multiplier, act_info, dilation, false};
    return status_of("DepthwiseConvolutionLayer", [&] { depthwise_output(input, weights, biases, output, settings); });
}

void DepthwiseConvolutionLayer::configure(const ITensor* input, const ITensor* weights, const ITensor* biases,
                                          ITensor* output, const PadStrideInfo& conv_info, unsigned depth_multiplier,
                                          const ActivationLayerInfo& act_info, const Size2D& dilation) {
    bind("DepthwiseConvolutionLayer", LayerArguments::of(input, weights, biases, output),
         planner(input, weights, biases, output, {conv_info, depth_multiplier, act_info, dilation, false}));
}

Status DepthwiseConvolutionLayer3x3::validate(const ITensorInfo* input, const ITensorInfo* weights,
                                              const ITensorInfo* biases, const ITensorInfo* output,
                                              const PadStrideInfo& conv_info, unsigned depth_multiplier,
                                              const ActivationLayerInfo& act_info, const Size2D& dilation) {
    const Settings settings{conv_info, depth_multiplier, act_info, dilation, true};
    return status_of("DepthwiseConvolutionLayer3x3",
                     [&] { depthwise_output(input, weights, biases, output, settings); });
}

void DepthwiseConvolutionLayer3x3::configure(const ITensor* input, const ITensor* weights, const ITensor* biases,
                                             ITensor* output, const PadStrideInfo& conv_info, unsigned depth_multiplier,
                                             const ActivationLayerInfo& act_info, const Size2D& dilation) {
    bind("DepthwiseConvolutionLayer3x3", LayerArguments::of(input, weights, biases, output),
         planner(input, weights, biases, output, {conv_info, depth_multiplier, act_info, dilation, true}));
}

} // namespace op
} // namespace arm_compute
