#include "arm_compute/operators/Convolution.h"

#include "cpu/products.h"
#include "gpu/products.h"
#include "operators/dense/family.h"
#include "operators/windows/depthwise.h"

namespace arm_compute {

std::string_view to_string(ConvolutionMethod method) {
    return std::array{"GEMM", "Winograd", "direct", "depthwise"}.at(static_cast<size_t>(method));
}

namespace op {
namespace {

using enum ConvolutionMethod;
using Method = std::optional<ConvolutionMethod>;

bool has_winograd(Backend backend, const Convolution& job) {
    const TensorInfo& weights = *job.weights->info();
    const size_t taps = weights.dimension(job.axes().x);
    return is_data_type_float(weights.data_type()) && weights.dimension(job.axes().y) == taps &&
           job.stride == Size2D(1, 1) && job.dilation == Size2D(1, 1) &&
           (backend == Backend::NEON ? taps == 3 || taps == 5 : taps == 3 && job.groups == 1);
}

TensorInfo convolution_output(Method method, const TensorInfo* input, const TensorInfo* weights,
                              const TensorInfo* biases, const TensorInfo* residual, const TensorInfo* output,
                              const Conv2dInfo& info, const WeightsInfo& weights_info) {
    const auto& [conv, dilation, activation, fast_math, groups] = info;
    dense::check_operands(input, weights, 4, 4);
    TensorShape shape = input->tensor_shape();
    const TensorShape& w = weights->tensor_shape();
    require(input->data_layout() != DataLayout::UNKNOWN, "input has no data layout, but must be NCHW or NHWC");
    require(!weights_info.are_reshaped(), "weights_info says that the weights are reshaped, but they must be plain");
    check_activation(activation);
    const ImageAxes axes(input->data_layout());
    const auto [x, y, channel] = axes;
    require(groups > 0 && w[3] % groups == 0, "num_groups is {}, but must divide the {} filters", groups, w[3]);
    require(shape[channel] % groups == 0 && w[channel] == shape[channel] / groups,
            "weights have {} channels as {}, but input has {} in {} group(s)", w[channel],
            to_string(input->data_layout()), shape[channel], groups);
    require(method != WINOGRAD || (is_data_type_float(input->data_type()) && conv.stride() == std::pair(1U, 1U)),
            "input is {} at a stride of {}x{}, but must be floats at 1x1", to_string(input->data_type()),
            conv.stride().first, conv.stride().second);
    shape.set(x, window_count("weights", "x", shape[x] + conv.pad_left() + conv.pad_right(), w[x], conv.stride().first,
                              dilation.width, conv.round()));
    shape.set(y, window_count("weights", "y", shape[y] + conv.pad_top() + conv.pad_bottom(), w[y], conv.stride().second,
                              dilation.height, conv.round()));
    shape.set(channel, w[3]);
    if (residual) {
        check_shape("residual", checked_input("residual", residual, {input->data_type()}), shape);
        check_quantization("residual", *residual);
    }
    return dense::layer_output(*input, *weights, biases, output, shape, w[3]);
}

Status status_of_convolution(const char* name, Method method, const TensorInfo* input, const TensorInfo* weights,
                             const TensorInfo* biases, const TensorInfo* residual, const TensorInfo* output,
                             const Conv2dInfo& info, const WeightsInfo& weights_info = {}) {
    return status_of(name,
                     [&] { convolution_output(method, input, weights, biases, residual, output, info, weights_info); });
}

ConvolutionMethod choose_method(Backend backend, const Convolution& job, Method wanted) {
    if (wanted) return wanted == WINOGRAD && !has_winograd(backend, job) ? DIRECT : *wanted;
    // With fewer channels, the transforms cost more than they save.
    constexpr size_t fewest_channels = 16;
    const TensorInfo& weights = *job.weights->info();
    const size_t channels = weights.dimension(job.axes().channel);
    if (channels == 1 && job.groups > 1 && !job.residual) return DEPTHWISE;
    const bool winograd = has_winograd(backend, job) && (weights.dimension(job.axes().x) == 3 || job.fast_math) &&
                          std::min(channels, weights.dimension(3) / job.groups) >= fewest_channels;
    if (backend != Backend::NEON) return winograd && gpu::prefers_winograd(job) ? WINOGRAD : GEMM;
    if (winograd && cpu::prefers_winograd(job)) return WINOGRAD;
    return cpu::prefers_patches(job) ? GEMM : DIRECT;
}

PlanPtr plan(Backend backend, const Convolution& job, ConvolutionMethod method) {
    if (method == DEPTHWISE) return plan_depthwise(job);
    if (backend != Backend::NEON) return method == WINOGRAD ? gpu::plan_winograd(job) : gpu::plan(job);
    return method == WINOGRAD ? cpu::plan_winograd(job) : method == GEMM ? cpu::plan_patches(job) : cpu::plan(job);
}

} // namespace

void AnyConvolution::bind_convolution(const char* name, Method method, const ITensor* input, const ITensor* weights,
                                      const ITensor* biases, const ITensor* residual, ITensor* output,
                                      const Conv2dInfo& info, const WeightsInfo& weights_info) {
    method_ = std::make_shared<ConvolutionMethod>();
    bind(name,
         {{"input", input},
          {"weights", weights, Weights},
          {"biases", biases, Optional},
          {"residual", residual, Optional | MayBeOutput},
          {"output", output, Output}},
         [=, chosen = method_](Backend backend) {
             complete_output(*output, convolution_output(method, input->info(), weights->info(), info_of(biases),
                                                         info_of(residual), output->info(), info, weights_info));
             const PadStrideInfo& conv = info.conv_info;
             const Convolution job{input,
                                   weights,
                                   biases,
                                   residual,
                                   output,
                                   {conv.stride().first, conv.stride().second},
                                   info.dilation,
                                   {conv.pad_left(), conv.pad_top()},
                                   info.num_groups,
                                   info.act_info,
                                   info.enable_fast_math};
             *chosen = choose_method(backend, job, method);
             return plan(backend, job, *chosen);
         });
}

ConvolutionMethod AnyConvolution::method() const {
    require(method_ != nullptr, "method(): configure() has not been called");
    return *method_;
}

Status ConvolutionLayer::validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                                  const ITensorInfo* output, const PadStrideInfo& conv_info,
                                  const WeightsInfo& weights_info, const Size2D& dilation,
                                  const ActivationLayerInfo& act_info, bool enable_fast_math, unsigned num_groups) {
    return status_of_convolution("ConvolutionLayer", {}, input, weights, biases, nullptr, output,
                                 {conv_info, dilation, act_info, enable_fast_math, num_groups}, weights_info);
}

void ConvolutionLayer::configure(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                                 const PadStrideInfo& conv_info, const WeightsInfo& weights_info,
                                 const Size2D& dilation, const ActivationLayerInfo& act_info, bool enable_fast_math,
                                 unsigned num_groups) {
    bind_convolution("ConvolutionLayer", {}, input, weights, biases, nullptr, output,
                     {conv_info, dilation, act_info, enable_fast_math, num_groups}, weights_info);
}

Status ResidualConvolutionLayer::validate(const ITensorInfo* input, const ITensorInfo* weights,
                                          const ITensorInfo* biases, const ITensorInfo* residual,
                                          const ITensorInfo* output, const Conv2dInfo& info) {
    return status_of_convolution("ResidualConvolutionLayer", {}, input, weights, biases, residual, output, info);
}

void ResidualConvolutionLayer::configure(const ITensor* input, const ITensor* weights, const ITensor* biases,
                                         const ITensor* residual, ITensor* output, const Conv2dInfo& info) {
    bind_convolution("ResidualConvolutionLayer", {}, input, weights, biases, residual, output, info);
}

Status GEMMConvolutionLayer::validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                                      const ITensorInfo* output, const PadStrideInfo& conv_info,
                                      const WeightsInfo& weights_info, const Size2D& dilation,
                                      const ActivationLayerInfo& act_info, unsigned num_groups) {
    return status_of_convolution("GEMMConvolutionLayer", GEMM, input, weights, biases, nullptr, output,
                                 {conv_info, dilation, act_info, false, num_groups}, weights_info);
}

void GEMMConvolutionLayer::configure(const ITensor* input, const ITensor* weights, const ITensor* biases,
                                     ITensor* output, const PadStrideInfo& conv_info, const WeightsInfo& weights_info,
                                     const Size2D& dilation, const ActivationLayerInfo& act_info, unsigned num_groups) {
    bind_convolution("GEMMConvolutionLayer", GEMM, input, weights, biases, nullptr, output,
                     {conv_info, dilation, act_info, false, num_groups}, weights_info);
}

Status DirectConvolutionLayer::validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                                        const ITensorInfo* output, const PadStrideInfo& conv_info,
                                        const ActivationLayerInfo& act_info) {
    return status_of_convolution("DirectConvolutionLayer", DIRECT, input, weights, biases, nullptr, output,
                                 {.conv_info = conv_info, .act_info = act_info});
}

void DirectConvolutionLayer::configure(const ITensor* input, const ITensor* weights, const ITensor* biases,
                                       ITensor* output, const PadStrideInfo& conv_info,
                                       const ActivationLayerInfo& act_info) {
    bind_convolution("DirectConvolutionLayer", DIRECT, input, weights, biases, nullptr, output,
                     {.conv_info = conv_info, .act_info = act_info});
}

Status WinogradConvolutionLayer::validate(const ITensorInfo* input, const ITensorInfo* weights,
                                          const ITensorInfo* biases, const ITensorInfo* output,
                                          const PadStrideInfo& conv_info, const ActivationLayerInfo& act_info,
                                          bool /*enable_fast_math*/) {
    return status_of_convolution("WinogradConvolutionLayer", WINOGRAD, input, weights, biases, nullptr, output,
                                 {.conv_info = conv_info, .act_info = act_info});
}

void WinogradConvolutionLayer::configure(const ITensor* input, const ITensor* weights, const ITensor* biases,
                                         ITensor* output, const PadStrideInfo& conv_info,
                                         const ActivationLayerInfo& act_info, bool /*enable_fast_math*/) {
    bind_convolution("WinogradConvolutionLayer", WINOGRAD, input, weights, biases, nullptr, output,
                     {.conv_info = conv_info, .act_info = act_info});
}

} // namespace op
} // namespace arm_compute
