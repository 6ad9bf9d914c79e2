#pragma once

#include "arm_compute/graph/Graph.h"
#include "graph/nodes.h"

#include <fmt/core.h>

#include <deque>

namespace arm_compute::graph {

/// A graph during one pass. Nodes may be rewritten and added in any order, and references to them stay valid.
class GraphEditor {
public:
    GraphEditor(Graph& graph, const Logger& log);
    /// Gives the nodes back: without those that no output needs, and with the new ones just ahead of their readers.
    void finish();
    static std::vector<Node>& nodes_of(Graph& graph) { return graph.nodes_; }

    /// Counts the nodes that the pass started with, which are in order.
    NodeID size() const { return static_cast<NodeID>(readers_.size()); }
    Node& operator[](NodeID id) { return nodes_.at(id); }
    Node& input(const Node& node, size_t slot) { return (*this)[node.input(slot)]; }
    /// The nodes that read one at the start of the pass, in order, once for each edge.
    const std::vector<NodeID>& readers(NodeID id) const { return readers_.at(id); }
    bool has_one_reader(NodeID id) const { return id < size() && readers(id).size() == 1; }

    NodeID add(Node node);
    NodeID add_constant(std::string name, const TensorDescriptor& descriptor, node::Constant::Loader load);
    bool is_valid(const Node& node) const;

    template <class... Values>
    void log(fmt::format_string<Values...> line, Values&&... values) const {
        log_(fmt::format(line, std::forward<Values>(values)...));
    }

private:
    Graph& graph_;
    const Logger& log_;
    std::deque<Node> nodes_;
    std::vector<std::vector<NodeID>> readers_;
};

/// `producer` as it would be in the place of `reader`, making the reader's tensor.
Node in_place_of(const Node& reader, Node producer);

void set_input(Node& node, size_t slot, NodeID input);

} // namespace arm_compute::graph
