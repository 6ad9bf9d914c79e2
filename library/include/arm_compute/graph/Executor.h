#pragma once

#include "arm_compute/graph/Graph.h"

namespace arm_compute::graph {

/// Where the tensors between the layers live. Inputs, outputs and constants have memory of their own.
struct MemoryPlan {
    /// The memory of one tensor, and of all those that are placed in it.
    struct Block {
        NodeID owner;       ///< In Executor::graph().
        NodeID first, last; ///< It is live from the start of one node to the end of the other.
        size_t bytes, arena, offset;
    };

    std::vector<Block> blocks;
    std::vector<size_t> arenas;    ///< Their sizes. There are several only if a GPU's largest buffer is too small.
    size_t planned_bytes = 0;      ///< The sum of the arenas.
    size_t largest_live_bytes = 0; ///< The most that is live at once, which no plan can beat.
    size_t scratch_bytes = 0;      ///< What the layers share for their own work, besides.
};

/// A graph that is optimised, configured and prepared on one back end. One thread at a time may use it.
class Executor {
public:
    /// Is given a node's ID in the graph as it was built, and its values: a dense host tensor as that node's
    /// descriptor has it, whatever layout and back end they were computed in. The tensor lasts for the call.
    using NodeObserver = std::function<void(NodeID, const ITensor&)>;

    /// Loads the constants layer by layer. Move the graph in, and those that have been packed are freed on the way.
    /// Errors name the node; BackendUnavailable and LimitExceeded keep their types.
    Executor(Graph graph, Target target, const GraphConfig& config = {});
    ~Executor();
    Executor(Executor&&) noexcept;
    Executor& operator=(Executor&&) noexcept;

    /// In the order of Graph::inputs() and outputs(): dense tensors of the back end (see Mapped), as their
    /// descriptors have them. A run leaves the inputs as they are.
    size_t num_inputs() const;
    size_t num_outputs() const;
    ITensor& input(size_t index = 0);
    ITensor& output(size_t index = 0);

    /// Runs once, each layer under a LayerLabel of its name, and allocates nothing. It calls no accessor.
    /// On a GPU it queues the work: mapping an output, or sync(), waits for it.
    void run();
    /// The same, but slowly shows each result as it is made, inputs and outputs included. Of nodes that were fused it
    /// shows the last, so IDs may be missing or out of order, but come at most once. It shows no constants.
    void run(const NodeObserver& observer);

    /// After the passes. Its constants can no longer be loaded.
    const Graph& graph() const;
    const MemoryPlan& memory_plan() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace arm_compute::graph
