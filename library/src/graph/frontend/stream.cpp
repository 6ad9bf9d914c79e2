#include "arm_compute/graph/frontend/Stream.h"

#include "arm_compute/core/IGpuTensor.h"
#include "core/require.h"

namespace arm_compute::graph::frontend {

Graph& Stream::graph() {
    if (!graph_) fail("Stream: finalize() has taken the graph");
    return *graph_;
}

void Stream::finalize(Target target, const GraphConfig& config) {
    Graph built = std::move(graph());
    graph_.reset();
    executor_.emplace(std::move(built), target == Target::UNSPECIFIED ? hints().target_hint : target, config);
}

Executor& Stream::executor() {
    if (!executor_) fail("Stream: finalize() has not been called, or did not succeed");
    return *executor_;
}

void Stream::run() {
    Executor& network = executor();
    bool has_accessors = false;
    // Each accessor is called, whatever the others answer.
    const auto access = [&]<class Kind>(ITensor& (Executor::*tensor_of)(size_t)) {
        bool go_on = true;
        size_t index = 0;
        for (const Node& node : network.graph().nodes()) {
            if (!node.is<Kind>()) continue;
            ITensor& tensor = (network.*tensor_of)(index++);
            if (!node.as<Kind>()->accessor) continue;
            has_accessors = true;
            const Mapped mapped(tensor);
            go_on = node.as<Kind>()->accessor->access_tensor(tensor) && go_on;
        }
        return go_on;
    };
    while (access.operator()<node::Input>(&Executor::input)) {
        network.run();
        if (!access.operator()<node::Output>(&Executor::output) || !has_accessors) return;
    }
}

} // namespace arm_compute::graph::frontend
