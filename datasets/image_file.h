#pragma once

#include "reference/array.h"

#include <filesystem>

namespace arm_compute::test {

inline constexpr size_t max_image_pixels = size_t{1} << 28;

/// A PNG, JPEG, PPM or PGM file as U8, in grey (1 channel) or RGB (3, interleaved in dimension 0).
/// Throws UsageError, naming the file and the cause.
reference::Array read_image(const std::filesystem::path& path, size_t channels);
inline reference::Array read_grey_image(const std::filesystem::path& path) {
    return read_image(path, 1);
}

/// The largest central part of an image that has the proportions of `size`, scaled to it.
reference::Array fit_image(const reference::Array& image, size_t channels, Size2D size);

/// PPM and PGM, as text or binary and of any depth. stb_image misreads all but whole 8-bit binary ones.
reference::Array read_netpbm(std::istream& file, size_t channels = 1);

} // namespace arm_compute::test
