#pragma once

#include "arm_compute/core/ITensor.h"

namespace arm_compute {

/// A filter over a square neighbourhood of a U8 image. Any border mode but CONSTANT replicates the edge.
struct Stencil {
    const ITensor* input;
    ITensor* output;
    BorderMode border_mode;
    uint8_t border_value;
};

} // namespace arm_compute
