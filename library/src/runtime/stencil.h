#pragma once

#include "arm_compute/core/ITensor.h"

#include <array>

namespace arm_compute {

/// The tensors of a filter over a neighbourhood of up to 9x9. Any border mode but CONSTANT replicates the edge.
/// The input is U8, or F32 with a neighbourhood of 3x3 and a constant border of 0.
struct Stencil {
    static constexpr size_t max_radius = 4, max_outputs = 2;

    const char* name;
    const ITensor* input;
    std::array<ITensor*, max_outputs> outputs; ///< Of one type. A null one is not computed.
    size_t radius;                             ///< Rows above and below.
    BorderMode border_mode;
    uint8_t border_value;
};

} // namespace arm_compute
