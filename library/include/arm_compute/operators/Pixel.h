#pragma once

#include "arm_compute/core/ILut.h"
#include "arm_compute/core/KernelDescriptors.h"
#include "arm_compute/runtime/Operator.h"

// Image operators that compute each pixel from that pixel alone. All tensors of one have the same shape, of any rank,
// and the output may be an input of its type.
namespace arm_compute::op {

/// output = |input1 - input2|, saturated. Types: U8 and U8 to U8; any mix of U8 and S16 to S16.
class AbsoluteDifference : public Operator {
public:
    void configure(const ITensor* input1, const ITensor* input2, ITensor* output);
    static Status validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output);
};

/// accum += input, saturated. The input is U8, and accum S16.
class Accumulate : public Operator {
public:
    void configure(const ITensor* input, ITensor* accum);
    static Status validate(const ITensorInfo* input, const ITensorInfo* accum);
};

/// accum += input^2 >> shift, saturated. The input is U8, accum S16, and the shift at most 15.
class AccumulateSquared : public Operator {
public:
    void configure(const ITensor* input, uint32_t shift, ITensor* accum);
    static Status validate(const ITensorInfo* input, uint32_t shift, const ITensorInfo* accum);
};

/// accum = (1 - alpha) * accum + alpha * input, truncated, for U8 and an alpha from 0 to 1.
/// A result less than 1/128 under a whole number may count as that number.
class AccumulateWeighted : public Operator {
public:
    void configure(const ITensor* input, float alpha, ITensor* accum);
    static Status validate(const ITensorInfo* input, float alpha, const ITensorInfo* accum);
};

/// output = input1 & input2, for U8.
class BitwiseAnd : public Operator {
public:
    void configure(const ITensor* input1, const ITensor* input2, ITensor* output);
    static Status validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output);
};

/// output = input1 | input2, for U8.
class BitwiseOr : public Operator {
public:
    void configure(const ITensor* input1, const ITensor* input2, ITensor* output);
    static Status validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output);
};

/// output = input1 ^ input2, for U8.
class BitwiseXor : public Operator {
public:
    void configure(const ITensor* input1, const ITensor* input2, ITensor* output);
    static Status validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output);
};

/// output = ~input, for U8.
class BitwiseNot : public Operator {
public:
    void configure(const ITensor* input, ITensor* output);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output);
};

/// Converts to the output's type, which must be set: U8 to U16, S16 or S32; U16 to U8 or U32; S16 to U8 or S32.
/// Widening shifts left. Narrowing shifts right, rounding down, and then follows the policy. The shift is at most 7.
/// F16, F32, QS8 and QS16 convert to one another by value, with a shift of 0. They round to nearest, and fixed point
/// saturates under either policy.
class DepthConvertLayer : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, ConvertPolicy policy, uint32_t shift = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, ConvertPolicy policy,
                           uint32_t shift = 0);
};

/// true_value where input > threshold (BINARY) or threshold <= input <= upper (RANGE), and false_value elsewhere. U8.
class Threshold : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const ThresholdKernelInfo& info);
    void configure(const ITensor* input, ITensor* output, uint8_t threshold, uint8_t false_value = 0,
                   uint8_t true_value = 0, ThresholdType type = ThresholdType::BINARY, uint8_t upper = 0) {
        configure(input, output, ThresholdKernelInfo(threshold, false_value, true_value, type, upper));
    }
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const ThresholdKernelInfo& info);
};

/// output = lut[input + lut->index_offset()], all U8 or all S16. An index outside the table takes the nearest entry.
/// Each run reads the table afresh.
class TableLookup : public Operator {
public:
    void configure(const ITensor* input, const ILut* lut, ITensor* output);
    static Status validate(const ITensorInfo* input, const ILut* lut, const ITensorInfo* output);
};

/// The length of the gradient (input1, input2), rounded to nearest and saturated. All are S16.
class Magnitude : public Operator {
public:
    void configure(const ITensor* input1, const ITensor* input2, ITensor* output,
                   MagnitudeType mag_type = MagnitudeType::L2NORM);
    static Status validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                           MagnitudeType mag_type = MagnitudeType::L2NORM);
};

/// atan2(input2, input1), from S16 to U8, rounded to nearest. SIGNED: 256ths of a turn, modulo 256. UNSIGNED: degrees,
/// with 180 added to a negative angle. The angle is within 0.017 degrees before it is rounded.
class Phase : public Operator {
public:
    void configure(const ITensor* input1, const ITensor* input2, ITensor* output,
                   PhaseType phase_type = PhaseType::SIGNED);
    static Status validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                           PhaseType phase_type = PhaseType::SIGNED);
};

} // namespace arm_compute::op
