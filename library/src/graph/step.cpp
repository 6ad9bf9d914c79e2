#include "graph/step.h"

#include "arm_compute/runtime/Devices.h"
#include "graph/constants.h"
#include "graph/lowering.h"
#include "runtime/allocator_of.h"
#include "runtime/view.h"

#include <cstring>

namespace arm_compute::graph {
namespace {

void allocate_with(ITensor& tensor, const void* elements) {
    allocator_of(tensor).allocate();
    const Mapped mapped(tensor);
    std::memcpy(tensor.buffer(), elements, tensor.info()->total_size());
}

/// prepare() would freeze those before the node that makes them has run.
bool has_computed_parameters(const Graph& graph, const Node& node) {
    const size_t end = node.is<node::BatchNormalization>() ? node.inputs.size()
                       : has_weights(node)                 ? size_t{residual_slot}
                                                           : 0;
    for (size_t slot = weights_slot; slot < end; ++slot)
        if (node.input(slot) != EmptyNodeID && !graph.node(node.input(slot)).is<node::Constant>()) return true;
    return false;
}

} // namespace

Step::Step(const Graph& graph, NodeID id, const Storage& storage, Backend backend,
           const std::shared_ptr<IMemoryManager>& scratch)
    : id_(id) {
    const Node& node = graph.node(id);
    if (node.inputs.empty() || (repeats_input(node) && node.placement && !node.placement->origin)) return;

    // Each reader has its own tensor of a constant, since one may pack it and another not.
    const auto tensor_of = [&](NodeID input) -> ITensor* {
        if (input == EmptyNodeID) return nullptr;
        if (!graph.node(input).is<node::Constant>()) return &storage.tensor(input);
        return constants_.emplace_back(input, make_tensor(backend, graph.descriptor(input).info(), false)).second.get();
    };
    std::vector<ITensor*> inputs;
    std::ranges::transform(node.inputs, std::back_inserter(inputs), tensor_of);
    ITensor& output = storage.tensor(id);

    const auto* const concatenate = node.as<node::Concatenate>();
    const auto is_in_output = [&](NodeID input) {
        const std::optional<Placement>& placement = graph.node(input).placement;
        return placement && placement->host == id;
    };
    if (!concatenate || std::ranges::none_of(node.inputs, is_in_output)) {
        add(node.operation, inputs, output, scratch);
        return;
    }
    Coordinates origin;
    for (size_t i = 0; i < inputs.size(); ++i) {
        const Node& part = graph.node(node.inputs[i]);
        if (!is_in_output(node.inputs[i]) || part.placement->origin != origin)
            add(*concatenate, {inputs[i]},
                *views_.emplace_back(make_view(output, output.info()->view(part.output.shape, origin))), scratch);
        origin[concatenate->axis] += static_cast<int>(part.output.shape[concatenate->axis]);
    }
}

void Step::add(const Operation& operation, const std::vector<ITensor*>& inputs, ITensor& output,
               const std::shared_ptr<IMemoryManager>& scratch) {
    with_operator(operation, inputs, &output, [&]<class Op>(std::type_identity<Op>, const auto&... arguments) {
        auto function = std::make_unique<Op>();
        function->set_memory_manager(scratch);
        function->configure(arguments...);
        if constexpr (std::is_base_of_v<op::AnyConvolution, Op>) method_ = to_string(function->method());
        functions_.push_back(std::move(function));
    });
}

void Step::prepare(const Graph& graph) {
    // On the host, weights are packed straight from wherever they were loaded.
    std::vector<Elements> borrowed;
    for (const auto& [id, tensor] : constants_) {
        const Elements elements = load(graph.node(id));
        auto* const host = dynamic_cast<Tensor*>(tensor.get());
        if (host)
            host->allocator()->import_memory(const_cast<void*>(elements.get())).throw_if_error();
        else
            allocate_with(*tensor, elements.get());
        borrowed.push_back(host ? elements : nullptr);
    }
    if (!has_computed_parameters(graph, graph.node(id_)))
        for (const std::unique_ptr<IFunction>& function : functions_) function->prepare();
    for (size_t i = 0; i < constants_.size(); ++i) {
        ITensor& tensor = *constants_[i].second;
        if (!tensor.is_used())
            allocator_of(tensor).free();
        else if (borrowed[i])
            allocate_with(tensor, borrowed[i].get()); // Or it could keep a whole model file alive.
    }
}

} // namespace arm_compute::graph
