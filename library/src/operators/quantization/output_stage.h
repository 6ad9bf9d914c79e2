#pragma once

#include <cstdint>

namespace arm_compute {

/// Both kinds of GEMMLowp output stage, as the kernels take them.
struct OutputStage {
    bool fixed_point;
    int32_t bias_mask; ///< 0 if there is no bias; the input then stands in for it.
    int32_t before, multiplier, left_shift, right_shift;
    int32_t low, high, after; ///< The bounds apply before `after` is added, so that adding it cannot overflow.
};

} // namespace arm_compute
