#pragma once

#include "arm_compute/core/PixelTypes.h"
#include "arm_compute/runtime/Operator.h"

namespace arm_compute::op {

/// output = activation(input1 + input2). Size-1 dimensions of either input broadcast; the output may be an input.
/// Types: U8 + U8 to U8; any mix of U8 and S16 to S16; F16; F32; QASYMM8, QASYMM8_SIGNED, QS8 or QS16, each tensor with
/// its own scale and offset. The policy binds only U8 and S16, which take no activation. Quantised results saturate.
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
/// Float and quantised types take any finite scale, and ignore both policies.
class PixelWiseMultiplication : public Operator {
public:
    void configure(const ITensor* input1, const ITensor* input2, ITensor* output, float scale,
                   ConvertPolicy overflow_policy, RoundingPolicy rounding_policy,
                   const ActivationLayerInfo& act_info = {});
    static Status validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output, float scale,
                           ConvertPolicy overflow_policy, RoundingPolicy rounding_policy,
                           const ActivationLayerInfo& act_info = {});
};

/// output = activation(input), in place if output is null. Types: F16, F32, QASYMM8, QASYMM8_SIGNED, QS8, QS16.
/// a and b are real values. The output may have a scale and offset of its own.
class ActivationLayer : public Operator {
public:
    void configure(ITensor* input, ITensor* output, const ActivationLayerInfo& act_info);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const ActivationLayerInfo& act_info);
};

/// Rounds down to a whole number. Types: F16, F32.
class Floor : public Operator {
public:
    void configure(const ITensor* input, ITensor* output);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output);
};

/// output = input * mask / (1 - ratio), for F16 or F32 and 0 <= ratio < 1. Each forward run first draws a new mask, of
/// 0 with probability `ratio` and else 1; a backward run only reads it. A seed gives the same masks on every back end.
class DropoutLayer : public Operator {
public:
    void configure(const ITensor* input, ITensor* mask, ITensor* output, float ratio, bool forward,
                   std::optional<uint32_t> seed = {});
    static Status validate(const ITensorInfo* input, const ITensorInfo* mask, const ITensorInfo* output, float ratio,
                           bool forward);
};

} // namespace arm_compute::op
