#pragma once

#include "arm_compute/graph/Graph.h"

namespace arm_compute::graph {

/// An ordered list of named rewrites of a graph.
class PassManager {
public:
    /// The logger is never empty.
    using Rewrite = std::function<void(Graph&, const Logger&)>;

    void append(std::string name, Rewrite rewrite) { passes_.emplace_back(std::move(name), std::move(rewrite)); }
    /// Each line of the log starts with the name of its pass.
    void run_all(Graph& graph, const Logger& log = {}) const;

private:
    std::vector<std::pair<std::string, Rewrite>> passes_;
};

/// What an Executor runs: every Pass that `config` does not disable. Nodes that no output needs are always dropped,
/// and quantising, dequantising, reshaping or permuting a constant always gives another constant.
PassManager create_default_pass_manager(Target target, const GraphConfig& config = {});

} // namespace arm_compute::graph
