#pragma once

#include "reference/array.h"

#include <filesystem>

namespace arm_compute::test {

inline constexpr size_t max_image_pixels = size_t{1} << 28;

/// A PNG, JPEG, PPM or PGM file in grey, as U8. Throws UsageError, naming the file and the cause.
reference::Array read_grey_image(const std::filesystem::path& path);

/// PPM and PGM, as text or binary and of any depth. stb_image misreads all but whole 8-bit binary ones.
reference::Array read_netpbm(std::istream& file);

} // namespace arm_compute::test
