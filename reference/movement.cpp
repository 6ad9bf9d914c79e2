#include "reference/movement.h"

namespace arm_compute::reference {
namespace {

/// Coordinates left of 0 have wrapped around, and are outside too.
bool holds(const Array& array, const Index& index) {
    for (size_t d = 0; d < MAX_DIMS; ++d)
        if (index[d] >= array.shape()[d]) return false;
    return true;
}

/// Each element is the one of `input` that move(index) leaves its index at, or 0 outside.
template <class Move>
Oracle taken_from(const Array& input, const Move& move) {
    return [&input, move](Index index) {
        move(index);
        return Expected{holds(input, index) ? input.at(index) : 0};
    };
}

} // namespace

Oracle reshape(const Array& input, const TensorShape& shape) {
    return [&input, shape](const Index& index) {
        size_t position = 0;
        for (size_t d = MAX_DIMS; d-- > 0;) position = position * shape[d] + index[d];
        return Expected{input[position]};
    };
}

Oracle permute(const Array& input, const PermutationVector& perm) {
    return taken_from(input, [perm](Index& i) {
        const Index output = i;
        for (size_t d = 0; d < perm.num_dimensions(); ++d) i[perm[d]] = output[d];
    });
}

Oracle concatenate(const std::vector<const Array*>& inputs, size_t axis, const Storage& output) {
    Index largest{};
    for (const Array* input : inputs)
        for (size_t d = 0; d < MAX_DIMS; ++d) largest[d] = std::max(largest[d], input->shape()[d]);
    return [=](Index i) {
        auto part = inputs.begin();
        for (; i[axis] >= (*part)->shape()[axis]; ++part) i[axis] -= (*part)->shape()[axis];
        const Array& input = **part;
        for (size_t d = 0; d < MAX_DIMS; ++d) i[d] -= d == axis ? 0 : (largest[d] - input.shape()[d]) / 2;
        if (!holds(input, i)) return Expected{static_cast<double>(output.quantization.uniform().offset)};
        return input.quantization() == output.quantization ? Expected{input.at(i)} : stored_in(output, {input.real(i)});
    };
}

Oracle channel_shuffle(const Array& input, DataLayout layout, size_t groups) {
    const size_t axis = layout == DataLayout::NHWC ? 0 : 2, per_group = input.shape()[axis] / groups;
    return taken_from(input, [=](Index& i) { i[axis] = i[axis] % groups * per_group + i[axis] / groups; });
}

Oracle convert_fully_connected_weights(const Array& input, const TensorShape& shape, DataLayout trained) {
    return taken_from(input, [=](Index& i) {
        const Index at = index_in(shape, i[1]);
        i[1] = trained == DataLayout::NCHW ? at[1] + shape[1] * (at[2] + shape[2] * at[0])
                                           : at[2] + shape[2] * (at[0] + shape[0] * at[1]);
    });
}

Oracle im2col(const Array& input, const Size2D& kernel, const ConvolutionGeometry& geometry, size_t across) {
    return [&input, kernel, g = geometry, across](const Index& i) {
        const size_t depth = input.shape()[g.channel_axis()] / g.groups;
        if (i[0] == kernel.area() * depth) return Expected{1};
        const Index extents = g.place(kernel.width, kernel.height, depth, 1),
                    tap = index_in({extents[0], extents[1], extents[2]}, i[0]);
        const PadStrideInfo& ps = g.pad_stride;
        const Index source =
            g.place(i[1] % across * ps.stride().first + tap[g.x_axis()] * g.dilation.width - ps.pad_left(),
                    i[1] / across * ps.stride().second + tap[g.y_axis()] * g.dilation.height - ps.pad_top(),
                    i[2] * depth + tap[g.channel_axis()], i[3]);
        return Expected{holds(input, source) ? input.at(source) : input.quantization().uniform().offset};
    };
}

Oracle col2im(const Array& input, size_t width) {
    // One of dimensions 2 and 3 holds the batches, and the other has size 1.
    return [&input, width](const Index& i) { return Expected{input.at({i[2], i[1] * width + i[0], i[3], i[3]})}; };
}

Oracle interleave_4x4(const Array& input) {
    return taken_from(input, [](Index& i) { std::tie(i[0], i[1]) = std::pair(i[0] / 4, 4 * i[1] + i[0] % 4); });
}

Oracle transpose_1xw(const Array& input) {
    const size_t v = 16 / format_of(input.type()).bytes;
    return taken_from(input, [v](Index& i) { std::tie(i[0], i[1]) = std::pair(v * i[1] + i[0] % v, i[0] / v); });
}

Oracle tensor_shift(const Array& frame, size_t width) {
    const bool has_room = frame.shape()[0] > width;
    return taken_from(frame, [=](Index& i) { i[0] -= has_room && i[0] >= 1 && i[0] <= width ? 1 : 0; });
}

} // namespace arm_compute::reference
