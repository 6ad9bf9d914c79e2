#pragma once

#include "arm_compute/graph/Graph.h"

#include <filesystem>

namespace arm_compute::graph {

/// Values for the extents that a model's inputs leave symbolic. One that contradicts a fixed extent is an error.
struct OnnxOptions {
    size_t batch_size = 0; ///< 0: the model's own, or else 1.
    Size2D image_size{};   ///< 0x0: the model's own.
};

/// Reads an ONNX model of opset 9 or later. Every tensor keeps its order in memory, so shapes are reversed:
/// (N, C, H, W) becomes [W, H, C, N]. Nodes keep their names.
///
/// External weights must lie in the model's own folder, and are read when an Executor needs them.
/// Throws an Error that names the file and its damage, or lists every node that cannot be imported.
Graph import_onnx(const std::filesystem::path& file, const OnnxOptions& options = {});

} // namespace arm_compute::graph
