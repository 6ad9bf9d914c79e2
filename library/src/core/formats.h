#pragma once

#include "arm_compute/core/GeometryTypes.h"
#include "arm_compute/core/TensorInfo.h"

#include <vector>

namespace arm_compute {

/// Where the samples of one channel lie: in a row of its plane, at bytes offset, offset + step, and so on.
struct ChannelLayout {
    Channel channel;
    size_t plane, offset, step;
    size_t x_shift = 0, y_shift = 0; ///< 1 where two pixels share a sample.
};

/// In the order R, G, B, A or Y, U, V. Empty unless the format is a colour format or U8, which counts as Y.
std::vector<ChannelLayout> channels_of(Format format);

/// The planes of an image of `shape`. Throws if a subsampled side is odd.
std::vector<TensorInfo> planes_of(const char* name, Format format, const TensorShape& shape);

std::string_view name_of(Format format);

} // namespace arm_compute
