#include "arm_compute/operators/Convolution.h"

#include "core/sizes.h"
#include "cpu/products.h"
#include "gpu/products.h"
#include "operators/checks.h"

namespace arm_compute::op {
namespace {

using enum DataType;

/// All arguments but the tensors. Without a method, the back end picks one.
struct Settings {
    std::optional<ConvolutionMethod> method;
    PadStrideInfo conv;
    ActivationLayerInfo activation;
    WeightsInfo weights_info{};
    Size2D dilation{1, 1};
    size_t groups = 1;
};

bool suits_winograd(const TensorShape& weights, const ImageAxes& axes, const Settings& s) {
    return weights[axes.x] == 3 && weights[axes.y] == 3 && s.conv.stride() == std::pair(1U, 1U) &&
           s.dilation == Size2D(1, 1) && s.groups == 1;
}

TensorInfo convolution_output(const TensorInfo* input, const TensorInfo* weights, const TensorInfo* biases,
                              const TensorInfo* output, const Settings& settings) {
    const auto& [method, conv, activation, weights_info, dilation, groups] = settings;
    TensorShape shape = checked_input("input", input, {F32}, 4).tensor_shape();
    const TensorShape& w = checked_input("weights", weights, {F32}, 4).tensor_shape();
    require(input->data_layout() != DataLayout::UNKNOWN, "input has no data layout, but must be NCHW or NHWC");
    require(!weights_info.are_reshaped(), "weights_info says that the weights are reshaped, but they must be plain");
    check_activation(activation);
    const ImageAxes axes(input->data_layout());
    const auto [x, y, channel] = axes;
    require(groups > 0 && w[3] % groups == 0, "num_groups is {}, but must divide the {} filters", groups, w[3]);
    require(shape[channel] % groups == 0 && w[channel] == shape[channel] / groups,
            "weights have {} channels as {}, but input has {} in {} group(s)", w[channel],
            to_string(input->data_layout()), shape[channel], groups);
    require(method != ConvolutionMethod::WINOGRAD || suits_winograd(w, axes, settings),
            "weights are {}x{} at a stride of {}x{}, but must be 3x3 at 1x1", w[x], w[y], conv.stride().first,
            conv.stride().second);
    if (biases) check_shape("biases", checked_input("biases", biases, {F32}), w[3]);
    shape.set(x, window_count("weights", "x", shape[x] + conv.pad_left() + conv.pad_right(), w[x], conv.stride().first,
                              dilation.width, conv.round()));
    shape.set(y, window_count("weights", "y", shape[y] + conv.pad_top() + conv.pad_bottom(), w[y], conv.stride().second,
                              dilation.height, conv.round()));
    return checked_output("output", output, dense_like(*input, shape.set(channel, w[3]), F32));
}

ConvolutionMethod choose_method(Backend backend, const Convolution& job, const Settings& settings) {
    // With fewer channels, the transforms cost more than they save.
    constexpr size_t fewest_channels = 16;
    const TensorShape& w = job.weights->info()->tensor_shape();
    if (!suits_winograd(w, job.axes(), settings) || std::min(w[job.axes().channel], w[3]) < fewest_channels)
        return ConvolutionMethod::GEMM;
    return (backend == Backend::NEON ? cpu::prefers_winograd(job) : gpu::prefers_winograd(job))
               ? ConvolutionMethod::WINOGRAD
               : ConvolutionMethod::GEMM;
}

/// What the three functions give to Operator::bind.
struct Binding : Operator {
    static std::vector<Argument> arguments(const ITensor* input, const ITensor* weights, const ITensor* biases,
                                           ITensor* output) {
        return {
            {"input", input}, {"weights", weights, Weights}, {"biases", biases, Optional}, {"output", output, Output}};
    }
    static Planner planner(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                           const Settings& s, const std::shared_ptr<ConvolutionMethod>& chosen = {}) {
        return [=](Backend backend) {
            complete_output(*output,
                            convolution_output(input->info(), weights->info(), info_of(biases), output->info(), s));
            const Convolution job{input,      weights,
                                  biases,     nullptr,
                                  output,     {s.conv.stride().first, s.conv.stride().second},
                                  s.dilation, {s.conv.pad_left(), s.conv.pad_top()},
                                  s.groups,   s.activation};
            const ConvolutionMethod method = s.method ? * s.method : * chosen = choose_method(backend, job, s);
            if (method == ConvolutionMethod::WINOGRAD)
                return backend == Backend::NEON ? cpu::plan_winograd(job) : gpu::plan_winograd(job);
            return backend == Backend::NEON ? cpu::plan(job) : gpu::plan(job);
        };
    }
};

} // namespace

Status ConvolutionLayer::validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                                  const ITensorInfo* output, const PadStrideInfo& conv_info,
                                  const WeightsInfo& weights_info, const Size2D& dilation,
                                  const ActivationLayerInfo& act_info, bool /*enable_fast_math*/, unsigned num_groups) {
    const Settings settings{{}, conv_info, act_info, weights_info, dilation, num_groups};
    return status_of("ConvolutionLayer", [&] { convolution_output(input, weights, biases, output, settings); });
}

void ConvolutionLayer::configure(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                                 const PadStrideInfo& conv_info, const WeightsInfo& weights_info,
                                 const Size2D& dilation, const ActivationLayerInfo& act_info, bool /*enable_fast_math*/,
                                 unsigned num_groups) {
    method_ = std::make_shared<ConvolutionMethod>();
    bind("ConvolutionLayer", Binding::arguments(input, weights, biases, output),
         Binding::planner(input, weights, biases, output, {{}, conv_info, act_info, weights_info, dilation, num_groups},
                          method_));
}

ConvolutionMethod ConvolutionLayer::method() const {
    require(method_ != nullptr, "ConvolutionLayer: configure() has not been called");
    return *method_;
}

Status GEMMConvolutionLayer::validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                                      const ITensorInfo* output, const PadStrideInfo& conv_info,
                                      const WeightsInfo& weights_info, const Size2D& dilation,
                                      const ActivationLayerInfo& act_info, unsigned num_groups) {
    const Settings settings{ConvolutionMethod::GEMM, conv_info, act_info, weights_info, dilation, num_groups};
    return status_of("GEMMConvolutionLayer", [&] { convolution_output(input, weights, biases, output, settings); });
}

void GEMMConvolutionLayer::configure(const ITensor* input, const ITensor* weights, const ITensor* biases,
                                     ITensor* output, const PadStrideInfo& conv_info, const WeightsInfo& weights_info,
                                     const Size2D& dilation, const ActivationLayerInfo& act_info, unsigned num_groups) {
    bind("GEMMConvolutionLayer", Binding::arguments(input, weights, biases, output),
         Binding::planner(input, weights, biases, output,
                          {ConvolutionMethod::GEMM, conv_info, act_info, weights_info, dilation, num_groups}));
}

Status WinogradConvolutionLayer::validate(const ITensorInfo* input, const ITensorInfo* weights,
                                          const ITensorInfo* biases, const ITensorInfo* output,
                                          const PadStrideInfo& conv_info, const ActivationLayerInfo& act_info,
                                          bool /*enable_fast_math*/) {
    const Settings settings{ConvolutionMethod::WINOGRAD, conv_info, act_info};
    return status_of("WinogradConvolutionLayer", [&] { convolution_output(input, weights, biases, output, settings); });
}

void WinogradConvolutionLayer::configure(const ITensor* input, const ITensor* weights, const ITensor* biases,
                                         ITensor* output, const PadStrideInfo& conv_info,
                                         const ActivationLayerInfo& act_info, bool /*enable_fast_math*/) {
    bind("WinogradConvolutionLayer", Binding::arguments(input, weights, biases, output),
         Binding::planner(input, weights, biases, output, {ConvolutionMethod::WINOGRAD, conv_info, act_info}));
}

} // namespace arm_compute::op
