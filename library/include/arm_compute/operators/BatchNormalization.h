#pragma once

#include "arm_compute/runtime/Operator.h"

// Operators with constants for each channel: dimension 2 in NCHW, and 0 in NHWC. Those are vectors of the input's type.
namespace arm_compute::op {

/// output = activation(gamma * (input - mean) / sqrt(var + epsilon) + beta), in place if output is null.
/// beta comes before gamma; they are 0 and 1 if null. prepare() freezes all four. Types: F16, F32, QS8, QS16.
class BatchNormalizationLayer : public Operator {
public:
    void configure(ITensor* input, ITensor* output, const ITensor* mean, const ITensor* var,
                   const ITensor* beta = nullptr, const ITensor* gamma = nullptr, float epsilon = 0.001F,
                   const ActivationLayerInfo& act_info = {});
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const ITensorInfo* mean,
                           const ITensorInfo* var, const ITensorInfo* beta = nullptr,
                           const ITensorInfo* gamma = nullptr, float epsilon = 0.001F,
                           const ActivationLayerInfo& act_info = {});
};

/// output = (input - mean) / std. Types: F16, F32.
class NormalizePlanarYUVLayer : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const ITensor* mean, const ITensor* std);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const ITensorInfo* mean,
                           const ITensorInfo* std);
};

} // namespace arm_compute::op
