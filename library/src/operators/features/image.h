#pragma once

#include "arm_compute/core/IArray.h"
#include "core/sizes.h"
#include "runtime/plan.h"

// The image and the lists that every feature operator takes.
namespace arm_compute::features {

struct Area {
    Range x, y;
};

/// A U8 image, and what lies around it. Any border mode but CONSTANT replicates the edge.
struct BorderedImage {
    const ITensor* tensor;
    BorderMode border_mode;
    uint8_t border_value;
    size_t strip_width = SIZE_MAX; ///< If less than the tensor's, a CPU pipeline takes that many columns for the image.

    size_t width() const { return std::min(tensor->info()->dimension(0), strip_width); }
    size_t height() const { return tensor->info()->dimension(1); }
    bool has_constant_border() const { return border_mode == BorderMode::CONSTANT; }
    /// Whether row y is all border_value.
    bool is_constant_row(ptrdiff_t y) const { return has_constant_border() && static_cast<size_t>(y) >= height(); }
    ptrdiff_t nearest_row(ptrdiff_t y) const {
        return std::clamp<ptrdiff_t>(y, 0, static_cast<ptrdiff_t>(height()) - 1);
    }
    /// The pixels whose neighbourhood of `radius` holds only defined values.
    Area defined_area(size_t radius) const;
};

const TensorInfo& checked_image(const TensorInfo* input, BorderMode border_mode);
void check_border_mode(BorderMode border_mode);
/// An output of the image's size that is valid where a neighbourhood of `radius` is defined.
TensorInfo image_output(const TensorInfo& image, DataType type, BorderMode border_mode, size_t radius);

inline ITensor* storage_of(const ArrayBase* list) {
    return list ? list->storage() : nullptr;
}
void check_list(const char* name, const ArrayBase* list);

/// Each job declares its own plan_on_cpu() and plan_on_gpu().
template <class Job>
PlanPtr plan_on(Backend backend, const Job& job) {
    return backend == Backend::NEON ? plan_on_cpu(job) : plan_on_gpu(job);
}

} // namespace arm_compute::features
