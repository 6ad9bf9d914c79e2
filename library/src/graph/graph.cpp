#include "arm_compute/graph/Graph.h"

#include "core/named_errors.h"
#include "graph/constants.h"
#include "graph/editor.h"
#include "operators/checks.h"

namespace arm_compute::graph {
namespace {

void check_descriptor(const TensorDescriptor& descriptor) {
    require(descriptor.info().total_size() > 0, "the descriptor is {} of {}, but needs elements and a data type",
            to_string(descriptor.shape), to_string(descriptor.data_type));
}

template <class Kind>
std::vector<NodeID> nodes_of_kind(const std::vector<Node>& nodes) {
    std::vector<NodeID> ids;
    for (NodeID id = 0; id < nodes.size(); ++id)
        if (nodes[id].is<Kind>()) ids.push_back(id);
    return ids;
}

bool becomes_constant(const Graph& graph, NodeID id) {
    while (is_any<node::Reshape, node::Flatten, node::Permute, node::Quantize, node::Dequantize>(graph.node(id)))
        id = graph.node(id).input(0);
    return graph.node(id).is<node::Constant>();
}

Node named(std::string name, Operation operation, size_t id) {
    if (name.empty()) name = fmt::format("{}_{}", kind_of(operation), id);
    return {std::move(name), std::move(operation)};
}

} // namespace

Backend backend_of(Target target) {
    return target == Target::CL ? Backend::CL : target == Target::GC ? Backend::GC : Backend::NEON;
}

Target target_of(Backend backend) {
    return backend == Backend::CL ? Target::CL : backend == Backend::GC ? Target::GC : Target::NEON;
}

std::string_view kind_of(const Operation& operation) {
    // clang-format off
    constexpr std::array kinds{
        "Input", "Output", "Constant", "Convolution", "DepthwiseConvolution", "Deconvolution", "FullyConnected",
        "BatchNormalization", "Activation", "Pooling", "Normalization", "Softmax", "Reshape", "Flatten", "Permute",
        "Concatenate", "Eltwise", "Quantize", "Dequantize", "ChannelShuffle", "Resize", "Reduction"};
    // clang-format on
    static_assert(kinds.size() == std::variant_size_v<Operation>);
    return kinds.at(operation.index());
}

NodeID Graph::append(Node node) {
    node.source = static_cast<NodeID>(nodes_.size());
    return nodes_.emplace_back(std::move(node)).source;
}

NodeID Graph::add_input(std::string name, const TensorDescriptor& descriptor, ITensorAccessorUPtr accessor) {
    Node input = named(std::move(name), node::Input{std::move(accessor)}, nodes_.size());
    input.output = descriptor;
    with_name_in_errors(input.name, [&] {
        check_descriptor(descriptor);
        check_quantization("the input", descriptor.info());
    });
    return append(std::move(input));
}

NodeID Graph::add_output(std::string name, NodeID input, ITensorAccessorUPtr accessor) {
    return add(std::move(name), node::Output{std::move(accessor)}, {input});
}

NodeID Graph::add_constant(std::string name, const TensorDescriptor& descriptor, std::shared_ptr<const void> elements) {
    return add_lazy_constant(std::move(name), descriptor,
                             elements ? load_shared(descriptor, std::move(elements)) : nullptr);
}

NodeID Graph::add_constant_from(std::string name, const TensorDescriptor& descriptor, ITensorAccessorUPtr accessor) {
    return add_lazy_constant(std::move(name), descriptor,
                             accessor ? load_once(descriptor, std::move(accessor)) : nullptr);
}

NodeID Graph::add_lazy_constant(std::string name, const TensorDescriptor& descriptor, node::Constant::Loader load) {
    // Passes copy nodes, and must not copy whatever the caller's function holds.
    const auto shared = std::make_shared<const Loader>(std::move(load));
    Node constant = named(std::move(name), node::Constant{[shared] { return (*shared)(); }}, nodes_.size());
    constant.output = descriptor;
    with_name_in_errors(constant.name, [&] {
        check_descriptor(descriptor);
        require(*shared != nullptr, "the source of the constant's elements is null");
    });
    return append(std::move(constant));
}

NodeID Graph::add(std::string name, Operation operation, std::vector<NodeID> inputs,
                  const QuantizationInfo& quantization) {
    Node added = named(std::move(name), std::move(operation), nodes_.size());
    added.inputs = std::move(inputs);
    with_name_in_errors(added.name, [&] {
        require(!is_any<node::Input, node::Constant>(added), "inputs and constants have add functions of their own");
        Operands operands;
        for (const NodeID input : added.inputs) {
            const Node* const operand = operands.emplace_back(input == EmptyNodeID ? nullptr : &node(input));
            if (operand && operand->is<node::Output>()) fail("it reads {}, which is an output", operand->name);
        }
        added.output = infer_output(added, operands, quantization);
        validate(added, operands, becomes_constant(*this, added.input(0))).throw_if_error();
    });
    return append(std::move(added));
}

const Node& Graph::node(NodeID id) const {
    require(id != EmptyNodeID, "there is no node to read from");
    require(id < nodes_.size(), "there is no node {} in a graph of {}", id, nodes_.size());
    return nodes_[id];
}

std::vector<NodeID> Graph::inputs() const {
    return nodes_of_kind<node::Input>(nodes_);
}

std::vector<NodeID> Graph::outputs() const {
    return nodes_of_kind<node::Output>(nodes_);
}

Graph to_f16(Graph graph) {
    for (Node& node : GraphEditor::nodes_of(graph)) {
        if (node.output.data_type != DataType::F32) continue;
        TensorDescriptor halves = node.output;
        halves.data_type = DataType::F16;
        if (node.is<node::Constant>()) node.operation = node::Constant{load_converted(node, halves, 0)};
        if (auto* const dequantize = std::get_if<node::Dequantize>(&node.operation))
            dequantize->data_type = DataType::F16;
        node.output = halves;
    }
    return graph;
}

} // namespace arm_compute::graph
