#pragma once

#include "reference/expected.h"

namespace arm_compute::reference {

Oracle gemm(const Array& a, const Array& b, const Array* c, double alpha, double beta, const ActivationLayerInfo& info);

struct ConvolutionGeometry {
    DataLayout layout;
    PadStrideInfo pad_stride;
    Size2D dilation;
    size_t groups;

    size_t x_axis() const { return layout == DataLayout::NHWC ? 1 : 0; }
    size_t y_axis() const { return x_axis() + 1; }
    size_t channel_axis() const { return layout == DataLayout::NHWC ? 0 : 2; }
    /// Orders x, y, channel and batch as the layout stores them.
    Index place(size_t x, size_t y, size_t channel, size_t batch) const {
        return layout == DataLayout::NHWC ? Index{channel, x, y, batch} : Index{x, y, channel, batch};
    }
};

/// How many windows fit in `padded` elements: 0 if none does, or if the stride or dilation is 0.
size_t window_count(size_t padded, size_t taps, size_t stride, size_t dilation, DimensionRoundingType rounding);

/// With `winograd`, the bounds allow for 3x3 weights being applied to tiles of up to 4x4 outputs.
Oracle convolution(const Array& input, const Array& weights, const Array* biases, const ConvolutionGeometry& geometry,
                   const ActivationLayerInfo& info, bool winograd);

} // namespace arm_compute::reference
