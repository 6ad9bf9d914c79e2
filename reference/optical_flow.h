#pragma once

#include "arm_compute/core/FeatureTypes.h"
#include "reference/plane.h"

namespace arm_compute::reference {

struct FlowSettings {
    float pyramid_scale;
    Termination termination;
    double epsilon;
    size_t iterations;
    int window;
    Surround surround;
};

/// Where a point may end up, before rounding, and with which statuses.
struct Destination {
    Expected x, y;
    bool may_be_found, may_be_lost;
};

/// Lucas-Kanade iterates, so its error is bounded by experiment: each point is also tracked with every step pushed by
/// more than F32 could, and the bound is twice the largest effect. Where that ever passes half a pixel, the iteration
/// is chaotic and the result undefined.
Destination track_point(std::span<const Plane<uint8_t>> old_levels, std::span<const Plane<uint8_t>> new_levels,
                        const KeyPoint& point, const KeyPoint& estimate, const FlowSettings& settings);

} // namespace arm_compute::reference
