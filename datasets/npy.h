#pragma once

#include "reference/array.h"

#include <filesystem>

namespace arm_compute::test {

/// The contents of a NumPy .npy file, version 1. Dimension 0 becomes the last axis.
std::string to_npy(const reference::Array& array);

/// A .npy file of version 1 to 3, in C or Fortran order and either byte order. The last axis becomes dimension 0.
/// Doubles are rounded to F32, 64-bit integers must fit S32, and booleans become U8. Throws UsageError with the cause.
reference::Array read_npy(std::istream& file);
reference::Array read_npy(const std::filesystem::path& path);

} // namespace arm_compute::test
