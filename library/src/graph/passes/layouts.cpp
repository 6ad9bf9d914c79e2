#include "graph/passes/passes.h"

#include <map>

namespace arm_compute::graph {
namespace {

/// Convolutions move to NHWC, and take along every later node that can follow. Others get their NCHW back.
class LayoutChooser {
public:
    explicit LayoutChooser(GraphEditor& graph) : graph_(graph), moved_(graph.size()) {}

    void visit(NodeID id) {
        Node& node = graph_[id];
        if (node.is<node::FullyConnected>() && read_moved_maps(node)) return convert_inputs(node, 1, MAX_DIMS, false);
        if (!should_move(node)) return convert_inputs(node, 0, node.inputs.size(), false);

        // The parameters of a batch normalisation, and biases, are plain vectors.
        const size_t maps = node.is<node::BatchNormalization>() ? 1 : is_convolution(node) ? 2 : node.inputs.size();
        convert_inputs(node, 0, maps, true);
        if (is_convolution(node)) convert_inputs(node, residual_slot, residual_slot + 1, true);
        convert_inputs(node, maps, is_convolution(node) ? residual_slot : node.inputs.size(), false);

        if (auto* const n = std::get_if<node::Concatenate>(&node.operation)) n->axis = moved_axis(n->axis);
        if (auto* const n = std::get_if<node::Reduction>(&node.operation)) n->axis = moved_axis(n->axis);
        node.output = converted(node.output, true);
        moved_[id] = true;
    }

    size_t moved_count() const { return static_cast<size_t>(std::ranges::count(moved_, true)); }

private:
    static size_t moved_axis(size_t axis) { return full_order(to_nchw)[axis]; }
    static TensorDescriptor converted(TensorDescriptor descriptor, bool nhwc) {
        descriptor.shape = permuted(descriptor.shape, nhwc ? to_nhwc : to_nchw);
        return descriptor.set_layout(nhwc ? DataLayout::NHWC : DataLayout::NCHW);
    }
    bool is_moved(NodeID id) const { return id < moved_.size() && moved_[id]; }

    bool should_move(const Node& node) const {
        if (node.output.layout != DataLayout::NCHW) return false;
        if (is_convolution(node)) return true;
        if (is_any<node::Eltwise, node::Concatenate>(node))
            return std::ranges::any_of(node.inputs, [&](NodeID input) { return is_moved(input); });
        return is_moved(node.input(0)) &&
               (reads_layout(node) ||
                is_any<node::Activation, node::Quantize, node::Dequantize, node::Reduction>(node));
    }

    /// A fully connected layer flattens feature maps itself, and reorders its weights once to suit their layout.
    bool read_moved_maps(Node& layer) {
        const TensorShape& weights = graph_.input(layer, weights_slot).output.shape;
        const size_t depth = weights[1 - filter_axis(layer, DataLayout::NCHW)];
        const Node& input = graph_.input(layer, data_slot);
        const bool flattened = is_any<node::Flatten, node::Reshape>(input) && input.output.shape[0] == depth;
        const NodeID maps = flattened ? original(input.input(0)) : layer.input(data_slot);
        const TensorShape& shape = graph_[maps].output.shape;
        if (!is_moved(maps) || shape.num_dimensions() > 4 || shape.total_size_lower(3) != depth) return false;
        layer.inputs[data_slot] = maps;
        if (flattened) std::get<node::FullyConnected>(layer.operation).info.weights_trained_layout = DataLayout::NCHW;
        return true;
    }

    /// Looks through a permutation that this pass has added.
    NodeID original(NodeID id) const { return id < moved_.size() ? id : graph_[id].input(0); }

    void convert_inputs(Node& node, size_t begin, size_t end, bool nhwc) {
        for (size_t slot = begin; slot < std::min(end, node.inputs.size()); ++slot) {
            NodeID& input = node.inputs[slot];
            if (input == EmptyNodeID || is_moved(input) == nhwc) continue;
            const auto [known, is_new] = other_form_.try_emplace(input);
            if (is_new) {
                const TensorDescriptor result = converted(graph_[input].output, nhwc);
                known->second = graph_.add({fmt::format("{}/{}", graph_[input].name, to_string(result.layout)),
                                            node::Permute{nhwc ? to_nhwc : to_nchw, result.layout},
                                            {input},
                                            result});
            }
            input = known->second;
        }
    }

    GraphEditor& graph_;
    std::vector<bool> moved_;
    std::map<NodeID, NodeID> other_form_;
};

} // namespace

void choose_layouts(GraphEditor& graph) {
    LayoutChooser chooser(graph);
    for (NodeID id = 0; id < graph.size(); ++id) chooser.visit(id);
    if (chooser.moved_count() > 0) graph.log("{} nodes move from NCHW to NHWC", chooser.moved_count());
}

} // namespace arm_compute::graph
