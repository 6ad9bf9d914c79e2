#include "arm_compute/graph/PassManager.h"

#include "graph/passes/passes.h"

namespace arm_compute::graph {
namespace {

void allow_fast_math(GraphEditor& graph) {
    for (NodeID id = 0; id < graph.size(); ++id) {
        if (auto* const n = std::get_if<node::Convolution>(&graph[id].operation)) n->info.enable_fast_math = true;
        if (auto* const n = std::get_if<node::FullyConnected>(&graph[id].operation)) n->info.enable_fast_math = true;
    }
}

/// A graph may have been through the passes before.
void forget_placements(GraphEditor& graph) {
    for (NodeID id = 0; id < graph.size(); ++id) graph[id].placement.reset();
}

} // namespace

std::string_view to_string(Pass pass) {
    constexpr std::array names{"fuse-quantization", "fold-batch-normalization", "fuse-residuals", "fuse-activations",
                               "choose-layouts",    "concatenate-in-place",     "work-in-place",  "plan-memory"};
    static_assert(names.size() == all_passes.size());
    return names.at(static_cast<size_t>(pass));
}

void PassManager::run_all(Graph& graph, const Logger& log) const {
    for (const auto& pass : passes_)
        pass.second(graph, [&](const std::string& line) {
            if (log) log(fmt::format("{}: {}", pass.first, line));
        });
}

PassManager create_default_pass_manager(Target /*target*/, const GraphConfig& config) {
    PassManager manager;
    const auto always = [&](std::string_view name, void (*edit)(GraphEditor&)) {
        manager.append(std::string(name), [edit](Graph& graph, const Logger& log) {
            GraphEditor editor(graph, log);
            edit(editor);
            editor.finish();
        });
    };
    const auto unless_disabled = [&](Pass pass, void (*edit)(GraphEditor&)) {
        if (!config.disabled_passes.contains(pass)) always(to_string(pass), edit);
    };
    always("reset", forget_placements);
    if (config.fast_math) always("fast-math", allow_fast_math);
    always("simplify", simplify);
    unless_disabled(Pass::FuseQuantization, fuse_quantization);
    always("simplify", simplify_fully);
    unless_disabled(Pass::FoldBatchNormalization, fold_batch_normalization);
    unless_disabled(Pass::FuseResiduals, fuse_residuals);
    unless_disabled(Pass::FuseActivations, fuse_activations);
    unless_disabled(Pass::ChooseLayouts, choose_layouts);
    always("simplify", simplify_fully);
    unless_disabled(Pass::ConcatenateInPlace, concatenate_in_place);
    unless_disabled(Pass::WorkInPlace, work_in_place);
    return manager;
}

} // namespace arm_compute::graph
