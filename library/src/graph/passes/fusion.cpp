#include "graph/passes/passes.h"
#include "runtime/activation.h"

namespace arm_compute::graph {
namespace {

bool can_add_residual(GraphEditor& graph, NodeID id) {
    const Node& node = graph[id];
    const auto* const convolution = node.as<node::Convolution>();
    // A quantised sum would skip the rounding and the saturation of the convolution's own result.
    return convolution && graph.has_one_reader(id) && node.input(residual_slot) == EmptyNodeID &&
           !convolution->info.act_info.enabled() &&
           (is_data_type_float(node.output.data_type) || convolution->info.enable_fast_math);
}

void replace_if_valid(GraphEditor& graph, Node& node, Node fused) {
    if (!graph.is_valid(fused)) return;
    graph.log("{} is fused into {}", node.name, fused.name);
    node = std::move(fused);
}

} // namespace

void fuse_residuals(GraphEditor& graph) {
    for (NodeID id = 0; id < graph.size(); ++id) {
        Node& sum = graph[id];
        const auto* const eltwise = sum.as<node::Eltwise>();
        if (!eltwise || eltwise->operation != EltwiseOperation::Add) continue;
        // Of two convolutions the later one is taken, so that the nodes keep their order.
        NodeID term = std::ranges::max(sum.inputs), residual = std::ranges::min(sum.inputs);
        if (!can_add_residual(graph, term)) std::swap(term, residual);
        if (!can_add_residual(graph, term) || graph[term].output.layout != sum.output.layout) continue;
        Node fused = in_place_of(sum, graph[term]);
        set_input(fused, residual_slot, residual);
        *activation_of(fused) = eltwise->act_info;
        replace_if_valid(graph, sum, std::move(fused));
    }
}

void fuse_activations(GraphEditor& graph) {
    for (NodeID id = 0; id < graph.size(); ++id) {
        Node& node = graph[id];
        const auto* const activation = node.as<node::Activation>();
        if (!activation || !graph.has_one_reader(node.input(0))) continue;
        Node& producer = graph.input(node, 0);
        if (!activation_of(producer) || activation_of(producer)->enabled()) continue;
        // On quantised values, only a clamp at the same scale gives the same result before rounding as after it.
        if (!is_data_type_float(node.output.data_type) &&
            (!as_clamp(activation->info) || producer.output != node.output))
            continue;
        Node fused = in_place_of(node, producer);
        *activation_of(fused) = activation->info;
        replace_if_valid(graph, node, std::move(fused));
    }
}

} // namespace arm_compute::graph
