#pragma once

#include "arm_compute/graph/Executor.h"
#include "arm_compute/graph/frontend/IStream.h"

namespace arm_compute::graph::frontend {

/// Owns a graph, builds it with `<<`, and runs it.
class Stream : public IStream {
public:
    Stream(size_t /*id*/, std::string name) : graph_(std::move(name)) {}

    /// The graph as built. finalize() takes it away, so copy it first to keep it.
    Graph& graph() override;
    /// A Target that was streamed in applies if `target` is UNSPECIFIED.
    void finalize(Target target, const GraphConfig& config);
    /// Calls the inputs' accessors, runs, calls the outputs', and repeats until one of them returns false.
    /// Without any accessor it runs once.
    void run();
    /// Only after finalize().
    Executor& executor();

private:
    std::optional<Graph> graph_;
    std::optional<Executor> executor_;
};

} // namespace arm_compute::graph::frontend
