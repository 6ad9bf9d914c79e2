#pragma once

#include "graph/editor.h"

// All but the first two are described with `Pass`.
namespace arm_compute::graph {

/// Merges permutations, makes reshapes of those that move nothing, and folds constants but for their Dequantize.
void simplify(GraphEditor& graph);
/// The same, and Dequantize too.
void simplify_fully(GraphEditor& graph);

void fuse_quantization(GraphEditor& graph);
void fold_batch_normalization(GraphEditor& graph);
void fuse_residuals(GraphEditor& graph);
void fuse_activations(GraphEditor& graph);
void choose_layouts(GraphEditor& graph);
void concatenate_in_place(GraphEditor& graph);
void work_in_place(GraphEditor& graph);

} // namespace arm_compute::graph
