#include "graph/editor.h"

namespace arm_compute::graph {

GraphEditor::GraphEditor(Graph& graph, const Logger& log)
    : graph_(graph), log_(log), nodes_(graph.nodes_.begin(), graph.nodes_.end()), readers_(nodes_.size()) {
    for (NodeID id = 0; id < size(); ++id)
        for (const NodeID input : nodes_[id].inputs)
            if (input != EmptyNodeID) readers_[input].push_back(id);
}

void GraphEditor::finish() {
    std::vector<bool> needed(nodes_.size());
    std::vector<NodeID> waiting;
    for (NodeID id = 0; id < size(); ++id)
        if (is_any<node::Input, node::Output>(nodes_[id])) waiting.push_back(id);
    while (!waiting.empty()) {
        const NodeID id = waiting.back();
        waiting.pop_back();
        if (id == EmptyNodeID || needed[id]) continue;
        needed[id] = true;
        waiting.insert(waiting.end(), nodes_[id].inputs.begin(), nodes_[id].inputs.end());
    }

    std::vector<Node> kept;
    std::vector<NodeID> new_id(nodes_.size(), EmptyNodeID);
    const std::function<NodeID(NodeID)> keep = [&](NodeID id) {
        if (new_id[id] != EmptyNodeID) return new_id[id];
        for (NodeID& input : nodes_[id].inputs)
            if (input != EmptyNodeID) input = keep(input);
        kept.push_back(std::move(nodes_[id]));
        return new_id[id] = static_cast<NodeID>(kept.size() - 1);
    };
    for (NodeID id = 0; id < size(); ++id)
        if (needed[id]) keep(id);
    for (Node& node : kept)
        if (node.placement) node.placement->host = new_id[node.placement->host];
    graph_.nodes_ = std::move(kept);
}

NodeID GraphEditor::add(Node node) {
    node.source = EmptyNodeID;
    nodes_.push_back(std::move(node));
    return static_cast<NodeID>(nodes_.size() - 1);
}

NodeID GraphEditor::add_constant(std::string name, const TensorDescriptor& descriptor, node::Constant::Loader load) {
    return add({std::move(name), node::Constant{std::move(load)}, {}, descriptor});
}

bool GraphEditor::is_valid(const Node& node) const {
    Operands operands;
    for (const NodeID input : node.inputs) operands.push_back(input == EmptyNodeID ? nullptr : &nodes_.at(input));
    return static_cast<bool>(validate(node, operands));
}

Node in_place_of(const Node& reader, Node producer) {
    producer.output = reader.output;
    producer.source = reader.source;
    return producer;
}

void set_input(Node& node, size_t slot, NodeID input) {
    node.inputs.resize(std::max(node.inputs.size(), slot + 1), EmptyNodeID);
    node.inputs[slot] = input;
}

} // namespace arm_compute::graph
