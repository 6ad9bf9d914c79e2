#pragma once

#include "arm_compute/core/ITensor.h"

namespace arm_compute {

/// A batch normalisation's constants, and the two F32 vectors they fold into: y = x * factor + shift.
struct ChannelStatistics {
    const ITensor *mean, *var, *beta, *gamma; ///< The last two may be null.
    float epsilon;
    ITensor *factor, *shift;
};

} // namespace arm_compute
