#include "arm_compute/graph/printers/DotGraphPrinter.h"

#include <fmt/core.h>

#include <ostream>

namespace arm_compute::graph {
namespace {

/// Inside quotes, Graphviz also reads backslash escapes and HTML entities.
std::string escaped(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (c == '"' || c == '\\') result += '\\';
        if (c == '&')
            result += "&amp;";
        else
            result += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    return result;
}

} // namespace

void DotGraphPrinter::print(const Graph& graph, std::ostream& stream) {
    stream << fmt::format("digraph \"{}\" {{\n", escaped(graph.name()));
    for (NodeID id = 0; id < graph.nodes().size(); ++id) {
        const Node& node = graph.node(id);
        stream << fmt::format("  n{} [label=\"{}\\n{}\", shape={}];\n", id, escaped(node.name), kind_of(node.operation),
                              node.is<node::Constant>() ? "plaintext" : "box");
        for (const NodeID input : node.inputs) {
            if (input == EmptyNodeID) continue;
            const TensorDescriptor& tensor = graph.descriptor(input);
            stream << fmt::format("  n{} -> n{} [label=\"{} {} {}\"];\n", input, id, to_string(tensor.shape),
                                  to_string(tensor.data_type), to_string(tensor.layout));
        }
    }
    stream << "}\n";
}

} // namespace arm_compute::graph
