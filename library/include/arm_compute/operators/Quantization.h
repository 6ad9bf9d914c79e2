#pragma once

#include "arm_compute/runtime/Operator.h"

namespace arm_compute::op {

/// output = round(input / scale) + offset, with ties to even, saturated, by the output's own scale and offset.
/// From F16, F32 or a quantised type to QASYMM8, QASYMM8_SIGNED, QS8 or QS16.
///
/// From F32 to U8, or to an output without a type, it is the range form: min(255, trunc(256 (input - min) / (max -
/// min))), where min and max are those of each three-dimensional item, or 0 and 1 if they are equal.
class QuantizationLayer : public Operator {
public:
    void configure(const ITensor* input, ITensor* output);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output);
};

/// output = scale * (input - offset), from any quantised type to F16 or, by default, F32.
/// QSYMM8_PER_CHANNEL has a scale for each channel: dimension 2 in NCHW, and 0 in NHWC.
///
/// With min_max, F32 [2, batches...] as from MinMaxLayer, it is the range form: min + input (max - min) / 255, from U8
/// to F32.
class DequantizationLayer : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const ITensor* min_max = nullptr);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const ITensorInfo* min_max = nullptr);
};

/// Scales S32 sums down to QASYMM8 or QASYMM8_SIGNED, as one of the two functions below does.
class GEMMLowpOutputStage : public Operator {
public:
    void configure(const ITensor* input, const ITensor* bias, ITensor* output, const GEMMLowpOutputStageInfo& info);
    static Status validate(const ITensorInfo* input, const ITensorInfo* bias, const ITensorInfo* output,
                           const GEMMLowpOutputStageInfo& info);
};

/// output = ((input + bias + offset) * multiplier) >> shift, in 32 bits that wrap, then held to [min, max] unless those
/// are equal, and saturated to QASYMM8. The bias is optional, with an element for each column.
class GEMMLowpQuantizeDownInt32ToUint8Scale : public Operator {
public:
    void configure(const ITensor* input, const ITensor* bias, ITensor* output, int offset, int multiplier, int shift,
                   int min = 0, int max = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* bias, const ITensorInfo* output, int min = 0,
                           int max = 0);
};

/// t = ((input + bias) * multiplier + 2^30) >> 31 in 64 bits, and output = t / 2^shift + offset, with ties away from
/// zero; then bounded as above. A negative shift instead multiplies input + bias by 2^-shift.
class GEMMLowpQuantizeDownInt32ToUint8ScaleByFixedPoint : public Operator {
public:
    void configure(const ITensor* input, const ITensor* bias, ITensor* output, int multiplier, int shift, int offset,
                   int min = 0, int max = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* bias, const ITensorInfo* output, int min = 0,
                           int max = 0);
};

} // namespace arm_compute::op
