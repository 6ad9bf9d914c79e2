// Between feature maps and the matrices of a convolution by GEMM.
#include "arm_compute/operators/Movement.h"

#include "core/sizes.h"
#include "operators/movement/family.h"
#include "runtime/plan_steps.h"
#include "runtime/products.h"

namespace arm_compute::op {
namespace {

using namespace movement;
using enum DataType;

struct Windows {
    Size2D kernel;
    PadStrideInfo pad_stride;
    bool has_bias;
    Size2D dilation;
    size_t groups;

    Size2D padded(const TensorInfo& input) const {
        const ImageAxes axes(input.data_layout());
        return {input.dimension(axes.x) + pad_stride.pad_left() + pad_stride.pad_right(),
                input.dimension(axes.y) + pad_stride.pad_top() + pad_stride.pad_bottom()};
    }
    Size2D count(const TensorInfo& input) const {
        const auto [width, height] = padded(input);
        const auto [stride_x, stride_y] = pad_stride.stride();
        return {window_count("kernel_dims", "x", width, kernel.width, stride_x, dilation.width, pad_stride.round()),
                window_count("kernel_dims", "y", height, kernel.height, stride_y, dilation.height, pad_stride.round())};
    }
};

TensorInfo im2col_output(const TensorInfo* input, const TensorInfo* output, const Windows& windows) {
    const TensorInfo& in = checked_input("input", input, {F16, F32, QASYMM8, QASYMM8_SIGNED}, 4);
    check_quantization("input", in);
    require(!windows.has_bias || is_data_type_float(in.data_type()), "has_bias needs F16 or F32, but input is {}",
            to_string(in.data_type()));
    require(windows.kernel.width > 0 && windows.kernel.height > 0, "kernel_dims has a side of 0");
    const size_t channels = in.dimension(ImageAxes(in.data_layout()).channel), groups = windows.groups;
    require(groups > 0 && channels % groups == 0, "num_groups is {}, but must divide the {} channels of input", groups,
            channels);
    const Size2D count = windows.count(in);
    const size_t taps = checked_product(windows.kernel.width, windows.kernel.height);
    TensorShape shape(checked_product(taps, channels / groups) + size_t{windows.has_bias},
                      checked_product(count.width, count.height), groups, in.dimension(3));
    if (groups == 1 && output && output->num_dimensions() == 3) shape.collapse(2, 2);
    return moved_output(in, output, shape);
}

/// The input itself, or a copy of it with real zeros wherever a window leaves it.
const ITensor* padded_input(PlanSteps& steps, const ITensor* input, const Windows& windows) {
    const TensorInfo& in = *input->info();
    const ImageAxes axes(in.data_layout());
    const PadStrideInfo& ps = windows.pad_stride;
    const Size2D count = windows.count(in);
    const auto extent = [](size_t before, size_t size, size_t steps, size_t stride, size_t taps, size_t dilation) {
        return std::max(before + size, (steps - 1) * stride + (taps - 1) * dilation + 1);
    };
    TensorShape shape = in.tensor_shape();
    shape.set(axes.x, extent(ps.pad_left(), shape[axes.x], count.width, ps.stride().first, windows.kernel.width,
                             windows.dilation.width));
    shape.set(axes.y, extent(ps.pad_top(), shape[axes.y], count.height, ps.stride().second, windows.kernel.height,
                             windows.dilation.height));
    if (shape == in.tensor_shape()) return input;
    ITensor& padded = steps.scratch(dense_like(in, shape, in.data_type()));
    const Strides& strides = padded.info()->strides_in_bytes();
    steps.add(plan_copies("Im2Col", {real_zeros(padded)}));
    steps.add(plan_copies("Im2Col", {{input, &padded, with_dimensions({}, in, *padded.info()), 0,
                                      ps.pad_left() * strides[axes.x] + ps.pad_top() * strides[axes.y]}}));
    return &padded;
}

PlanPtr plan_im2col(const ITensor& input, ITensor& output, const Windows& windows) {
    PlanSteps steps(output.backend());
    const ITensor& source = *padded_input(steps, &input, windows);
    const TensorInfo &in = *input.info(), &out = *output.info();
    const Strides &from = source.info()->strides_in_bytes(), &to = out.strides_in_bytes();
    const ImageAxes image(in.data_layout());
    const size_t depth = in.dimension(image.channel) / windows.groups;

    Axes axes(3);
    axes[image.x] = {windows.kernel.width, from[image.x] * windows.dilation.width};
    axes[image.y] = {windows.kernel.height, from[image.y] * windows.dilation.height};
    axes[image.channel] = {depth, from[image.channel]};
    size_t row_bytes = in.element_size();
    for (Axis& axis : axes) axis.to = std::exchange(row_bytes, row_bytes * axis.extent);
    const Size2D count = windows.count(in);
    axes.insert(axes.end(), {{count.width, from[image.x] * windows.pad_stride.stride().first, to[1]},
                             {count.height, from[image.y] * windows.pad_stride.stride().second, to[1] * count.width},
                             {windows.groups, from[image.channel] * depth, to[2]},
                             {in.dimension(3), from[3], to[out.num_dimensions() == 4 ? 3 : 2]}});
    const Axes bias = with_dimensions({{size_t{windows.has_bias}}}, out, out, 1);
    const uint32_t ones = in.data_type() == F16 ? 0x3C003C00 : 0x3F800000;
    steps.add(plan_copies(
        "Im2Col", {{&source, &output, axes}, {.to = &output, .axes = bias, .to_offset = row_bytes, .pattern = ones}}));
    return steps.finish();
}

size_t batch_dimension(const TensorInfo& columns) {
    return columns.num_dimensions() == 4 ? 3 : 2;
}

TensorInfo col2im_output(const TensorInfo* input, const TensorInfo* output, const Size2D& size) {
    const TensorShape& shape = any_input("input", input, 4).tensor_shape();
    require(shape[2] == 1 || shape[3] == 1, "input is {}, but only one of dimensions 2 and 3 may hold batches",
            to_string(shape));
    require(checked_product(size.width, size.height) == shape[1], "convolved_dims is {}x{}, but input has {} rows",
            size.width, size.height, shape[1]);
    return moved_output(*input, output, {size.width, size.height, shape[0], shape[batch_dimension(*input)]})
        .set_data_layout(DataLayout::NCHW);
}

} // namespace

Status Im2Col::validate(const ITensorInfo* input, const ITensorInfo* output, const Size2D& kernel_dims,
                        const PadStrideInfo& conv_info, bool has_bias, const Size2D& dilation, unsigned num_groups) {
    return status_of("Im2Col",
                     [&] { im2col_output(input, output, {kernel_dims, conv_info, has_bias, dilation, num_groups}); });
}

void Im2Col::configure(const ITensor* input, ITensor* output, const Size2D& kernel_dims, const PadStrideInfo& conv_info,
                       bool has_bias, const Size2D& dilation, unsigned num_groups) {
    const Windows windows{kernel_dims, conv_info, has_bias, dilation, num_groups};
    bind("Im2Col", {{"input", input}, {"output", output, Output}}, [=](Backend) {
        complete_output(*output, im2col_output(input->info(), output->info(), windows));
        return plan_im2col(*input, *output, windows);
    });
}

Status Col2Im::validate(const ITensorInfo* input, const ITensorInfo* output, const Size2D& convolved_dims) {
    return status_of("Col2Im", [&] { col2im_output(input, output, convolved_dims); });
}

void Col2Im::configure(const ITensor* input, ITensor* output, const Size2D& convolved_dims) {
    bind("Col2Im", {{"input", input}, {"output", output, Output}}, [=](Backend) {
        const TensorInfo &in = *input->info(), &out = *output->info();
        complete_moved_output(*output, col2im_output(&in, &out, convolved_dims));
        const Strides& from = in.strides_in_bytes();
        const std::array strides{from[1], from[1] * convolved_dims.width, from[0], from[batch_dimension(in)]};
        Axes axes = with_dimensions({}, out, out);
        for (size_t d = 0; d < strides.size(); ++d) axes[d].from = strides[d];
        return plan_copies("Col2Im", {{input, output, axes}});
    });
}

} // namespace arm_compute::op
