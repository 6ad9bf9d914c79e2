#pragma once

#include "arm_compute/core/ITensor.h"

// The two jobs of the GEMM drivers, after their operators' checks. Their tensors are all F32, all F16, or quantised:
// an input and an output of QASYMM8 or QASYMM8_SIGNED, weights of either or of QSYMM8_PER_CHANNEL, and an S32 bias.
// Floats are summed in F32. Integers are summed exactly, less their offsets and with the bias; the sum is then scaled
// to its real value in F32, and activated and quantised from there.
namespace arm_compute {

/// d = activation(alpha * a * b + beta * c); c may be null.
/// When quantised, alpha and beta are 1 and c is [N]. If d is S32, it gets the sums themselves, modulo 2^32; scales
/// are then ignored, and offsets may be any integers.
struct MatrixProduct {
    const ITensor *a, *b, *c;
    ITensor* d;
    float alpha, beta;
    ActivationLayerInfo activation;
    bool constant_b;           ///< prepare() freezes b.
    bool transposed_b = false; ///< b is [K, N], not [N, K].
    bool fast_math = false;    ///< F32 operands may be rounded to BF16.
};

/// Which dimension of a feature map, or of its weights, holds what. Images and filters are dimension 3.
struct ImageAxes {
    explicit ImageAxes(DataLayout layout)
        : x(layout == DataLayout::NHWC ? 1 : 0), y(x + 1), channel(layout == DataLayout::NHWC ? 0 : 2) {}
    size_t x, y, channel;
};

/// output = activation(input * weights + bias + residual). Windows that reach past the input read real zeros.
/// bias and residual may be null. The residual has the output's shape and type, and may be the output itself.
/// prepare() freezes the weights, but not the bias.
struct Convolution {
    const ITensor *input, *weights, *bias, *residual;
    ITensor* output;
    Size2D stride, dilation, padding_before;
    size_t groups;
    ActivationLayerInfo activation;
    bool fast_math = false; ///< F32 operands may be rounded to BF16.

    ImageAxes axes() const { return ImageAxes(input->info()->data_layout()); }
};

} // namespace arm_compute
