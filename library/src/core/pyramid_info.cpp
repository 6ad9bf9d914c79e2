#include "arm_compute/core/PyramidInfo.h"

#include "core/require.h"

#include <cmath>

namespace arm_compute {
namespace {

constexpr size_t max_levels = 256;

size_t level_side(size_t side, size_t level, float scale) {
    if (scale != SCALE_PYRAMID_ORB) {
        for (size_t i = 0; i < level; ++i)
            side = std::clamp<size_t>(static_cast<size_t>(static_cast<float>(side + 1) * scale), 1, side);
        return side;
    }
    for (size_t i = 0; i < level / 4; ++i) side = (side + 1) / 2;
    float factor = 1;
    for (size_t i = 0; i < level % 4; ++i) factor *= scale;
    return static_cast<size_t>(std::ceil(static_cast<float>(side) * factor));
}

} // namespace

PyramidInfo::PyramidInfo(size_t num_levels, float scale, const TensorShape& shape, Format format)
    : num_levels_(num_levels), scale_(scale), shape_(shape), format_(format) {
    require(num_levels >= 1 && num_levels <= max_levels, "PyramidInfo: num_levels is {}, but must be 1 to {}",
            num_levels, max_levels);
    require(scale > 0 && scale <= 1, "PyramidInfo: scale is {}, but must be above 0 and at most 1", scale);
    require(shape.total_size() > 0, "PyramidInfo: the shape is {}, which has no pixels", to_string(shape));
}

TensorShape PyramidInfo::level_shape(size_t level) const {
    require(level < num_levels_, "level_shape: level is {}, but must be below {}", level, num_levels_);
    TensorShape shape = shape_;
    for (size_t d = 0; d < 2; ++d) shape.set(d, level_side(shape_[d], level, scale_));
    return shape;
}

} // namespace arm_compute
