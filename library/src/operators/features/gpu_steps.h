#pragma once

#include "gpu/kernel.h"
#include "operators/features/candidates.h"
#include "runtime/plan_steps.h"

// What the family's GPU plans are put together from.
namespace arm_compute::features {

/// A plan in the making: its launches in order, and the scratch tensors that pass between them.
class GpuSteps : public PlanSteps {
public:
    using PlanSteps::PlanSteps;

    gpu::Kernel kernel(const char* name, std::initializer_list<std::string_view> files) const {
        return {backend(), name, files};
    }
    /// An image whose rows are whole, aligned groups of four, in a frame of zeros that no kernel may overwrite.
    ITensor& framed_image(size_t width, size_t height, DataType type);

    void launch(gpu::Kernel kernel, size_t invocations) { add(gpu::plan_launch(std::move(kernel), invocations)); }
    void launch_groups(gpu::Kernel kernel, size_t groups);
};

/// Binds an image as bordered.kernel expects it.
gpu::Kernel& bind_source(gpu::Kernel& kernel, const BorderedImage& image);
gpu::Kernel& bind_area(gpu::Kernel& kernel, const Area& area);

/// The places in a framed image of scores that belong in a list: those above the threshold, and if asked only maxima.
struct Picks {
    const ITensor* scores;
    Area area;
    float threshold;
    bool suppress;
    Size2D spacing{1, 1}; ///< In pixels, from one score to the next.
};

/// These list the picks in raster order, without the host waiting.
void list_fast_corners(GpuSteps& steps, const Picks& picks, IKeyPointArray& corners);
void list_windows(GpuSteps& steps, const Picks& picks, IDetectionWindowArray& windows, const DetectionWindow& pattern,
                  bool append);
/// Waits for the picks, of which there are at most `most`, and hands them to the host.
void deliver_candidates(GpuSteps& steps, const Picks& picks, size_t most, CandidateSink sink);

} // namespace arm_compute::features
