#pragma once

#include "arm_compute/graph/Executor.h"

namespace arm_compute::graph {

/// The tensors of an optimised graph, but for its constants, and the memory that they are in.
class Storage {
public:
    /// Without `reuse`, no two blocks of the plan overlap.
    Storage(const Graph& graph, Backend backend, bool reuse);

    ITensor& tensor(NodeID id) const { return *tensors_[id]; }
    MemoryPlan& plan() { return plan_; }

private:
    MemoryPlan plan_;
    std::vector<std::shared_ptr<ITensor>> arenas_, tensors_;
};

} // namespace arm_compute::graph
