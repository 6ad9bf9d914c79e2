#include "graph/constants.h"
#include "graph/passes/passes.h"
#include "runtime/activation.h"

#include <cmath>

namespace arm_compute::graph {
namespace {

/// What a Dequantize node reads, or EmptyNodeID for any other node.
NodeID quantised_form(GraphEditor& graph, NodeID id) {
    return graph[id].is<node::Dequantize>() ? graph[id].input(0) : EmptyNodeID;
}

bool has_no_offset(const QuantizationInfo& quantization) {
    return std::ranges::all_of(quantization.offset(), [](int32_t offset) { return offset == 0; });
}

NodeID quantised_weights(GraphEditor& graph, const Node& layer) {
    const NodeID id = quantised_form(graph, layer.input(weights_slot));
    if (id == EmptyNodeID || !graph[id].is<node::Constant>()) return id;
    Node weights = graph[id];
    TensorDescriptor& descriptor = weights.output;
    const bool symmetric = stored_type(descriptor.data_type) == DataType::S8 && has_no_offset(descriptor.quant_info);
    const bool along_filters = graph.input(layer, weights_slot).as<node::Dequantize>()->axis ==
                               filter_axis(layer, graph.input(layer, data_slot).output.layout);
    const bool uniform = descriptor.quant_info.scale().size() == 1 && descriptor.quant_info.offset().size() <= 1;
    if (!symmetric) return uniform ? id : EmptyNodeID;
    if (!uniform && !along_filters) return EmptyNodeID;
    descriptor.data_type = DataType::QSYMM8_PER_CHANNEL;
    descriptor.quant_info = descriptor.quant_info.scale();
    return graph.add(std::move(weights));
}

/// S32 biases in units of the input's scale times the weights', from those of any scale or from floats.
NodeID quantised_biases(GraphEditor& graph, const Node& layer) {
    NodeID id = quantised_form(graph, layer.input(biases_slot));
    if (id == EmptyNodeID) id = layer.input(biases_slot);
    const Node& biases = graph[id];
    if (!biases.is<node::Constant>()) return EmptyNodeID;

    const TensorDescriptor& given = biases.output;
    std::vector<float> scales(given.shape[0]);
    bool suits = given.data_type == DataType::S32 && has_no_offset(given.quant_info);
    for (size_t c = 0; c < scales.size(); ++c) {
        scales[c] = graph.input(layer, data_slot).output.quant_info.uniform().scale *
                    graph.input(layer, weights_slot).output.quant_info.uniform(c).scale;
        suits = suits && std::abs(given.quant_info.uniform(c).scale - scales[c]) <= 0x1p-22F * scales[c];
    }
    if (suits) return id;
    const TensorDescriptor needed(given.shape, DataType::S32, scales, given.layout);
    return graph.add_constant(biases.name, needed, load_converted(biases, needed, 0));
}

/// Points a float node at the quantised forms of its inputs. False if one has none.
bool read_quantised(GraphEditor& graph, Node& node) {
    for (size_t slot = 0; slot < node.inputs.size(); ++slot) {
        NodeID& input = node.inputs[slot];
        if (input == EmptyNodeID) continue;
        if (has_weights(node) && slot == weights_slot)
            input = quantised_weights(graph, node);
        else if (has_weights(node) && slot == biases_slot)
            input = quantised_biases(graph, node);
        else
            input = quantised_form(graph, input);
        if (input == EmptyNodeID) return false;
    }
    return true;
}

/// The quantised node that can take the place of a Quantize and of the float nodes that lead up to it.
std::optional<Node> fused(GraphEditor& graph, const Node& quantize) {
    NodeID id = quantize.input(0);
    if (const NodeID steps = quantised_form(graph, id); steps != EmptyNodeID) {
        if (graph[steps].output != quantize.output) return std::nullopt;
        return in_place_of(quantize, {quantize.name, node::Reshape{quantize.output.shape}, {steps}});
    }
    const node::Activation* activation = nullptr;
    if (graph.has_one_reader(id) && graph[id].is<node::Activation>() &&
        quantised_form(graph, graph[id].input(0)) == EmptyNodeID) {
        activation = graph[id].as<node::Activation>();
        id = graph[id].input(0);
    }
    if (!graph.has_one_reader(id) || graph[id].inputs.empty()) return std::nullopt;
    Node layer = in_place_of(quantize, graph[id]);
    if (!read_quantised(graph, layer) || !graph.is_valid(layer)) return std::nullopt;
    if (!activation) return layer;

    Node activated = layer;
    if (ActivationLayerInfo* const own = activation_of(activated); own && !own->enabled()) {
        *own = activation->info;
        if (graph.is_valid(activated)) return activated;
    }
    // Rounding and clamping may swap places, which no other activation allows.
    if (!as_clamp(activation->info)) return std::nullopt;
    return in_place_of(quantize, {graph.input(quantize, 0).name, *activation, {graph.add(layer)}});
}

} // namespace

void fuse_quantization(GraphEditor& graph) {
    for (NodeID id = 0; id < graph.size(); ++id) {
        if (!graph[id].is<node::Quantize>()) continue;
        if (std::optional<Node> layer = fused(graph, graph[id])) {
            graph.log("{} runs in {}, and makes {}", layer->name, to_string(layer->output.data_type), graph[id].name);
            graph[id] = std::move(*layer);
        }
    }
}

} // namespace arm_compute::graph
