#pragma once

#include "arm_compute/graph/Node.h"

namespace arm_compute::graph {

/// A network as plain data: nodes in an order in which they can run, each after its inputs.
/// It belongs to no back end. A copy is cheap, and shares the constants.
///
/// Each add function infers the node's tensor and returns its ID. If the node is not valid, it throws an Error that
/// names it, and leaves the graph as it was. An empty name becomes the kind and the ID, as in "Pooling_7".
class Graph {
public:
    explicit Graph(std::string name = {}) : name_(std::move(name)) {}

    NodeID add_input(std::string name, const TensorDescriptor& descriptor, ITensorAccessorUPtr accessor = nullptr);
    NodeID add_output(std::string name, NodeID input, ITensorAccessorUPtr accessor = nullptr);

    /// Shares descriptor.bytes() bytes; shared_ptr's aliasing constructor lets them be part of something larger.
    /// They are copied only if they are not aligned for their type.
    NodeID add_constant(std::string name, const TensorDescriptor& descriptor, std::shared_ptr<const void> elements);
    /// The accessor fills a zeroed host tensor, once, when the elements are first needed.
    NodeID add_constant_from(std::string name, const TensorDescriptor& descriptor, ITensorAccessorUPtr accessor);
    /// Calls `load` each time the elements are needed, and keeps nothing: the way to the lowest peak memory.
    NodeID add_lazy_constant(std::string name, const TensorDescriptor& descriptor, node::Constant::Loader load);

    /// Any other node. A quantised result gets `quantization`, or if that is empty its first input's (Softmax: 1/256).
    /// Quantised layers take 8-bit weights, or QSYMM8_PER_CHANNEL ones, and S32 biases.
    NodeID add(std::string name, Operation operation, std::vector<NodeID> inputs,
               const QuantizationInfo& quantization = {});

    const std::string& name() const { return name_; }
    const std::vector<Node>& nodes() const { return nodes_; }
    /// Throws for an ID that is not in the graph.
    const Node& node(NodeID id) const;
    const TensorDescriptor& descriptor(NodeID id) const { return node(id).output; }
    /// The Input and the Output nodes, in the order they were added.
    std::vector<NodeID> inputs() const;
    std::vector<NodeID> outputs() const;

private:
    friend class GraphEditor;

    NodeID append(Node node);

    std::string name_;
    std::vector<Node> nodes_;
};

/// The same nodes under the same IDs, with F16 for every F32 tensor: inputs, outputs and constants too.
Graph to_f16(Graph graph);

} // namespace arm_compute::graph
