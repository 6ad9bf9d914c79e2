#include "arm_compute/operators/Windows.h"
#include "operators/windows/family.h"

namespace arm_compute::op {
namespace {

using enum DataType;
using namespace windows;

TensorInfo local_output(const TensorInfo* input, const TensorInfo* weights, const TensorInfo* biases,
                        const TensorInfo* output, const PadStrideInfo& conv) {
    const auto [x, y, channel] = checked_feature_map(input, {F32, F16});
    const TensorShape& w = checked_input("weights", weights, {input->data_type()}, 5).tensor_shape();
    check_depth(*input, *weights);
    TensorShape shape = shape_of_windows(*input, "weights", {w[x], w[y]}, conv);
    require(w[4] == checked_product(shape[x], shape[y]), "weights are for {} positions, but the output has {}x{}", w[4],
            shape[x], shape[y]);
    if (biases) check_shape("biases", checked_input("biases", biases, {input->data_type()}), {w[3], w[4]});
    return checked_result(*input, shape.set(channel, w[3]), output);
}

} // namespace

Status LocallyConnectedLayer::validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                                       const ITensorInfo* output, const PadStrideInfo& conv_info) {
    return status_of("LocallyConnectedLayer", [&] { local_output(input, weights, biases, output, conv_info); });
}

void LocallyConnectedLayer::configure(const ITensor* input, const ITensor* weights, const ITensor* biases,
                                      ITensor* output, const PadStrideInfo& conv_info) {
    bind("LocallyConnectedLayer", LayerArguments::of(input, weights, biases, output), [=](Backend backend) {
        const TensorInfo& w = *weights->info();
        complete_output(*output, local_output(input->info(), &w, info_of(biases), output->info(), conv_info));
        const ImageAxes axes(input->info()->data_layout());
        const Size2D taps(w.dimension(axes.x), w.dimension(axes.y));
        const Windows windows(input, output, taps, strides_of(conv_info), {1, 1}, leading_pads(conv_info));
        return plan_on(backend, LocallyConnected{windows, weights, biases});
    });
}

} // namespace arm_compute::op
