#pragma once

#include "arm_compute/runtime/Operator.h"

namespace arm_compute {
/// DEPTHWISE is for as many groups as channels.
enum class ConvolutionMethod { GEMM, WINOGRAD, DIRECT, DEPTHWISE };
std::string_view to_string(ConvolutionMethod method);
} // namespace arm_compute

// Correlation (no flip), with real zeros for padding. Types are as in Dense.h. biases is null or [Cout].
// NCHW: input [W, H, Cin, N], weights [kw, kh, Cin / groups, Cout].
// NHWC: input [Cin, W, H, N], weights [Cin / groups, kw, kh, Cout].
namespace arm_compute::op {

/// What the convolutions share.
class AnyConvolution : public arm_compute::Operator {
public:
    /// What configure() picked.
    ConvolutionMethod method() const;

protected:
    /// Without a method, the back end's cost model picks one.
    void bind_convolution(const char* name, std::optional<ConvolutionMethod> method, const ITensor* input,
                          const ITensor* weights, const ITensor* biases, const ITensor* residual, ITensor* output,
                          const Conv2dInfo& info, const WeightsInfo& weights_info = {});

private:
    std::shared_ptr<ConvolutionMethod> method_; ///< Shared with the planner, which outlives a move.
};

/// Runs by the method that is expected to be fastest. Winograd is considered from 16 channels and 16 filters up.
/// With enable_fast_math, F32 inputs and weights may be rounded to BF16.
class ConvolutionLayer : public AnyConvolution {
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
};

/// ConvolutionLayer that adds `residual` before the activation. That is null, or has the output's shape and type and
/// its own quantisation; it may be the output itself.
class ResidualConvolutionLayer : public AnyConvolution {
public:
    void configure(const ITensor* input, const ITensor* weights, const ITensor* biases, const ITensor* residual,
                   ITensor* output, const Conv2dInfo& info);
    static Status validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                           const ITensorInfo* residual, const ITensorInfo* output, const Conv2dInfo& info);
};

/// Sums each window's products, so an input affects only the outputs whose windows hold it.
/// On the CPU, F32 in NCHW packs the windows as a matrix, block by block; all else runs as DirectConvolutionLayer.
class GEMMConvolutionLayer : public AnyConvolution {
public:
    void configure(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                   const PadStrideInfo& conv_info, const WeightsInfo& weights_info = {},
                   const Size2D& dilation = {1, 1}, const ActivationLayerInfo& act_info = {}, unsigned num_groups = 1);
    static Status validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                           const ITensorInfo* output, const PadStrideInfo& conv_info,
                           const WeightsInfo& weights_info = {}, const Size2D& dilation = {1, 1},
                           const ActivationLayerInfo& act_info = {}, unsigned num_groups = 1);
};

/// The same sums, with each window read where it lies and the filters along the vectors.
class DirectConvolutionLayer : public AnyConvolution {
public:
    void configure(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                   const PadStrideInfo& conv_info, const ActivationLayerInfo& act_info = {});
    static Status validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                           const ITensorInfo* output, const PadStrideInfo& conv_info,
                           const ActivationLayerInfo& act_info = {});
};

/// For floats at stride 1, with down to a quarter of the multiplications. Tiles of up to 4x4 outputs are computed
/// together, so a NaN, an infinity or the rounding error of a huge input reaches its whole tile.
/// Weights other than 3x3, and on the CPU 5x5, have no transform and run as DirectConvolutionLayer.
class WinogradConvolutionLayer : public AnyConvolution {
public:
    void configure(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                   const PadStrideInfo& conv_info, const ActivationLayerInfo& act_info = {},
                   bool enable_fast_math = false);
    static Status validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                           const ITensorInfo* output, const PadStrideInfo& conv_info,
                           const ActivationLayerInfo& act_info = {}, bool enable_fast_math = false);
};

} // namespace arm_compute::op
