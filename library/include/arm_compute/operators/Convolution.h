#pragma once

#include "arm_compute/runtime/Operator.h"

namespace arm_compute {
enum class ConvolutionMethod { GEMM, WINOGRAD };
}

namespace arm_compute::op {

/// Correlation (no flip) in F32, with zeros for padding. biases is null or [Cout].
/// NCHW: input [W, H, Cin, N], weights [kw, kh, Cin / groups, Cout].
/// NHWC: input [Cin, W, H, N], weights [Cin / groups, kw, kh, Cout].
/// It runs as one of the two functions below. Winograd is considered from 16 channels and 16 filters up.
class ConvolutionLayer : public Operator {
public:
    void configure(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                   const PadStrideInfo& conv_info, const WeightsInfo& weights_info = {},
                   const Size2D& dilation = {1, 1}, const ActivationLayerInfo& act_info = {},
                   bool enable_fast_math = false, unsigned num_groups = 1);
    static Status validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                           const ITensorInfo* output, const PadStrideInfo& conv_info,
                           const WeightsInfo& weights_info = {}, const Size2D& dilation = {1, 1},
                           const ActivationLayerInfo& act_info = {}, bool enable_fast_math = false,
                           unsigned num_groups = 1);
    /// What configure() picked.
    ConvolutionMethod method() const;

private:
    std::shared_ptr<ConvolutionMethod> method_; ///< Shared with the planner, which outlives a move.
};

/// Sums each window's products, so an input affects only the outputs whose windows hold it.
class GEMMConvolutionLayer : public Operator {
public:
    void configure(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                   const PadStrideInfo& conv_info, const WeightsInfo& weights_info = {},
                   const Size2D& dilation = {1, 1}, const ActivationLayerInfo& act_info = {}, unsigned num_groups = 1);
    static Status validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                           const ITensorInfo* output, const PadStrideInfo& conv_info,
                           const WeightsInfo& weights_info = {}, const Size2D& dilation = {1, 1},
                           const ActivationLayerInfo& act_info = {}, unsigned num_groups = 1);
};

/// For 3x3 weights at stride 1, with up to a quarter of the multiplications. Tiles of up to 4x4 outputs are computed
/// together, so a NaN, an infinity or the rounding error of a huge input reaches its whole tile.
class WinogradConvolutionLayer : public Operator {
public:
    void configure(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                   const PadStrideInfo& conv_info, const ActivationLayerInfo& act_info = {},
                   bool enable_fast_math = false);
    static Status validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                           const ITensorInfo* output, const PadStrideInfo& conv_info,
                           const ActivationLayerInfo& act_info = {}, bool enable_fast_math = false);
};

} // namespace arm_compute::op
