#pragma once

#include "reference/expected.h"

#include <optional>

namespace arm_compute::reference {

Oracle bounding_box_transform(const Array& boxes, const Array& deltas, const BoundingBoxTransformInfo& info);

struct Detection {
    size_t image, label, row;
    Expected score;
};

/// What BoxWithNonMaximaSuppressionLimit keeps, in its order. The boxes' areas must be exact in F32.
/// There is no answer if it depends on a comparison that rounding could turn.
std::optional<std::vector<Detection>> suppress_boxes(const Array& scores, const Array& boxes, const Array* splits,
                                                     const BoxNMSLimitInfo& info);

} // namespace arm_compute::reference
