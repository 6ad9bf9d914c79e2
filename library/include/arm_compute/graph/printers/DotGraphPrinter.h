#pragma once

#include "arm_compute/graph/Graph.h"

#include <iosfwd>

namespace arm_compute::graph {

/// Writes a graph for Graphviz, with each tensor's shape, type and layout on its edges.
class DotGraphPrinter {
public:
    static void print(const Graph& graph, std::ostream& stream);
};

} // namespace arm_compute::graph
