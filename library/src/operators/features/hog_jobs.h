#pragma once

#include "arm_compute/core/HOGInfo.h"
#include "operators/features/candidates.h"

#include <optional>

// The checked arguments of the steps of HOG, which each back end turns into a plan.
namespace arm_compute::features {

struct HogGradient {
    BorderedImage image;
    ITensor *magnitude, *phase;
    PhaseType phase_type;
};

struct HogDescriptor {
    static constexpr float floor_per_channel = 0.1F, floor_after_clipping = 0.001F;
    BorderedImage image;
    ITensor* output;
    HOGInfo hog;

    Size2D blocks() const { return {output->info()->dimension(0), output->info()->dimension(1)}; }
    /// Those that some block covers or skips.
    Size2D cells() const;
    /// The phase that the bins span.
    size_t period() const { return hog.phase_type() == PhaseType::SIGNED ? 255 : 180; }
};

struct HogDetection {
    const ITensor *descriptor, *weights;
    HOGInfo hog;
    IDetectionWindowArray* windows;
    Size2D stride; ///< In pixels.
    float threshold;
    size_t idx_class;
    bool append;
    std::optional<float> min_distance{}; ///< If set, the windows are sorted and thinned.

    Size2D window_blocks() const { return hog.num_block_positions_per_image(hog.detection_window_size()); }
    Size2D stride_in_blocks() const {
        return {stride.width / hog.block_stride().width, stride.height / hog.block_stride().height};
    }
    /// How many windows are tried across and down; either may be 0.
    Size2D positions() const;
    /// What all its windows have in common.
    DetectionWindow pattern() const;
    /// Takes the windows that pass, at their pixel positions, and writes the list.
    CandidateSink sink() const;
};

PlanPtr plan_on_cpu(const HogGradient& gradient);
PlanPtr plan_on_cpu(const HogDescriptor& descriptor);
PlanPtr plan_on_cpu(const HogDetection& detection);

PlanPtr plan_on_gpu(const HogGradient& gradient);
PlanPtr plan_on_gpu(const HogDescriptor& descriptor);
PlanPtr plan_on_gpu(const HogDetection& detection);

} // namespace arm_compute::features
