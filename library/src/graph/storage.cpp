#include "graph/storage.h"

#include "arm_compute/runtime/Devices.h"
#include "core/named_errors.h"
#include "core/sizes.h"
#include "graph/nodes.h"
#include "runtime/packing.h"
#include "runtime/view.h"

namespace arm_compute::graph {
namespace {

/// Every node, each after the one that it is placed in. A host comes before a whole tenant, and after a part.
std::vector<NodeID> hosts_first(const Graph& graph) {
    const auto count = static_cast<NodeID>(graph.nodes().size());
    const auto is_part = [&](NodeID id) { return graph.node(id).placement && graph.node(id).placement->origin; };
    std::vector<NodeID> order;
    for (NodeID id = 0; id < count; ++id)
        if (!is_part(id) && !graph.node(id).is<node::Constant>()) order.push_back(id);
    for (NodeID id = count; id-- > 0;)
        if (is_part(id)) order.push_back(id);
    return order;
}

TensorInfo dense_at(const TensorDescriptor& descriptor, size_t offset) {
    TensorInfo info = descriptor.info();
    const Strides strides = info.strides_in_bytes();
    info.init(descriptor.shape, 1, descriptor.data_type, strides, offset, offset + descriptor.bytes());
    return info;
}

MemoryPlan plan_memory(const Graph& graph, const std::vector<NodeID>& owners, const std::vector<NodeID>& planned,
                       Backend backend, bool reuse) {
    const size_t alignment = backend == Backend::NEON ? 64 : 256;
    std::vector<Lifetime> of_owner(owners.size(), {0, owners.size(), 0, alignment});
    for (NodeID id = 0; id < owners.size(); ++id) {
        const auto touch = [&](NodeID tensor) {
            if (tensor == EmptyNodeID || owners[tensor] == EmptyNodeID) return;
            Lifetime& lifetime = of_owner[owners[tensor]];
            lifetime.first = std::min<size_t>(lifetime.first, id);
            lifetime.last = id;
        };
        touch(id);
        std::ranges::for_each(graph.node(id).inputs, touch);
    }

    const size_t limit = backend == Backend::NEON ? max_bytes : open_device(backend).max_buffer_bytes;
    MemoryPlan plan;
    std::vector<Lifetime> lifetimes;
    for (const NodeID owner : planned) {
        Lifetime& lifetime = lifetimes.emplace_back(of_owner[owner]);
        lifetime.bytes = round_up(graph.descriptor(owner).bytes(), alignment);
        require<LimitExceeded>(lifetime.bytes <= limit, "{}: the result has {} bytes, but the {} device's limit is {}",
                               graph.node(owner).name, lifetime.bytes, to_string(backend), limit);
        plan.blocks.push_back(
            {owner, static_cast<NodeID>(lifetime.first), static_cast<NodeID>(lifetime.last), lifetime.bytes, 0, 0});
    }
    plan.largest_live_bytes = largest_live_bytes(lifetimes);
    if (!reuse)
        for (Lifetime& lifetime : lifetimes) lifetime.first = 0;
    const MemoryLayout layout = pack_at_offsets(lifetimes, limit);
    for (size_t i = 0; i < planned.size(); ++i) {
        plan.blocks[i].arena = layout.places[i].blob;
        plan.blocks[i].offset = layout.places[i].offset;
    }
    plan.arenas = layout.blob_bytes;
    plan.planned_bytes = std::reduce(plan.arenas.begin(), plan.arenas.end());
    return plan;
}

} // namespace

Storage::Storage(const Graph& graph, Backend backend, bool reuse) : tensors_(graph.nodes().size()) {
    const std::vector<NodeID> order = hosts_first(graph);
    std::vector<NodeID> owners(tensors_.size(), EmptyNodeID);
    std::vector<std::pair<const ITensor*, size_t>> homes(tensors_.size()); // Of each owner: a tensor and an offset.
    for (const NodeID id : order) {
        const Node& node = graph.node(id);
        owners[id] = node.placement ? owners[node.placement->host] : id;
        if (!is_any<node::Input, node::Output>(node)) continue;
        with_name_in_errors(node.name, [&] { tensors_[id] = make_tensor(backend, node.output.info()); });
        homes[owners[id]] = {tensors_[id].get(), 0};
    }

    std::vector<NodeID> planned;
    std::ranges::copy_if(order, std::back_inserter(planned),
                         [&](NodeID id) { return owners[id] == id && !homes[id].first; });
    plan_ = plan_memory(graph, owners, planned, backend, reuse);
    for (const size_t bytes : plan_.arenas)
        arenas_.push_back(make_tensor(backend, {TensorShape(bytes), 1, DataType::U8}));
    for (const MemoryPlan::Block& block : plan_.blocks) homes[block.owner] = {arenas_[block.arena].get(), block.offset};

    for (const NodeID id : order) {
        if (tensors_[id]) continue;
        const Node& node = graph.node(id);
        const auto [home, offset] = homes[owners[id]];
        TensorInfo info = node.placement && node.placement->origin
                              ? tensor(node.placement->host).info()->view(node.output.shape, *node.placement->origin)
                              : dense_at(node.output, offset);
        tensors_[id] = make_view(*home, info.set_data_layout(node.output.layout));
    }
}

} // namespace arm_compute::graph
