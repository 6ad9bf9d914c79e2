#include "graph/constants.h"
#include "graph/passes/passes.h"

namespace arm_compute::graph {
namespace {

void simplify_permutation(GraphEditor& graph, Node& node) {
    PermutationVector order = full_order(node.as<node::Permute>()->order);
    if (const Node& before = graph.input(node, 0); before.is<node::Permute>()) {
        const PermutationVector first = full_order(before.as<node::Permute>()->order);
        for (size_t d = 0; d < MAX_DIMS; ++d) order[d] = first[order[d]];
        node.inputs = before.inputs;
        node.operation = node::Permute{order, node.output.layout};
    }
    std::vector<size_t> moved;
    const TensorShape& shape = graph.input(node, 0).output.shape;
    std::ranges::copy_if(order, std::back_inserter(moved), [&](size_t d) { return shape[d] > 1; });
    if (std::ranges::is_sorted(moved)) node.operation = node::Reshape{node.output.shape, node.output.layout};
}

/// Null if the node is not one that is folded.
Loader folded(const Node& node, const Node& constant, bool dequantize) {
    if (is_any<node::Reshape, node::Flatten>(node)) return constant.as<node::Constant>()->load;
    if (const auto* const n = node.as<node::Permute>()) return load_permuted(constant, n->order);
    if (const auto* const n = node.as<node::Quantize>()) return load_converted(constant, node.output, n->axis);
    if (const auto* const n = node.as<node::Dequantize>(); n && dequantize)
        return load_converted(constant, node.output, n->axis);
    return nullptr;
}

void simplify(GraphEditor& graph, bool dequantize) {
    for (NodeID id = 0; id < graph.size(); ++id) {
        Node& node = graph[id];
        if (node.is<node::Permute>()) simplify_permutation(graph, node);
        if (node.inputs.empty() || !graph.input(node, 0).is<node::Constant>()) continue;
        if (Loader load = folded(node, graph.input(node, 0), dequantize)) {
            node.operation = node::Constant{std::move(load)};
            node.inputs.clear();
        }
    }
}

} // namespace

void simplify(GraphEditor& graph) {
    simplify(graph, false);
}

void simplify_fully(GraphEditor& graph) {
    simplify(graph, true);
}

} // namespace arm_compute::graph
