#pragma once

#include "arm_compute/runtime/Operator.h"
#include "graph/storage.h"

namespace arm_compute::graph {

/// The functions that compute one node, and its constants. A node that is only a view has none.
class Step {
public:
    Step(const Graph& graph, NodeID id, const Storage& storage, Backend backend,
         const std::shared_ptr<IMemoryManager>& scratch);

    /// Loads the constants, and keeps only those that the functions still read once they are prepared.
    void prepare(const Graph& graph);
    void run() const {
        for (const std::unique_ptr<IFunction>& function : functions_) function->run();
    }

    NodeID id() const { return id_; }
    bool empty() const { return functions_.empty(); }
    /// The algorithm, if the operator had a choice.
    std::string_view method() const { return method_; }

private:
    void add(const Operation& operation, const std::vector<ITensor*>& inputs, ITensor& output,
             const std::shared_ptr<IMemoryManager>& scratch);

    NodeID id_;
    std::vector<std::pair<NodeID, std::unique_ptr<ITensor>>> constants_;
    std::vector<std::shared_ptr<ITensor>> views_;
    std::vector<std::unique_ptr<IFunction>> functions_;
    std::string_view method_;
};

} // namespace arm_compute::graph
