#pragma once

#include "reference/array.h"

namespace arm_compute::test {

/// The contents of a NumPy .npy file, version 1. Dimension 0 becomes the last axis.
std::string to_npy(const reference::Array& array);

} // namespace arm_compute::test
