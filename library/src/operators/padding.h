#pragma once

#include "arm_compute/core/TensorInfo.h"

namespace arm_compute {

/// A view reports its parent's padding, but away from the parent's edges its neighbours are the parent's elements.
inline PaddingSize adjacent_padding(const TensorInfo& info) {
    PaddingSize padding = info.padding();
    if (padding.empty()) return padding;
    const Strides& strides = info.strides_in_bytes();
    const auto trim = [&](size_t d, unsigned& before, unsigned& after) {
        const size_t start = info.offset_first_element_in_bytes() % strides[d + 1] / strides[d];
        if (start != before) before = 0;
        if ((start + info.dimension(d) + after) * strides[d] != strides[d + 1]) after = 0;
    };
    trim(0, padding.left, padding.right);
    trim(1, padding.top, padding.bottom);
    return padding;
}

} // namespace arm_compute
