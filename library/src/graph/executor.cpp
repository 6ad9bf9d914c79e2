#include "arm_compute/graph/Executor.h"

#include "arm_compute/core/IGpuTensor.h"
#include "arm_compute/graph/PassManager.h"
#include "arm_compute/runtime/Devices.h"
#include "arm_compute/runtime/MemoryManagerOnDemand.h"
#include "arm_compute/runtime/Observer.h"
#include "arm_compute/runtime/OffsetLifetimeManager.h"
#include "arm_compute/runtime/Scheduler.h"
#include "core/named_errors.h"
#include "graph/constants.h"
#include "graph/editor.h"
#include "graph/step.h"
#include "runtime/timeline.h"

#include <filesystem>

namespace arm_compute::graph {
namespace {

class BackendAllocator final : public IAllocator {
public:
    explicit BackendAllocator(Backend backend) : backend_(backend) {}
    Backend backend() const override { return backend_; }

private:
    Backend backend_;
};

void grow_pool(IMemoryManager& manager, Backend backend) {
    size_t needed = 0;
    for (const IMemoryPool::Blob& blob : Timeline::needs_of(manager, backend)) needed += blob.bytes;
    if (needed <= manager.pool_bytes()) return;
    BackendAllocator allocator(backend);
    manager.clear();
    manager.populate(allocator, 1);
}

/// Runs `configure` under the tuner that the settings ask for, unless the caller has attached one.
template <class Configure>
void with_tuner(Backend backend, const GraphConfig& config, const Configure& configure) {
    if (backend == Backend::NEON || attached_tuner(backend) || (!config.use_tuner && config.tuner_file.empty()))
        return configure();
    GpuTuner tuner(config.use_tuner);
    tuner.set_tuner_mode(config.tuner_mode);
    if (std::error_code ignored; std::filesystem::exists(config.tuner_file, ignored))
        tuner.load_from_file(config.tuner_file);
    set_tuner(backend, &tuner);
    configure();
    if (tuner.measurements() > 0 && !config.tuner_file.empty()) tuner.save_to_file(config.tuner_file);
}

Graph optimised(Graph graph, Target target, const GraphConfig& config) {
    require(!graph.outputs().empty(), "the graph {} has no output", graph.name());
    std::vector<Node>& nodes = GraphEditor::nodes_of(graph);
    for (NodeID id = 0; id < nodes.size(); ++id) nodes[id].source = id;
    create_default_pass_manager(target, config).run_all(graph, config.log);
    return graph;
}

std::vector<DataLayout> layouts_of(const Graph& graph) {
    std::vector<DataLayout> layouts;
    for (const Node& node : graph.nodes()) layouts.push_back(node.output.layout);
    return layouts;
}

} // namespace

class Executor::State {
public:
    State(Graph built, Target target, const GraphConfig& config)
        : built_layouts(layouts_of(built)), graph(optimised(std::move(built), target, config)), inputs(graph.inputs()),
          outputs(graph.outputs()),
          storage(graph, backend_of(target), !config.disabled_passes.contains(Pass::PlanMemory)) {
        std::shared_ptr<IMemoryManager> scratch;
        if (!config.disabled_passes.contains(Pass::PlanMemory))
            scratch = std::make_shared<MemoryManagerOnDemand>(std::make_shared<OffsetLifetimeManager>(),
                                                              std::make_shared<PoolManager>());
        with_tuner(backend_of(target), config, [&] { add_steps(backend_of(target), scratch); });
        if (scratch) storage.plan().scratch_bytes = scratch->pool_bytes();
        if (config.log) describe(config.log);
    }

    /// Errors and timers name the node.
    template <class Work>
    void as_node(NodeID id, const Work& work) const {
        const std::string& name = graph.nodes()[id].name;
        const LayerLabel label(name);
        with_name_in_errors(name, work);
    }

    void show(NodeID id, const NodeObserver& observer) const {
        const Node& node = graph.node(id);
        if (node.source == EmptyNodeID || node.is<node::Constant>()) return;
        const std::shared_ptr<ITensor> copy = make_tensor(Backend::NEON, node.output.info());
        {
            const Mapped mapped(storage.tensor(id));
            copy->copy_from(storage.tensor(id));
        }
        TensorDescriptor built = node.output;
        Elements elements(copy, copy->buffer());
        if (built.layout != built_layouts[node.source]) {
            elements = load_permuted({node.name, node::Constant{load_shared(built, elements)}, {}, built}, to_nchw)();
            built.set_layout(DataLayout::NCHW).shape = permuted(built.shape, to_nchw);
        }
        observer(node.source, tensor_over(built, elements.get()));
    }

    std::vector<DataLayout> built_layouts;
    Graph graph;
    std::vector<NodeID> inputs, outputs;
    Storage storage;
    std::vector<Step> steps;

private:
    /// One layer at a time, so that its packed weights take the place of the plain ones before the next is begun.
    void add_steps(Backend backend, const std::shared_ptr<IMemoryManager>& scratch) {
        std::vector<Node>& nodes = GraphEditor::nodes_of(graph);
        std::map<NodeID, NodeID> last_reader;
        for (NodeID id = 0; id < nodes.size(); ++id)
            for (const NodeID input : nodes[id].inputs) last_reader[input] = id;
        for (NodeID id = 0; id < nodes.size(); ++id) {
            as_node(id, [&] {
                Step step(graph, id, storage, backend, scratch);
                if (step.empty()) return;
                if (scratch) grow_pool(*scratch, backend);
                step.prepare(graph);
                steps.push_back(std::move(step));
            });
            for (const NodeID input : nodes[id].inputs)
                if (input != EmptyNodeID && nodes[input].is<node::Constant>() && last_reader[input] == id)
                    nodes[input].operation = node::Constant{};
        }
    }

    void describe(const Logger& log) {
        for (const Step& step : steps) {
            const Node& node = graph.node(step.id());
            log(fmt::format("configure: {} is a {}{}{}, to {} {} {}", node.name, kind_of(node.operation),
                            step.method().empty() ? "" : " by ", step.method(), to_string(node.output.shape),
                            to_string(node.output.data_type), to_string(node.output.layout)));
        }
        const MemoryPlan& plan = storage.plan();
        log(fmt::format("{}: {} tensors take {} bytes, of which at most {} are live at once; scratch takes {}",
                        to_string(Pass::PlanMemory), plan.blocks.size(), plan.planned_bytes, plan.largest_live_bytes,
                        plan.scratch_bytes));
    }
};

Executor::Executor(Graph graph, Target target, const GraphConfig& config) {
    if (config.num_threads >= 0) Scheduler::get().set_num_threads(static_cast<unsigned>(config.num_threads));
    state_ = std::make_unique<State>(std::move(graph), target, config);
}

Executor::~Executor() = default;
Executor::Executor(Executor&&) noexcept = default;
Executor& Executor::operator=(Executor&&) noexcept = default;

size_t Executor::num_inputs() const {
    return state_->inputs.size();
}

size_t Executor::num_outputs() const {
    return state_->outputs.size();
}

ITensor& Executor::input(size_t index) {
    require(index < num_inputs(), "there is no input {} in a graph with {}", index, num_inputs());
    return state_->storage.tensor(state_->inputs[index]);
}

ITensor& Executor::output(size_t index) {
    require(index < num_outputs(), "there is no output {} in a graph with {}", index, num_outputs());
    return state_->storage.tensor(state_->outputs[index]);
}

void Executor::run() {
    for (const Step& step : state_->steps) state_->as_node(step.id(), [&] { step.run(); });
}

void Executor::run(const NodeObserver& observer) {
    auto step = state_->steps.begin();
    for (NodeID id = 0; id < graph().nodes().size(); ++id) {
        if (step != state_->steps.end() && step->id() == id) state_->as_node(id, [&] { (step++)->run(); });
        if (observer) state_->show(id, observer);
    }
}

const Graph& Executor::graph() const {
    return state_->graph;
}

const MemoryPlan& Executor::memory_plan() const {
    return state_->storage.plan();
}

} // namespace arm_compute::graph
