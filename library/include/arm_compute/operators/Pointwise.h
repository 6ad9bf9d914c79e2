#pragma once

#include "arm_compute/core/PixelTypes.h"
#include "arm_compute/runtime/Operator.h"

namespace arm_compute::op {

/// output = activation(input1 + input2). Size-1 dimensions of either input broadcast; the output may be an input.
/// Types: U8 + U8 to U8; any mix of U8 and S16 to S16; F16; F32. The policy binds integers, the activation floats.
class ArithmeticAddition : public Operator {
public:
    void configure(const ITensor* input1, const ITensor* input2, ITensor* output, ConvertPolicy policy,
                   const ActivationLayerInfo& act_info = {});
    static Status validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                           ConvertPolicy policy, const ActivationLayerInfo& act_info = {});
};

/// output = activation(input1 - input2). Shapes, types and the policy are as for ArithmeticAddition.
class ArithmeticSubtraction : public Operator {
public:
    void configure(const ITensor* input1, const ITensor* input2, ITensor* output, ConvertPolicy policy,
                   const ActivationLayerInfo& act_info = {});
    static Status validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                           ConvertPolicy policy, const ActivationLayerInfo& act_info = {});
};

/// output = activation(input1 * input2 * scale). Shapes, types and the policy are as for ArithmeticAddition.
/// Integers take a scale of 1/255, rounded to nearest (there are no ties), or of 1/2^n up to n = 15, rounded TO_ZERO.
/// Floats take any finite scale, and ignore both policies.
class PixelWiseMultiplication : public Operator {
public:
    void configure(const ITensor* input1, const ITensor* input2, ITensor* output, float scale,
                   ConvertPolicy overflow_policy, RoundingPolicy rounding_policy,
                   const ActivationLayerInfo& act_info = {});
    static Status validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output, float scale,
                           ConvertPolicy overflow_policy, RoundingPolicy rounding_policy,
                           const ActivationLayerInfo& act_info = {});
};

/// output = activation(input), in place if output is null. Types: F16, F32.
class ActivationLayer : public Operator {
public:
    void configure(ITensor* input, ITensor* output, const ActivationLayerInfo& act_info);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const ActivationLayerInfo& act_info);
};

} // namespace arm_compute::op
