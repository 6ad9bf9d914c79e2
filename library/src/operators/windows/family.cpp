#include "operators/windows/family.h"

namespace arm_compute::windows {
namespace {

Axis axis_of(size_t inputs, size_t outputs, size_t taps, size_t stride, size_t dilation, size_t before) {
    // A stride or dilation that is never taken may be huge, and must not size a buffer.
    return {inputs, outputs, taps, outputs == 1 ? 1 : stride, taps == 1 ? 1 : dilation, before};
}

} // namespace

Windows::Windows(const ITensor* input, ITensor* output, Size2D taps, Size2D stride, Size2D dilation, Size2D before)
    : input(input), output(output), axes(input->info()->data_layout()), planar(axes.channel != 0),
      x(axis_of(input->info()->dimension(axes.x), output->info()->dimension(axes.x), taps.x(), stride.x(), dilation.x(),
                before.x())),
      y(axis_of(input->info()->dimension(axes.y), output->info()->dimension(axes.y), taps.y(), stride.y(), dilation.y(),
                before.y())),
      channels(output->info()->dimension(axes.channel)), multiplier(channels / input->info()->dimension(axes.channel)),
      images(output->info()->dimension(3)), from(*input->info(), axes), to(*output->info(), axes) {}

ImageAxes checked_feature_map(const TensorInfo* input, std::initializer_list<DataType> types) {
    check_quantization("input", checked_input("input", input, types, 4));
    require(input->data_layout() != DataLayout::UNKNOWN, "input has no data layout, but must be NCHW or NHWC");
    return ImageAxes(input->data_layout());
}

TensorInfo checked_result(const TensorInfo& input, const TensorShape& shape, const TensorInfo* output) {
    TensorInfo result = checked_output("output", output, dense_like(input, shape, input.data_type()));
    check_quantization("output", result);
    return result;
}

void check_depth(const TensorInfo& input, const TensorInfo& weights) {
    const size_t channel = ImageAxes(input.data_layout()).channel;
    require(weights.dimension(channel) == input.dimension(channel), "weights have {} channels as {}, but input has {}",
            weights.dimension(channel), to_string(input.data_layout()), input.dimension(channel));
}

TensorShape shape_of_windows(const TensorInfo& input, const char* name, Size2D taps, const PadStrideInfo& pad_stride,
                             Size2D dilation) {
    const ImageAxes axes(input.data_layout());
    const size_t width = input.dimension(axes.x) + pad_stride.pad_left() + pad_stride.pad_right(),
                 height = input.dimension(axes.y) + pad_stride.pad_top() + pad_stride.pad_bottom();
    const Size2D stride = strides_of(pad_stride);
    TensorShape shape = input.tensor_shape();
    shape.set(axes.x, window_count(name, "x", width, taps.x(), stride.x(), dilation.x(), pad_stride.round()));
    shape.set(axes.y, window_count(name, "y", height, taps.y(), stride.y(), dilation.y(), pad_stride.round()));
    return shape;
}

} // namespace arm_compute::windows
