#include "networks/rewrite.h"

#include "arm_compute/graph.h"
#include "utils/host_arrays.h"

#include <cmath>

namespace arm_compute::networks {
namespace {

using namespace graph;

/// It always holds 0, which padding and ReLU need exactly.
struct Range {
    float low = 0, high = 0;

    /// To six significant bits, so that the last bits of a result, which vary with the processor, rarely matter.
    static float widened(float end) {
        if (end == 0) return 0;
        const float step = std::ldexp(1.0F, std::ilogb(end) - 5);
        return std::copysign(std::ceil(std::abs(end) / step) * step, end);
    }
    QuantizationInfo quantization() const {
        const float from = widened(low), scale = std::max((widened(high) - from) / 255, 1e-8F);
        return {scale, static_cast<int>(std::lround(-from / scale))};
    }
};

Graph with_batch_normalization_folded(Graph graph) {
    GraphConfig config{.disabled_passes = {all_passes.begin(), all_passes.end()}};
    config.disabled_passes.erase(Pass::FoldBatchNormalization);
    create_default_pass_manager(Target::NEON, config).run_all(graph);
    return rewritten(graph, [](Graph& to, NodeID, const Node& node) { return copy_node(to, node); });
}

std::vector<Range> measured_ranges(const Graph& graph, const std::function<void(ITensor&)>& fill) {
    Executor executor(graph, Target::NEON, {.disabled_passes = {Pass::FuseResiduals, Pass::FuseActivations}});
    for (size_t i = 0; i < executor.num_inputs(); ++i) fill(executor.input(i));
    std::vector<Range> ranges(graph.nodes().size());
    executor.run([&](NodeID id, const ITensor& tensor) {
        const reference::Array values = test::read_tensor(tensor);
        for (size_t i = 0; i < values.size(); ++i) {
            const auto value = static_cast<float>(values[i]);
            if (!std::isfinite(value))
                throw Error("cannot quantise '" + graph.node(id).name + "': it gives " + std::to_string(value));
            ranges[id] = {std::min(ranges[id].low, value), std::max(ranges[id].high, value)};
        }
    });
    return ranges;
}

/// Where a node only picks or moves values, its inputs and its result share one scale, and need no arithmetic.
void share_ranges(const Graph& graph, std::vector<Range>& ranges) {
    std::vector<NodeID> group(ranges.size());
    std::iota(group.begin(), group.end(), 0);
    for (NodeID id = 0; id < group.size(); ++id) {
        const Node& node = graph.node(id);
        const auto* const pooling = node.as<node::Pooling>();
        if (node.is<node::Concatenate>() || node.is<node::Reshape>() || node.is<node::Flatten>() ||
            node.is<node::Permute>() || (pooling && pooling->info.pool_type == PoolingType::MAX))
            for (const NodeID input : node.inputs) std::ranges::replace(group, NodeID{group[input]}, id);
    }
    for (NodeID id = 0; id < group.size(); ++id) {
        Range& whole = ranges[group[id]];
        whole = {std::min(whole.low, ranges[id].low), std::max(whole.high, ranges[id].high)};
    }
    for (NodeID id = 0; id < group.size(); ++id) ranges[id] = ranges[group[id]];
}

/// The dimension of a layer's weights along which its output channels run, if it has weights.
std::optional<size_t> filter_dimension(const Node& node) {
    if (node.is<node::Convolution>()) return 3;
    if (node.is<node::DepthwiseConvolution>()) return node.output.index(DataLayoutDimension::CHANNEL);
    if (const auto* const dense = node.as<node::FullyConnected>())
        return dense->info.transpose_weights && !dense->info.are_weights_reshaped ? 1 : 0;
    return {};
}

/// The elements of a constant, with the channel of each.
class Channels {
public:
    Channels(Node constant, size_t dimension)
        : node_(std::move(constant)), dimension_(dimension), elements_(node_.as<node::Constant>()->load()) {}

    size_t count() const { return node_.output.shape[dimension_]; }

    template <class Visit>
    void for_each(const Visit& visit) const {
        const TensorShape& shape = node_.output.shape;
        const size_t run = shape.total_size_lower(dimension_), size = shape.total_size();
        for (size_t start = 0, channel = 0; start < size; start += run, channel = (channel + 1) % count())
            for (size_t i = start; i < start + run; ++i)
                visit(i, channel, static_cast<const float*>(elements_.get())[i]);
    }

    /// Adds the integers, and a node that dequantises them.
    template <class Integer>
    NodeID add_to(Graph& graph, DataType type, const std::vector<float>& scales) const {
        const auto integers = std::make_shared<std::vector<Integer>>(node_.output.shape.total_size());
        for_each([&](size_t i, size_t channel, float value) {
            (*integers)[i] = static_cast<Integer>(std::lrint(value / scales[channel]));
        });
        const NodeID stored = graph.add_constant(node_.name, {node_.output.shape, type, scales, node_.output.layout},
                                                 {integers, integers->data()});
        return graph.add(node_.name + "/Dequantize", node::Dequantize{dimension_}, {stored});
    }

private:
    Node node_;
    size_t dimension_;
    std::shared_ptr<const void> elements_;
};

void quantize_weights(Graph& graph, Node& layer, size_t dimension, float input_scale) {
    const auto is_constant = [&](size_t input) { return graph.node(layer.input(input)).is<node::Constant>(); };
    const bool has_biases = layer.input(2) != EmptyNodeID;
    if (!is_constant(1) || (has_biases && !is_constant(2))) return;
    const Channels weights(graph.node(layer.input(1)), dimension);
    std::vector<float> scales(weights.count(), 1e-12F);
    weights.for_each(
        [&](size_t, size_t c, float value) { scales[c] = std::max(scales[c], std::abs(value) / INT8_MAX); });
    if (has_biases) {
        // Weights that are nearly zero must not make their bias overflow.
        const Channels biases(graph.node(layer.input(2)), 0);
        biases.for_each([&](size_t, size_t c, float value) {
            scales[c] = std::max(scales[c], std::abs(value) / input_scale / 0x1p24F);
        });
        std::vector<float> products = scales;
        for (float& product : products) product *= input_scale;
        layer.inputs[2] = biases.add_to<int32_t>(graph, DataType::S32, products);
    }
    layer.inputs[1] = weights.add_to<int8_t>(graph, DataType::QSYMM8_PER_CHANNEL, scales);
}

} // namespace

NodeID copy_node(Graph& graph, const Node& node) {
    if (node.is<node::Input>()) return graph.add_input(node.name, node.output);
    if (node.is<node::Output>()) return graph.add_output(node.name, node.input(0));
    if (const auto* const constant = node.as<node::Constant>())
        return graph.add_lazy_constant(node.name, node.output, constant->load);
    return graph.add(node.name, node.operation, node.inputs, node.output.quant_info);
}

Graph rewritten(const Graph& original, const std::function<NodeID(Graph&, NodeID, Node)>& add) {
    Graph graph(original.name());
    std::vector<NodeID> new_ids;
    for (Node node : original.nodes()) {
        for (NodeID& input : node.inputs)
            if (input != EmptyNodeID) input = new_ids[input];
        new_ids.push_back(add(graph, static_cast<NodeID>(new_ids.size()), std::move(node)));
    }
    return graph;
}

Graph quantized(Graph graph, const std::function<void(ITensor&)>& fill) {
    for (const Node& node : graph.nodes())
        if (node.output.data_type != DataType::F32)
            throw Error("only an F32 graph can be quantised, but '" + node.name + "' is " +
                        std::string(to_string(node.output.data_type)));
    graph = with_batch_normalization_folded(std::move(graph));
    std::vector<Range> ranges = measured_ranges(graph, fill);
    share_ranges(graph, ranges);
    // A layer and the activation that alone reads it are rounded once, together.
    std::vector<bool> needs_rounding(ranges.size());
    for (const Node& reader : graph.nodes())
        for (const NodeID input : reader.inputs)
            if (input != EmptyNodeID && (!reader.is<node::Activation>() || graph.node(input).is<node::Input>()))
                needs_rounding[input] = true;
    return rewritten(graph, [&](Graph& to, NodeID id, Node node) {
        if (const auto dimension = filter_dimension(node))
            quantize_weights(to, node, *dimension, ranges[graph.node(id).input(0)].quantization().uniform().scale);
        const NodeID copy = copy_node(to, node);
        if (!needs_rounding[id] || node.is<node::Constant>() || node.is<node::Softmax>()) return copy;
        const NodeID integers = to.add(node.name + "/Quantize", node::Quantize{}, {copy}, ranges[id].quantization());
        return to.add(node.name + "/Dequantize", node::Dequantize{}, {integers});
    });
}

} // namespace arm_compute::networks
