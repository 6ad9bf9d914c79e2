#include "cpu/patches.h"

#include "cpu/parallel.h"
#include "runtime/host_memory.h"
#include "runtime/plan.h"

namespace arm_compute::cpu {

Patches::Patches(const Convolution& convolution) : convolution_(convolution), axes_(convolution.axes()) {
    const TensorInfo &input = *convolution.input->info(), &weights = *convolution.weights->info(),
                     &output = *convolution.output->info();
    const auto [x, y, channel] = axes_;
    const Size2D stride = convolution.stride, dilation = convolution.dilation;
    for (size_t d = 0; d < 4; ++d) {
        extents_[d] = input.dimension(d);
        strides_[d] = stride_of(input, d);
    }
    const size_t width = (output.dimension(x) - 1) * stride.width + (weights.dimension(x) - 1) * dilation.width + 1;
    const size_t height = (output.dimension(y) - 1) * stride.height + (weights.dimension(y) - 1) * dilation.height + 1;
    // NCHW vectors run along x, so a stride there is undone too: the copy holds one row of outputs per filter column.
    const bool gathers = x == 0 && stride.width > 1;
    size_t tap_x = dilation.width * strides_[x], step_x = stride.width * strides_[x];
    if (gathers || convolution.padding_before != Size2D() || width > extents_[x] || height > extents_[y]) {
        phases_ = gathers ? weights.dimension(x) : 1;
        extents_[x] = gathers ? output.dimension(x) * phases_ : width;
        extents_[y] = height;
        size_t size = 1;
        for (size_t d = 0; d < 4; ++d) strides_[d] = std::exchange(size, checked_product(size, extents_[d]));
        copy_ = allocate_scratch<float>(size);
        tap_x = gathers ? output.dimension(x) : dilation.width * strides_[x];
        step_x = gathers ? 1 : stride.width * strides_[x];
    }

    std::array<IndexMap::Axis, 3> taps;
    taps[x] = {weights.dimension(x), tap_x};
    taps[y] = {weights.dimension(y), dilation.height * strides_[y]};
    taps[channel] = {weights.dimension(channel), strides_[channel]};
    const IndexMap::Axis along_x{output.dimension(x), step_x},
        along_y{output.dimension(y), stride.height * strides_[y]};
    const IndexMap::Axis images{extents_[3], strides_[3]},
        groups{convolution.groups, weights.dimension(channel) * strides_[channel]};
    const IndexMap columns{taps[0], taps[1], taps[2]};
    layout_ = channel == 0 ? MatrixLayout{{along_x, along_y, images}, columns, {groups}}
                           : MatrixLayout{{along_x, along_y}, columns, {groups, images}};
}

void Patches::copy_row(const float* from, float* to) const {
    const TensorInfo& input = *convolution_.input->info();
    const size_t left = convolution_.padding_before.width, width = input.dimension(axes_.x),
                 stride = convolution_.stride.width;
    if (axes_.x == 0 && stride > 1) {
        const size_t outputs = extents_[0] / phases_;
        for (size_t phase = 0; phase < phases_; ++phase, to += outputs) {
            const size_t shift = phase * convolution_.dilation.width;
            if (shift >= left + width) break;
            const size_t begin = shift < left ? divide_up(left - shift, stride) : 0;
            const size_t end = std::min(outputs, divide_up(left + width - shift, stride));
            // The constant lets the compiler vectorise the usual stride.
            if (stride == 2)
                for (size_t i = begin; i < end; ++i) to[i] = from[i * 2 + shift - left];
            else
                for (size_t i = begin; i < end; ++i) to[i] = from[i * stride + shift - left];
        }
        return;
    }
    if (left >= extents_[axes_.x]) return;
    const size_t pixels = std::min(width, extents_[axes_.x] - left), pixel = strides_[axes_.x];
    const size_t source_pixel = stride_of(input, axes_.x);
    to += left * pixel;
    if (source_pixel == pixel)
        std::copy_n(from, pixels * pixel, to);
    else
        for (size_t i = 0; i < pixels; ++i) std::copy_n(from + i * source_pixel, pixel, to + i * pixel);
}

const float* Patches::read() {
    const float* const data = first_element<float>(*convolution_.input);
    if (!copy_) return data;
    const TensorInfo& input = *convolution_.input->info();
    const size_t top = convolution_.padding_before.height, y = axes_.y;
    const size_t rows = std::min(input.dimension(y), extents_[y] - std::min(top, extents_[y]));
    const size_t planes = axes_.x == 0 ? extents_[2] : 1; // Per image.
    const IndexMap source{
        {rows, stride_of(input, y)}, {planes, stride_of(input, 2)}, {extents_[3], stride_of(input, 3)}};
    const IndexMap target{{rows, strides_[y]}, {planes, strides_[2]}, {extents_[3], strides_[3]}};
    if (rows == 0) return copy_.get();
    const size_t threads = threads_for(nanoseconds_to_move(2 * source.size() * strides_[y] * sizeof(float)));
    parallel_for("PadInput", threads, threads, [&](size_t task, size_t) {
        const Range range = share(source.size(), threads, task);
        auto from = source.from(range.begin), to = target.from(range.begin);
        for (size_t i = 0; i < range.size(); ++i)
            copy_row(data + from.next(), copy_.get() + top * strides_[y] + to.next());
    });
    return copy_.get();
}

} // namespace arm_compute::cpu
