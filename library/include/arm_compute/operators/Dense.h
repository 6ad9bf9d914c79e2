#pragma once

#include "arm_compute/runtime/Operator.h"

// Floats are F32 or F16, and are summed in F32. A quantised layer has an input and an output of QASYMM8 or of
// QASYMM8_SIGNED, weights of either or of QSYMM8_PER_CHANNEL, and S32 biases in units of the two scales' product.
// Weights are read at each run until prepare(). If that marks them as unused, they may be freed.
namespace arm_compute::op {

/// d = alpha * a * b + beta * c in floats, with a [K, M, batches], b [N, K] or [N, K, batches], and d [N, M, batches].
/// c is null, [N], [N, M] or shaped as d. It may be d itself, and is not read when beta is 0.
class GEMM : public Operator {
public:
    void configure(const ITensor* a, const ITensor* b, const ITensor* c, ITensor* d, float alpha, float beta,
                   const GEMMInfo& gemm_info = {});
    static Status validate(const ITensorInfo* a, const ITensorInfo* b, const ITensorInfo* c, const ITensorInfo* d,
                           float alpha, float beta, const GEMMInfo& gemm_info = {});
};

/// The S32 sums of (a + a's offset) * (b + b's offset), modulo 2^32, for 8-bit matrices shaped as GEMM's.
/// Unlike every layer it ADDS the offsets, so pass negated zero points. Scales are ignored. c is null or S32 [N].
class GEMMLowpMatrixMultiplyCore : public Operator {
public:
    void configure(const ITensor* a, const ITensor* b, const ITensor* c, ITensor* output,
                   const GEMMInfo& gemm_info = {});
    static Status validate(const ITensorInfo* a, const ITensorInfo* b, const ITensorInfo* c, const ITensorInfo* output,
                           const GEMMInfo& gemm_info = {});
};

/// output [outputs, N] from weights [K, outputs] and an input that is [K, N], or N feature maps of K elements each.
/// Those are flattened in the order of fc_info.weights_trained_layout, whatever their own layout.
class FullyConnectedLayer : public Operator {
public:
    void configure(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                   const FullyConnectedLayerInfo& fc_info = {});
    static Status validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                           const ITensorInfo* output, const FullyConnectedLayerInfo& fc_info = {});
};

} // namespace arm_compute::op
