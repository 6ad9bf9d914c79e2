#pragma once

#include "operators/features/candidates.h"

// The checked arguments of the edge, corner and tracking operators, which each back end turns into a plan.
namespace arm_compute::features {

struct Canny {
    BorderedImage image;
    ITensor* output;
    int upper, lower, gradient_size;
    bool euclidean;

    Area area() const { return image.defined_area(gradient_size / 2 + 1); }
};

/// A pixel's score is the most by which a whole arc differs from it: one more than a corner's strength.
struct Fast {
    static constexpr size_t radius = 3;
    BorderedImage image;
    IKeyPointArray* corners;
    int threshold;
    bool suppress;

    Area area() const { return image.defined_area(radius + suppress); }
};

struct Harris {
    BorderedImage image;
    IKeyPointArray* corners;
    float threshold, min_distance, sensitivity;
    int gradient_size, block_size;

    Area area() const { return image.defined_area(gradient_size / 2 + block_size / 2 + 1); }
    /// The gradients' scale to the fourth power, applied once to the strength.
    float scale() const;
    /// Takes the maxima, and writes the corners.
    CandidateSink sink() const;
};

struct Flow {
    static constexpr size_t max_window = 51, max_steps = 1000;
    static constexpr float sum_scale = 0x1p-20F, least_determinant = 1e-7F, oscillation = 0.01F;
    /// Scharr's kernel is 32 times the derivative.
    static constexpr float scharr_gain = 32;

    struct Level {
        BorderedImage old_image, new_image;
        float scale;                    ///< From level 0 to this one.
        float left, top, right, bottom; ///< Where a window's centre may be; the last two are exclusive.
    };

    std::vector<Level> levels;
    const IKeyPointArray *old_points, *estimates; ///< The estimates are null unless used.
    IKeyPointArray* new_points;
    float pyramid_scale;
    float epsilon; ///< Negative where only the number of steps counts.
    float least_eigenvalue;
    size_t steps, radius;
};

PlanPtr plan_on_cpu(const Canny& canny);
PlanPtr plan_on_cpu(const Fast& fast);
PlanPtr plan_on_cpu(const Harris& harris);
PlanPtr plan_on_cpu(const Flow& flow);

PlanPtr plan_on_gpu(const Canny& canny);
PlanPtr plan_on_gpu(const Fast& fast);
PlanPtr plan_on_gpu(const Harris& harris);
PlanPtr plan_on_gpu(const Flow& flow);

} // namespace arm_compute::features
