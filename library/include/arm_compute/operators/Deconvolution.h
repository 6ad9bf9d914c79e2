#pragma once

#include "arm_compute/runtime/Operator.h"

namespace arm_compute::op {

/// Transposed convolution: input(x) * weights(i) is added to output(x * stride + i - pad_left), and likewise in y.
/// The output is (W - 1) * stride + kw - pad_left - pad_right wide. Layouts and types are those of ConvolutionLayer.
/// The inner borders, each less than its stride, add columns at the right and rows at the top.
class DeconvolutionLayer : public Operator {
public:
    void configure(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                   const PadStrideInfo& info, unsigned inner_border_right = 0, unsigned inner_border_top = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                           const ITensorInfo* output, const PadStrideInfo& info, unsigned inner_border_right = 0,
                           unsigned inner_border_top = 0);
};

/// input(x, y) lands at (pad_left + x * stride_x, pad_top + y * stride_y), among real zeros. The output may be of any
/// width and height that hold them all; an empty one becomes (W - 1) * stride + 1 + pad_left + pad_right wide.
/// It takes any type of up to 32 bits.
class DeconvolutionLayerUpsample : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const PadStrideInfo& info);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const PadStrideInfo& info);
};

} // namespace arm_compute::op
