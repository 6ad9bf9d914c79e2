#pragma once

#include "arm_compute/core/FeatureTypes.h"
#include "reference/plane.h"

#include <numbers>

namespace arm_compute::reference {

/// The points on which libraries differ. The defaults are ours.
struct CannyConventions {
    double tan_eighth = std::numbers::sqrt2 - 1;
    bool rounds_magnitude = true;
    bool magnitude_has_border = true; ///< Or else it is 0 outside the image.
    bool first_of_tie_wins = false;   ///< Along rows and columns.
};

/// 255 on edges, and 0 elsewhere.
Plane<uint8_t> canny_edges(const Array& image, int upper, int lower, int gradient_size, int norm, Surround surround,
                           const CannyConventions& conventions = {});

/// In raster order. Of equal neighbours we keep the last, where some libraries keep none.
std::vector<KeyPoint> fast_corners(const Array& image, double threshold, bool suppress, Surround surround,
                                   bool last_of_tie_wins = true);

/// The maxima above the threshold, before any is dropped for its distance to another.
std::vector<Finding> harris_maxima(const Array& image, double threshold, double sensitivity, int gradient_size,
                                   int block_size, Surround surround);

} // namespace arm_compute::reference
