#pragma once

#include "arm_compute/core/FeatureTypes.h"
#include "arm_compute/core/PixelTypes.h"
#include "reference/plane.h"

namespace arm_compute::reference {

struct HogModel {
    Size2D cell;          ///< In pixels.
    Size2D block, stride; ///< In cells.
    Size2D window;        ///< In blocks.
    size_t bins;
    HOGNormType norm;
    double clip;
    PhaseType phase;

    size_t channels() const { return block.area() * bins; }
    Size2D blocks_in(const TensorShape& image) const;
    Size2D window_pixels() const;
};

/// Right minus left, and below minus above.
Coordinates2D central_differences(const Array& image, int x, int y, Surround surround);

/// A row for each row of blocks, with their channels interleaved.
Plane<Expected> hog_descriptor(const Array& image, const HogModel& model, Surround surround);

/// How many windows a detector tries among `blocks`, `step` blocks apart.
Size2D hog_positions(Size2D blocks, const HogModel& model, Size2D step);

/// `step` is in blocks, and the findings are in pixels.
std::vector<Finding> hog_detections(const Plane<Expected>& descriptor, const Array& weights, const HogModel& model,
                                    Size2D step, double threshold);

} // namespace arm_compute::reference
