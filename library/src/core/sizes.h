#pragma once

#include "arm_compute/core/TensorInfo.h"

namespace arm_compute {

/// No tensor or scratch buffer is larger, so sums of sizes and offsets cannot wrap.
inline constexpr size_t max_bytes = size_t{1} << 48;

constexpr size_t divide_up(size_t value, size_t divisor) {
    return (value + divisor - 1) / divisor;
}
constexpr size_t round_up(size_t value, size_t multiple) {
    return divide_up(value, multiple) * multiple;
}

/// a * b, or LimitExceeded past max_bytes.
size_t checked_product(size_t a, size_t b);

/// Part `index` of `total` items cut into `parts` nearly equal ranges.
struct Range {
    size_t begin, end;
    size_t size() const { return end - begin; }
};
constexpr Range share(size_t total, size_t parts, size_t index) {
    return parts == 1 ? Range{0, total} : Range{total * index / parts, total * (index + 1) / parts};
}

/// In scalars, each channel counting as one.
inline size_t stride_of(const TensorInfo& info, size_t dimension) {
    return info.strides_in_bytes()[dimension] / data_size_from_type(info.data_type());
}
/// The same, but 0 along a dimension of size 1, which then repeats.
inline size_t broadcast_stride_of(const TensorInfo& info, size_t dimension) {
    return info.dimension(dimension) == 1 ? 0 : stride_of(info, dimension);
}

} // namespace arm_compute
