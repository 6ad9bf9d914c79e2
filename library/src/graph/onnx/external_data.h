#pragma once

#include "arm_compute/graph/Node.h"

#include <filesystem>

namespace arm_compute::graph::onnx_import {

/// Reads part of a file when called. Both now and then, it throws unless `location` leads to a regular file that is
/// long enough and, with every link followed, lies under `folder`, which must be canonical.
node::Constant::Loader external_data(const std::filesystem::path& folder, const std::string& location, size_t offset,
                                     size_t bytes);

} // namespace arm_compute::graph::onnx_import
