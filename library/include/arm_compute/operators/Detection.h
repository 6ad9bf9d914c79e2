#pragma once

#include "arm_compute/runtime/Operator.h"

// A box is x1, y1, x2, y2, and includes both ends: its width is x2 - x1 + 1. All tensors but keeps_size are F32, or all
// are F16.
namespace arm_compute::op {

/// Moves and resizes boxes [4, N] by deltas [4 * classes, N], into pred_boxes of that shape, which may be deltas.
/// Boxes are divided by the scale, and deltas (dx, dy, dw, dh) by the weights. The centre moves by dx times the width,
/// which then grows by exp(min(dw, clip)). Results are clamped to the image.
class BoundingBoxTransform : public Operator {
public:
    void configure(const ITensor* boxes, ITensor* pred_boxes, const ITensor* deltas,
                   const BoundingBoxTransformInfo& info);
    static Status validate(const ITensorInfo* boxes, const ITensorInfo* pred_boxes, const ITensorInfo* deltas,
                           const BoundingBoxTransformInfo& info);
};

/// Suppresses overlapping boxes within each class, and keeps each image's best over all classes. Class 0 is background,
/// unless it is the only one. scores_in is [classes, N], boxes_in [4 * classes, N], and batch_splits_in, if given,
/// holds the number of rows of each image.
///
/// Results go by image, class and falling score into scores_out, classes and keeps (their rows), all [room], and
/// boxes_out [4, room]. Zeros follow them, and those past `room` are dropped. batch_splits_out [images] and keeps_size
/// (U32, [classes * images]) count them all.
class BoxWithNonMaximaSuppressionLimit : public Operator {
public:
    void configure(const ITensor* scores_in, const ITensor* boxes_in, const ITensor* batch_splits_in,
                   ITensor* scores_out, ITensor* boxes_out, ITensor* classes, ITensor* batch_splits_out = nullptr,
                   ITensor* keeps = nullptr, ITensor* keeps_size = nullptr, const BoxNMSLimitInfo& info = {});
    static Status validate(const ITensorInfo* scores_in, const ITensorInfo* boxes_in,
                           const ITensorInfo* batch_splits_in, const ITensorInfo* scores_out,
                           const ITensorInfo* boxes_out, const ITensorInfo* classes,
                           const ITensorInfo* batch_splits_out = nullptr, const ITensorInfo* keeps = nullptr,
                           const ITensorInfo* keeps_size = nullptr, const BoxNMSLimitInfo& info = {});
};

} // namespace arm_compute::op
