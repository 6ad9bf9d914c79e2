#pragma once

#include "reference/expected.h"

// Formats are named as in Format, and a plane's shape counts bytes.
namespace arm_compute::reference {

/// The channels of an image, by their letters, at any pixel. Chroma is repeated over the pixels that share it.
using Picture = std::function<Expected(char channel, size_t x, size_t y)>;

struct PlaneLayout {
    std::string bytes;    ///< The channel of each byte, in a group that repeats.
    size_t width, height; ///< The pixels that the group covers.
};

std::vector<PlaneLayout> layout_of(const std::string& format);
/// A plane that holds one channel of `format` alone.
PlaneLayout layout_of(const std::string& format, char channel);

/// Reads planes. It converts between RGB and YUV, and gives 255 for alpha, where they lack the channel asked for.
Picture picture_of(const std::vector<PlaneLayout>& layouts, const std::vector<const Array*>& planes);
/// A plane whose every byte is the truncated mean of the pixels that it covers.
Oracle plane_of(const Picture& picture, const PlaneLayout& layout);

} // namespace arm_compute::reference
