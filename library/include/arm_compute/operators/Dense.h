#pragma once

#include "arm_compute/runtime/Operator.h"

namespace arm_compute::op {

/// d = alpha * a * b + beta * c in F32, with a [K, M, batches], b [N, K] or [N, K, batches], and d [N, M, batches].
/// c is null, [N], [N, M] or shaped as d. It may be d itself, and is not read when beta is 0.
class GEMM : public Operator {
public:
    void configure(const ITensor* a, const ITensor* b, const ITensor* c, ITensor* d, float alpha, float beta,
                   const GEMMInfo& gemm_info = {});
    static Status validate(const ITensorInfo* a, const ITensorInfo* b, const ITensorInfo* c, const ITensorInfo* d,
                           float alpha, float beta, const GEMMInfo& gemm_info = {});
};

/// Correlation (no flip) in F32, with zeros for padding. biases is null or [Cout].
/// NCHW: input [W, H, Cin, N], weights [kw, kh, Cin / groups, Cout].
/// NHWC: input [Cin, W, H, N], weights [Cin / groups, kw, kh, Cout].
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
};

} // namespace arm_compute::op
