#pragma once

#include "arm_compute/core/GeometryTypes.h"
#include "arm_compute/core/Types.h"

namespace arm_compute {

/// The number of levels, the size of the first, and the scale from each to the next.
class PyramidInfo {
public:
    PyramidInfo() = default;
    PyramidInfo(size_t num_levels, float scale, const TensorShape& shape, Format format);
    PyramidInfo(size_t num_levels, float scale, size_t width, size_t height, Format format)
        : PyramidInfo(num_levels, scale, TensorShape(width, height), format) {}

    void init(size_t num_levels, float scale, const TensorShape& shape, Format format) {
        *this = {num_levels, scale, shape, format};
    }
    void init(size_t num_levels, float scale, size_t width, size_t height, Format format) {
        *this = {num_levels, scale, width, height, format};
    }

    size_t num_levels() const { return num_levels_; }
    float scale() const { return scale_; }
    size_t width() const { return shape_[0]; }
    size_t height() const { return shape_[1]; }
    const TensorShape& tensor_shape() const { return shape_; }
    Format format() const { return format_; }

    /// A side of n is followed by one of trunc((n + 1) * scale). With SCALE_PYRAMID_ORB every fourth level is half the
    /// one four before, and those between are ceil(n * scale^i) of that one.
    TensorShape level_shape(size_t level) const;

private:
    size_t num_levels_ = 0;
    float scale_ = 0;
    TensorShape shape_;
    Format format_ = Format::UNKNOWN;
};

} // namespace arm_compute
