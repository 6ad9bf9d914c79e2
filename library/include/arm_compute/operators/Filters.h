#pragma once

#include "arm_compute/runtime/Operator.h"

namespace arm_compute::op {

/// Blurs a U8 image with [1 4 6 4 1] both ways, then divides by 256 and truncates.
class Gaussian5x5 : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, BorderMode border_mode, uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, BorderMode border_mode,
                           uint8_t constant_border_value = 0);
};

} // namespace arm_compute::op
