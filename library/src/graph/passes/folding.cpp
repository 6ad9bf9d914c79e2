#include "graph/constants.h"
#include "graph/passes/passes.h"

#include <cmath>

namespace arm_compute::graph {
namespace {

/// x * scale + shift, with one of each for each channel.
struct Affine {
    explicit Affine(size_t channels) : scale(channels, 1), shift(channels, 0) {}
    std::vector<float> scale, shift;
};
using LazyAffine = std::function<Affine()>;

/// Empty unless all of the node's parameters are constants.
LazyAffine normalisation(GraphEditor& graph, const Node& node, size_t channels) {
    std::array<std::optional<Node>, 4> parameters;
    for (size_t i = 0; i < parameters.size(); ++i) {
        if (node.input(i + 1) == EmptyNodeID) continue;
        parameters[i] = graph.input(node, i + 1);
        if (!graph.input(node, i + 1).is<node::Constant>()) return nullptr;
    }
    return [parameters, channels, epsilon = node.as<node::BatchNormalization>()->epsilon] {
        const auto values = [&](size_t i, float absent) {
            return parameters[i] ? real_values(*parameters[i]) : std::vector(channels, absent);
        };
        const std::vector<float> mean = values(0, 0), variance = values(1, 1), beta = values(2, 0),
                                 gamma = values(3, 1);
        Affine affine(channels);
        for (size_t c = 0; c < channels; ++c) {
            const double scale = gamma[c] / std::sqrt(double{variance[c]} + epsilon);
            affine.scale[c] = static_cast<float>(scale);
            affine.shift[c] = static_cast<float>(beta[c] - mean[c] * scale);
        }
        return affine;
    };
}

/// Empty unless `operand` is a constant with one value, or with one for each channel.
LazyAffine arithmetic(EltwiseOperation operation, const Node& operand, size_t axis, size_t channels) {
    const size_t count = operand.output.shape.total_size();
    if (!operand.is<node::Constant>() || count != operand.output.shape[axis] || count > channels) return nullptr;
    return [=] {
        const std::vector<float> values = real_values(operand);
        Affine affine(channels);
        std::vector<float>& changed = operation == EltwiseOperation::Mul ? affine.scale : affine.shift;
        for (size_t c = 0; c < channels; ++c)
            changed[c] = operation == EltwiseOperation::Sub ? -values[c % count] : values[c % count];
        return affine;
    };
}

bool can_absorb(GraphEditor& graph, NodeID id) {
    Node& layer = graph[id];
    if (!has_weights(layer) || !graph.has_one_reader(id) || !is_data_type_float(layer.output.data_type)) return false;
    const ActivationLayerInfo* const activation = activation_of(layer);
    return !(activation && activation->enabled()) && layer.input(residual_slot) == EmptyNodeID &&
           graph.input(layer, weights_slot).is<node::Constant>() &&
           (layer.input(biases_slot) == EmptyNodeID || graph.input(layer, biases_slot).is<node::Constant>());
}

void absorb(GraphEditor& graph, Node& layer, const LazyAffine& affine, size_t channels, bool scales) {
    const Node& weights = graph.input(layer, weights_slot);
    if (scales)
        layer.inputs[weights_slot] = graph.add_constant(
            weights.name, weights.output,
            load_scaled(weights, filter_axis(layer, layer.output.layout), [affine] { return affine().scale; }));

    std::optional<Node> old;
    if (layer.input(biases_slot) != EmptyNodeID) old = graph.input(layer, biases_slot);
    const TensorDescriptor descriptor(channels, layer.output.data_type, {}, layer.output.layout);
    const auto load_biases = [=] {
        Affine folded = affine();
        if (old) {
            const std::vector<float> biases = real_values(*old);
            for (size_t c = 0; c < channels; ++c) folded.shift[c] += biases[c] * folded.scale[c];
        }
        return stored_as(descriptor, folded.shift);
    };
    set_input(layer, biases_slot, graph.add_constant(layer.name + "/Bias", descriptor, load_biases));
}

} // namespace

void fold_batch_normalization(GraphEditor& graph) {
    for (NodeID id = 0; id < graph.size(); ++id) {
        Node& node = graph[id];
        if (!is_any<node::BatchNormalization, node::Eltwise>(node)) continue;
        const auto* const eltwise = node.as<node::Eltwise>();
        const size_t side = eltwise && eltwise->operation != EltwiseOperation::Sub && !can_absorb(graph, node.input(0));
        if (!can_absorb(graph, node.input(side))) continue;

        Node layer = in_place_of(node, graph.input(node, side));
        const TensorDescriptor& made = graph.input(node, side).output;
        const size_t axis = is_convolution(layer) ? made.index(DataLayoutDimension::CHANNEL) : 0;
        const size_t channels = made.shape[axis];
        if (made != node.output || (!eltwise && axis != made.index(DataLayoutDimension::CHANNEL))) continue;
        const LazyAffine affine = eltwise ? arithmetic(eltwise->operation, graph.input(node, 1 - side), axis, channels)
                                          : normalisation(graph, node, channels);
        ActivationLayerInfo* const activation = activation_of(layer);
        if (!affine || (!activation && activation_of(node)->enabled())) continue;

        if (activation) *activation = *activation_of(node);
        absorb(graph, layer, affine, channels, !eltwise || eltwise->operation == EltwiseOperation::Mul);
        graph.log("{} is folded into {}", node.name, layer.name);
        node = std::move(layer);
    }
}

} // namespace arm_compute::graph
