#pragma once

#include "arm_compute/core/LayerInfo.h"

#include <cstdint>

namespace arm_compute {

struct Coordinates2D {
    int32_t x, y;

    bool operator==(const Coordinates2D&) const = default;
};

struct KeyPoint {
    int32_t x = 0, y = 0;
    float strength = 0, scale = 0, orientation = 0;
    int32_t tracking_status = 0; ///< 1 from a corner detector, 0 once OpticalFlow has lost the point.
    float error = 0;

    bool operator==(const KeyPoint&) const = default;
};

/// A box in pixels, from its top left corner.
struct DetectionWindow {
    uint16_t x = 0, y = 0, width = 0, height = 0;
    uint16_t idx_class = 0;
    float score = 0;

    bool operator==(const DetectionWindow&) const = default;
};

/// When OpticalFlow stops refining a point: at a small enough step, after a number of steps, or at whichever is first.
enum class Termination { TERM_CRITERIA_EPSILON, TERM_CRITERIA_ITERATIONS, TERM_CRITERIA_BOTH };

enum class HOGNormType { L2_NORM = 1, L2HYS_NORM, L1_NORM };

} // namespace arm_compute
