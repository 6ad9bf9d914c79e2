#include "arm_compute/operators/Dense.h"

#include "core/sizes.h"
#include "cpu/products.h"
#include "gpu/drivers.h"
#include "operators/checks.h"

namespace arm_compute::op {
namespace {

using enum DataType;

template <class Job>
PlanPtr plan(Backend backend, const Job& job) {
    return backend == Backend::NEON ? cpu::plan(job) : gpu::plan(job);
}

TensorInfo gemm_output(const TensorInfo* a, const TensorInfo* b, const TensorInfo* c, const TensorInfo* d,
                       const GEMMInfo& info) {
    const TensorShape& left = checked_input("a", a, {F32}, 3).tensor_shape();
    const TensorShape& right = checked_input("b", b, {F32}, 3).tensor_shape();
    require(!info.is_a_reshaped() && !info.is_b_reshaped(),
            "gemm_info says that a or b is reshaped, but both must be plain matrices");
    check_activation(info.activation_info());
    check_shape("b", *b, {right[0], left[0], right[2] == 1 ? 1 : left[2]});
    const TensorShape shape(right[0], left[1], left[2]);
    if (c) {
        const size_t rank = checked_input("c", c, {F32}, 3).num_dimensions();
        check_shape("c", *c, {shape[0], rank > 1 ? shape[1] : 1, rank > 2 ? shape[2] : 1});
    }
    return checked_output("d", d, dense_like(*a, shape, F32));
}

/// How many windows of `taps` fit along one axis.
size_t window_count(const char* axis, size_t padded, size_t taps, size_t stride, size_t dilation,
                    DimensionRoundingType rounding) {
    require(stride > 0, "conv_info has a stride of 0 along {}", axis);
    require(dilation > 0, "dilation is 0 along {}", axis);
    const size_t window = checked_product(taps - 1, dilation) + 1;
    require(window <= padded, "weights span {} along {}, but the padded input only {}", window, axis, padded);
    return (rounding == DimensionRoundingType::CEIL ? divide_up(padded - window, stride) : (padded - window) / stride) +
           1;
}

TensorInfo convolution_output(const TensorInfo* input, const TensorInfo* weights, const TensorInfo* biases,
                              const TensorInfo* output, const PadStrideInfo& conv, const WeightsInfo& weights_info,
                              const Size2D& dilation, const ActivationLayerInfo& act_info, size_t groups) {
    TensorShape shape = checked_input("input", input, {F32}, 4).tensor_shape();
    const TensorShape& w = checked_input("weights", weights, {F32}, 4).tensor_shape();
    require(input->data_layout() != DataLayout::UNKNOWN, "input has no data layout, but must be NCHW or NHWC");
    require(!weights_info.are_reshaped(), "weights_info says that the weights are reshaped, but they must be plain");
    check_activation(act_info);
    const auto [x, y, channel] = ImageAxes(input->data_layout());
    require(groups > 0 && w[3] % groups == 0, "num_groups is {}, but must divide the {} filters", groups, w[3]);
    require(shape[channel] % groups == 0 && w[channel] == shape[channel] / groups,
            "weights have {} channels as {}, but input has {} in {} group(s)", w[channel],
            to_string(input->data_layout()), shape[channel], groups);
    if (biases) check_shape("biases", checked_input("biases", biases, {F32}), w[3]);
    shape.set(x, window_count("x", shape[x] + conv.pad_left() + conv.pad_right(), w[x], conv.stride().first,
                              dilation.width, conv.round()));
    shape.set(y, window_count("y", shape[y] + conv.pad_top() + conv.pad_bottom(), w[y], conv.stride().second,
                              dilation.height, conv.round()));
    return checked_output("output", output, dense_like(*input, shape.set(channel, w[3]), F32));
}

} // namespace

Status GEMM::validate(const ITensorInfo* a, const ITensorInfo* b, const ITensorInfo* c, const ITensorInfo* d,
                      float /*alpha*/, float /*beta*/, const GEMMInfo& gemm_info) {
    return status_of("GEMM", [&] { gemm_output(a, b, c, d, gemm_info); });
}

void GEMM::configure(const ITensor* a, const ITensor* b, const ITensor* c, ITensor* d, float alpha, float beta,
                     const GEMMInfo& gemm_info) {
    bind("GEMM", {{"a", a}, {"b", b, Weights}, {"c", c, Optional | MayBeOutput}, {"d", d, Output}},
         [=](Backend backend) {
             complete_output(*d, gemm_output(a->info(), b->info(), info_of(c), d->info(), gemm_info));
             return plan(backend, MatrixProduct{a, b, beta == 0 ? nullptr : c, d, alpha, beta,
                                                gemm_info.activation_info(), gemm_info.reshape_b_only_on_first_run()});
         });
}

Status ConvolutionLayer::validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                                  const ITensorInfo* output, const PadStrideInfo& conv_info,
                                  const WeightsInfo& weights_info, const Size2D& dilation,
                                  const ActivationLayerInfo& act_info, bool /*enable_fast_math*/, unsigned num_groups) {
    return status_of("ConvolutionLayer", [&] {
        convolution_output(input, weights, biases, output, conv_info, weights_info, dilation, act_info, num_groups);
    });
}

void ConvolutionLayer::configure(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                                 const PadStrideInfo& conv_info, const WeightsInfo& weights_info,
                                 const Size2D& dilation, const ActivationLayerInfo& act_info, bool /*enable_fast_math*/,
                                 unsigned num_groups) {
    bind("ConvolutionLayer",
         {{"input", input}, {"weights", weights, Weights}, {"biases", biases, Optional}, {"output", output, Output}},
         [=](Backend backend) {
             complete_output(*output,
                             convolution_output(input->info(), weights->info(), info_of(biases), output->info(),
                                                conv_info, weights_info, dilation, act_info, num_groups));
             return plan(backend, Convolution{input,
                                              weights,
                                              biases,
                                              output,
                                              {conv_info.stride().first, conv_info.stride().second},
                                              dilation,
                                              {conv_info.pad_left(), conv_info.pad_top()},
                                              num_groups,
                                              act_info});
         });
}

} // namespace arm_compute::op
