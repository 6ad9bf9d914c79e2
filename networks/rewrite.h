#pragma once

#include "arm_compute/graph/Graph.h"

namespace arm_compute::networks {

/// Adds `node` to `graph` as it is, but without an accessor.
graph::NodeID copy_node(graph::Graph& graph, const graph::Node& node);

/// A new graph, to which add(graph, node's old ID, node) adds what stands for each node and returns its ID.
/// The node's inputs are already those of the new graph.
graph::Graph rewritten(const graph::Graph& original,
                       const std::function<graph::NodeID(graph::Graph&, graph::NodeID, graph::Node)>& add);

/// An F32 graph in 8 bits, with F32 inputs and outputs and a float softmax. Batch normalisation is folded, weights get
/// a scale for each channel, and every other tensor the range it has in one run on the CPU, on the inputs that `fill`
/// gives.
graph::Graph quantized(graph::Graph graph, const std::function<void(ITensor&)>& fill);

} // namespace arm_compute::networks
