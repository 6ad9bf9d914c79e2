#pragma once

#include "arm_compute/core/IArray.h"
#include "arm_compute/runtime/Operator.h"

// Layers that work on windows of feature maps: [W, H, C, N] as NCHW, or [C, W, H, N] as NHWC.
namespace arm_compute::op {

/// The maximum, mean or root mean square of each window, in F32, F16, QASYMM8, QASYMM8_SIGNED, QS8 or QS16.
/// MAX ignores padding and keeps NaN. AVG and L2 divide by the part of the window that lies in the padded input, or
/// with exclude_padding in the input. No window lies wholly in padding: CEIL drops such a last one, and each pad must
/// be smaller than the window. The output may have a quantisation of its own.
class PoolingLayer : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const PoolingLayerInfo& pool_info);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const PoolingLayerInfo& pool_info);
};

/// Correlates each channel with filters of its own: output channel o reads input channel o / depth_multiplier.
/// weights are [kw, kh, C * M], or [C * M, kw, kh] as NHWC; biases is null or [C * M]. Padding is real zeros.
/// All tensors are F32 or all F16; or input and output are QASYMM8 or QASYMM8_SIGNED, weights either of those or
/// QSYMM8_PER_CHANNEL, and biases S32.
class DepthwiseConvolutionLayer : public Operator {
public:
    void configure(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                   const PadStrideInfo& conv_info, unsigned depth_multiplier = 1,
                   const ActivationLayerInfo& act_info = {}, const Size2D& dilation = {1, 1});
    static Status validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                           const ITensorInfo* output, const PadStrideInfo& conv_info, unsigned depth_multiplier = 1,
                           const ActivationLayerInfo& act_info = {}, const Size2D& dilation = {1, 1});
};

/// DepthwiseConvolutionLayer for 3x3 weights only.
class DepthwiseConvolutionLayer3x3 : public Operator {
public:
    void configure(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                   const PadStrideInfo& conv_info, unsigned depth_multiplier = 1,
                   const ActivationLayerInfo& act_info = {}, const Size2D& dilation = {1, 1});
    static Status validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                           const ITensorInfo* output, const PadStrideInfo& conv_info, unsigned depth_multiplier = 1,
                           const ActivationLayerInfo& act_info = {}, const Size2D& dilation = {1, 1});
};

/// x / (kappa + scale_coeff * the sum of the squares around x) ^ beta, in F32, F16, QS8 or QS16. The window is an odd
/// number of channels (CROSS_MAP), of columns (IN_MAP_1D), or of both columns and rows (IN_MAP_2D). At an edge it holds
/// fewer elements, but scale_coeff stays the same.
class NormalizationLayer : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const NormalizationLayerInfo& norm_info);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output,
                           const NormalizationLayerInfo& norm_info);
};

/// A convolution with other weights at each of the P output positions, counted row by row, in F32 or F16.
/// weights are [kw, kh, Cin, Cout, P], or [Cin, kw, kh, Cout, P] as NHWC; biases is null or [Cout, P].
class LocallyConnectedLayer : public Operator {
public:
    void configure(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                   const PadStrideInfo& conv_info);
    static Status validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                           const ITensorInfo* output, const PadStrideInfo& conv_info);
};

/// Cuts each of R regions into bins and takes their maxima, in F32 or F16. The output has an image for each region.
/// A region starts at round(x1 * scale) and is w = max(round((x2 - x1) * scale), 1) wide. Bin i of n runs from
/// floor(i * w / n) up to floor((i + 1) * w / n), clipped to the input. An empty bin gives 0, and so do all bins of a
/// region whose image does not exist.
class ROIPoolingLayer : public Operator {
public:
    /// rois is U16 [5, R]: image, x1, y1, x2, y2.
    void configure(const ITensor* input, const ITensor* rois, ITensor* output, const ROIPoolingLayerInfo& pool_info);
    /// R is the array's num_values() at this call. The regions themselves are read at each run.
    void configure(const ITensor* input, const IROIArray* rois, ITensor* output, const ROIPoolingLayerInfo& pool_info);
    static Status validate(const ITensorInfo* input, const ITensorInfo* rois, const ITensorInfo* output,
                           const ROIPoolingLayerInfo& pool_info);
};

} // namespace arm_compute::op
