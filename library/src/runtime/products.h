#pragma once

#include "arm_compute/core/ITensor.h"

// The two jobs of the GEMM drivers, after their operators' checks.
namespace arm_compute {

/// d = activation(alpha * a * b + beta * c); c may be null.
struct MatrixProduct {
    const ITensor *a, *b, *c;
    ITensor* d;
    float alpha, beta;
    ActivationLayerInfo activation;
    bool constant_b; ///< prepare() freezes b.
};

/// Which dimension of a feature map, or of its weights, holds what. Images and filters are dimension 3.
struct ImageAxes {
    explicit ImageAxes(DataLayout layout)
        : x(layout == DataLayout::NHWC ? 1 : 0), y(x + 1), channel(layout == DataLayout::NHWC ? 0 : 2) {}
    size_t x, y, channel;
};

/// bias may be null. Windows that reach past the input read zeros.
struct Convolution {
    const ITensor *input, *weights, *bias;
    ITensor* output;
    Size2D stride, dilation, padding_before;
    size_t groups;
    ActivationLayerInfo activation;

    ImageAxes axes() const { return ImageAxes(input->info()->data_layout()); }
};

} // namespace arm_compute
