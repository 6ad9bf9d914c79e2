#pragma once

#include "runtime/plan.h"

// The detection operators' work, after their checks.
namespace arm_compute::detection {

struct BoxTransform {
    static constexpr const char* name = "BoundingBoxTransform";

    const ITensor *boxes, *deltas;
    ITensor* predicted;
    std::array<float, 4> inverse_weights;
    float inverse_scale, clip;
    float end_offset;     ///< Taken off x2 and y2.
    float last_x, last_y; ///< What coordinates are clamped to, before final_scale.
    float final_scale;
};

/// A list is one class of one image. Its best box is picked, the others are weighed down by their overlap with that,
/// and so on; ties go to the lower class, and then to the lower row.
struct Suppression {
    static constexpr const char* name = "BoxWithNonMaximaSuppressionLimit";

    const ITensor *scores, *boxes, *splits;
    ITensor *scores_out, *boxes_out, *classes_out, *splits_out, *keeps, *keeps_size;
    BoxNMSLimitInfo info;

    size_t classes() const { return scores->info()->dimension(0); }
    size_t first_class() const { return classes() == 1 ? 0 : 1; }
    size_t rows() const { return scores->info()->dimension(1); }
    size_t images() const { return splits ? splits->info()->dimension(0) : 1; }
    size_t room() const { return scores_out->info()->dimension(0); }
    /// For each image.
    size_t limit() const {
        return info.detections_per_im() > 0
                   ? std::min(static_cast<size_t>(info.detections_per_im()), rows() * classes())
                   : rows() * classes();
    }
};

PlanPtr plan_on_cpu(const BoxTransform& job);
PlanPtr plan_on_gpu(const BoxTransform& job);
PlanPtr plan_on_cpu(const Suppression& job);
PlanPtr plan_on_gpu(const Suppression& job);

} // namespace arm_compute::detection
