#include "graph/passes/passes.h"

namespace arm_compute::graph {
namespace {

/// The inputs that a node may write its result over.
std::vector<size_t> overwritable_slots(const Node& node) {
    if (is_any<node::Activation, node::BatchNormalization>(node)) return {0};
    if (node.is<node::Eltwise>()) return {0, 1};
    if (node.is<node::Convolution>() && node.input(residual_slot) != EmptyNodeID) return {residual_slot};
    return {};
}

class InPlace {
public:
    explicit InPlace(GraphEditor& graph) : graph_(graph), owners_(graph.size()), needed_until_(graph.size()) {
        // So far only the parts of concatenations have a host, which comes after them.
        for (NodeID id = graph.size(); id-- > 0;) {
            const std::optional<Placement>& placement = graph[id].placement;
            join(id, placement ? owners_[placement->host] : id);
        }
    }

    void visit(NodeID id) {
        Node& node = graph_[id];
        if (node.placement) return;
        if (repeats_input(node) && can_view(node)) return place(id, node.input(0));
        for (const size_t slot : overwritable_slots(node))
            if (can_overwrite(id, slot)) return place(id, node.input(slot));
    }

private:
    static constexpr NodeID for_ever = EmptyNodeID;

    void join(NodeID id, NodeID owner) {
        owners_[id] = owner;
        const std::vector<NodeID>& readers = graph_.readers(id);
        const NodeID last = is_any<node::Input, node::Output>(graph_[id]) ? for_ever : readers.back();
        needed_until_[owner] = std::max(needed_until_[owner], last);
    }

    void place(NodeID id, NodeID host) {
        graph_.log("{} is in the memory of {}", graph_[id].name, graph_[host].name);
        graph_[id].placement = Placement{host};
        join(id, owners_[host]);
    }

    /// Whether the tensor is all of its owner's memory, and that is the graph's to use.
    bool is_whole(NodeID id) const {
        const Node& node = graph_[id];
        return node.placement ? !node.placement->origin : !node.is<node::Constant>();
    }

    /// An output shares with no input and no other output.
    bool can_view(const Node& node) const {
        const NodeID input = node.input(0);
        return is_whole(input) && (!node.is<node::Output>() || needed_until_[owners_[input]] != for_ever);
    }

    bool can_overwrite(NodeID id, size_t slot) const {
        const Node& node = graph_[id];
        const NodeID victim = node.input(slot);
        const TensorDescriptor& old = graph_[victim].output;
        if (!is_whole(victim) || needed_until_[owners_[victim]] != id || old.shape != node.output.shape ||
            old.data_type != node.output.data_type)
            return false;
        for (size_t other = 0; other < node.inputs.size(); ++other) {
            const NodeID input = node.inputs[other];
            if (other == slot || input == EmptyNodeID || (input == victim && node.is<node::Eltwise>())) continue;
            if (owners_[input] == owners_[victim]) return false;
        }
        return true;
    }

    GraphEditor& graph_;
    std::vector<NodeID> owners_;       ///< For each node, the one whose memory its tensor is in.
    std::vector<NodeID> needed_until_; ///< For each owner, the last reader of anything that is in its memory so far.
};

} // namespace

void concatenate_in_place(GraphEditor& graph) {
    for (NodeID id = 0; id < graph.size(); ++id) {
        const Node& whole = graph[id];
        const auto* const concatenate = whole.as<node::Concatenate>();
        if (!concatenate || whole.output.shape[concatenate->axis] > std::numeric_limits<int>::max()) continue;
        Coordinates origin;
        size_t placed = 0;
        for (const NodeID input : whole.inputs) {
            Node& part = graph[input];
            if (!part.placement && !part.inputs.empty() && part.output.quant_info == whole.output.quant_info) {
                part.placement = Placement{id, origin};
                ++placed;
            }
            origin.set(concatenate->axis,
                       origin[concatenate->axis] + static_cast<int>(part.output.shape[concatenate->axis]));
        }
        graph.log("{} of the {} parts of {} need no copy", placed, whole.inputs.size(), whole.name);
    }
}

void work_in_place(GraphEditor& graph) {
    InPlace pass(graph);
    for (NodeID id = 0; id < graph.size(); ++id) pass.visit(id);
}

} // namespace arm_compute::graph
