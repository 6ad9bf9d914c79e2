#pragma once

#include "reference/expected.h"

namespace arm_compute::reference {

/// What becomes of a layer's sums, and how an implementation may have come by them.
struct DenseOptions {
    Storage output{};
    ActivationLayerInfo activation{};
    bool fast_math = false; ///< The operands may have been rounded to BF16.
    bool winograd = false;  ///< 3x3 or 5x5 weights may have been applied to tiles of up to 4x4 outputs.
};

Oracle gemm(const Array& a, const Array& b, const Array* c, double alpha, double beta, const DenseOptions& options);

/// The sums of (a + its offset) * (b + its offset), plus c, modulo 2^32.
Oracle gemm_lowp(const Array& a, const Array& b, const Array* c);

/// `layout` is the input's. The activation and fast math are those of `info`.
Oracle fully_connected(const Array& input, DataLayout layout, const Array& weights, const Array* biases,
                       const FullyConnectedLayerInfo& info, const Storage& output);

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

/// Whether ConvolutionLayer may choose Winograd for weights of this shape and type.
bool may_use_winograd(const TensorShape& weights, DataType type, const ConvolutionGeometry& geometry, bool fast_math);

Oracle convolution(const Array& input, const Array& weights, const Array* biases, const Array* residual,
                   const ConvolutionGeometry& geometry, const DenseOptions& options);

} // namespace arm_compute::reference
