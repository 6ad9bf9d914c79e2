#pragma once

#include "arm_compute/core/PixelTypes.h"
#include "arm_compute/core/ScaleKernelInfo.h"

#include <cstdint>

namespace arm_compute {

struct ThresholdKernelInfo {
    ThresholdKernelInfo() = default;
    ThresholdKernelInfo(uint8_t threshold, uint8_t false_value, uint8_t true_value, ThresholdType type, uint8_t upper)
        : threshold(threshold), false_value(false_value), true_value(true_value), type(type), upper(upper) {}

    uint8_t threshold = 0, false_value = 0, true_value = 0;
    ThresholdType type = ThresholdType::BINARY;
    uint8_t upper = 0; ///< Only RANGE reads it.
};

} // namespace arm_compute
