// Direct convolution: the GEMM's a is the windows, read where they lie, and its vectors run along the filters.
#include "cpu/gemm/gemm.h"
#include "cpu/products.h"

namespace arm_compute::cpu {

PlanPtr plan(const Convolution& convolution) {
    const auto& [input, weights, bias, residual, output, stride, dilation, padding, groups, activation, fast_math] =
        convolution;
    const auto [x, y, channel] = convolution.axes();
    const auto extents = [x = x, y = y](const ITensor* tensor) {
        return Size2D(tensor->info()->dimension(x), tensor->info()->dimension(y));
    };
    const Windows windows{
        axis_of(*input, x), axis_of(*input, y), axis_of(*input, 3), extents(weights), stride, dilation, padding,
        extents(output)};
    const size_t channels = weights->info()->dimension(channel), filters = weights->info()->dimension(3) / groups;
    // Each group takes the next `count` indices of this dimension.
    const auto grouped = [groups = groups](const ITensor* tensor, size_t dimension, size_t count) {
        const size_t step = axis_of(*tensor, dimension).stride;
        return std::pair(IndexMap{{count, step}}, IndexMap{{groups, count * step}});
    };
    const auto pixels_of = [&, x = x, y = y, channel = channel](const ITensor* tensor) -> Matrix {
        if (!tensor) return {};
        const auto [columns, batches] = grouped(tensor, channel, filters);
        return {tensor, {axis_of(*tensor, x), axis_of(*tensor, y), axis_of(*tensor, 3)}, columns, batches};
    };
    const auto [input_channels, input_groups] = grouped(input, channel, channels);
    const auto [weight_filters, weight_groups] = grouped(weights, 3, filters);
    const IndexMap corners{{windows.outputs.width, stride.width * windows.x.stride},
                           {windows.outputs.height, stride.height * windows.y.stride},
                           windows.images};
    const IndexMap taps{{windows.kernel.width, dilation.width * windows.x.stride},
                        {windows.kernel.height, dilation.height * windows.y.stride}};
    // Windows of one pixel inside the input are the rows of a plain matrix, which is quicker to stage.
    const bool plain = windows.kernel.area() == 1 && padding == Size2D() && (channel == 0 || stride.width == 1) &&
                       (windows.outputs.width - 1) * stride.width < windows.x.extent &&
                       (windows.outputs.height - 1) * stride.height < windows.y.extent;
    return plan_gemm("Convolution", {.a = {input, corners, input_channels, input_groups, taps},
                                     .b = {weights,
                                           {axis_of(*weights, channel)},
                                           weight_filters,
                                           weight_groups,
                                           {axis_of(*weights, x), axis_of(*weights, y)}},
                                     .c = pixels_of(output),
                                     .addend = pixels_of(residual),
                                     .bias = {.tensor = bias, .batches = {{groups, filters}}},
                                     .windows = plain ? std::nullopt : std::optional(windows),
                                     .activation = activation,
                                     .constant_b = true,
                                     .fast_math = fast_math});
}

} // namespace arm_compute::cpu
