#pragma once

#include "core/sizes.h"

// Without a border, a result is valid only where its whole neighbourhood is.
namespace arm_compute {

inline Range defined_range(const TensorInfo& image, size_t dimension, BorderMode border_mode, size_t radius) {
    const ValidRegion valid = image.valid_region();
    const size_t size = image.dimension(dimension);
    const size_t start = std::min(static_cast<size_t>(std::max(valid.start(dimension), 0)), size);
    const size_t end = std::min(static_cast<size_t>(std::max(valid.end(dimension), 0)), size);
    const bool undefined = border_mode == BorderMode::UNDEFINED;
    const size_t first = std::min(start + (undefined || start > 0 ? radius : 0), size);
    return {first, std::max(first, end - std::min(end, undefined || end < size ? radius : 0))};
}

inline ValidRegion filtered_region(const TensorInfo& image, const std::array<size_t, 2>& radii,
                                   BorderMode border_mode) {
    ValidRegion valid = image.valid_region();
    for (size_t d = 0; d < 2; ++d) {
        const Range range = defined_range(image, d, border_mode, radii[d]);
        valid.anchor.set(d, static_cast<int>(range.begin));
        valid.shape.set(d, range.size());
    }
    return valid;
}

} // namespace arm_compute
