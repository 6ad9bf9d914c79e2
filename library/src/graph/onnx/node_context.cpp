#include "graph/onnx/node_context.h"

#include "arm_compute/core/PixelValue.h"

namespace arm_compute::graph::onnx_import {
namespace {

constexpr size_t max_folded_elements = size_t{1} << 26;

template <class T>
T only(const std::vector<T>& values, const std::string& name) {
    require(values.size() == 1, "{} is not one number of the right type", name);
    return values[0];
}

/// For the lists that other nodes need while importing. Weights are left to the graph, which permutes them as they
/// load.
Value transposed_constant(const Value& value, const Dims& order, const std::vector<double>& numbers) {
    Dims dims;
    std::vector<size_t> steps;
    for (const int64_t axis : order) {
        dims.push_back(value.dims[static_cast<size_t>(axis)]);
        steps.push_back(element_count(std::span(value.dims).subspan(static_cast<size_t>(axis) + 1)));
    }
    std::vector<double> moved(numbers.size());
    for (size_t i = 0; i < moved.size(); ++i) {
        size_t source = 0;
        for (size_t axis = dims.size(), rest = i; axis-- > 0; rest /= static_cast<size_t>(dims[axis]))
            source += rest % static_cast<size_t>(dims[axis]) * steps[axis];
        moved[i] = numbers[source];
    }
    return make_constant(dims, value.type, moved);
}

} // namespace

size_t checked_axis(int64_t axis, int64_t rank) {
    require(axis >= -rank && axis < rank, "there is no axis {} among {}", axis, rank);
    return static_cast<size_t>(axis < 0 ? axis + rank : axis);
}

const Attribute* NodeContext::attribute(const std::string& name) const {
    const auto found = node_.attributes.find(name);
    return found == node_.attributes.end() ? nullptr : &found->second;
}

int64_t NodeContext::integer(const std::string& name, int64_t fallback) const {
    return attribute(name) ? only(attribute(name)->integers, name) : fallback;
}

float NodeContext::real(const std::string& name, float fallback) const {
    return attribute(name) ? only(attribute(name)->reals, name) : fallback;
}

Dims NodeContext::integers(const std::string& name, Dims fallback) const {
    if (attribute(name)) return attribute(name)->integers;
    return fallback;
}

std::string NodeContext::text(const std::string& name, const std::string& fallback) const {
    return attribute(name) ? printable(attribute(name)->text) : fallback;
}

const Value& NodeContext::padded_input(size_t index) const {
    require(has_input(index), "input {} is missing", index);
    const std::string& name = node_.inputs[index];
    const auto found = progress_.values.find(name);
    require(found != progress_.values.end(), "it reads '{}', which no node before it makes", printable(name));
    if (!found->second) throw InputUnknown();
    require(found->second->type != DataType::UNKNOWN, "input {} is of a kind or type that is not supported", index);
    return *found->second;
}

const Value& NodeContext::input(size_t index) const {
    const Value& value = padded_input(index);
    require(value.padding == Value().padding, "it follows Pad, which only a convolution or pooling can");
    return value;
}

const Value& NodeContext::real_input(size_t index) const {
    const Value& value = input(index);
    require(value.type == DataType::F32 || value.type == DataType::F16, "input {} is {}, not F32 or F16", index,
            to_string(value.type));
    return value;
}

void NodeContext::count_folded(size_t elements) {
    progress_.folded_elements += elements;
    require(progress_.folded_elements <= max_folded_elements,
            "folding the model's constants is past the limit of {} elements", max_folded_elements);
}

std::vector<double> NodeContext::numbers(const Value& value) {
    require(value.is_constant(), "an input that must be constant is computed from the model's inputs");
    count_folded(value.size());
    return numbers_of(value);
}

double NodeContext::scalar_input(size_t index) {
    return only(numbers(input(index)), fmt::format("input {}", index));
}

Dims NodeContext::listed(const std::string& name, size_t index) {
    if (!has_input(index)) return integers(name);
    Dims list;
    for (const double number : numbers(input(index))) list.push_back(PixelValue(number).get<int64_t>());
    return list;
}

NodeID NodeContext::node_of(const Value& value) {
    if (!value.is_constant()) return value.node;
    Graph& graph = progress_.graph;
    const std::string name = node_.name + "/Constant";
    if (!value.dequantization) return graph.add_lazy_constant(name, {shape_of(value.dims), value.type}, value.load);
    const auto& [stored, quantization, axis] = *value.dequantization;
    const NodeID integers = graph.add_lazy_constant(name, {shape_of(value.dims), stored, quantization}, value.load);
    const size_t dimension = quantization.scale().size() > 1 ? value.dims.size() - 1 - axis : 0;
    return graph.add(name + "/Dequantize", node::Dequantize{dimension, value.type}, {integers});
}

Value NodeContext::add(Operation operation, const std::vector<Value>& inputs, const QuantizationInfo& quantization,
                       std::optional<size_t> rank) {
    std::vector<NodeID> nodes;
    size_t most_axes = 0;
    for (const Value& input : inputs) {
        nodes.push_back(node_of(input));
        most_axes = std::max(most_axes, input.dims.size());
    }
    const NodeID id = progress_.graph.add(node_.name, std::move(operation), nodes, quantization);
    const TensorDescriptor& result = graph().descriptor(id);
    Value value{.dims = Dims(rank.value_or(most_axes)), .type = result.data_type, .node = id};
    for (size_t d = 0; d < value.dims.size(); ++d)
        value.dims[value.dims.size() - 1 - d] = static_cast<int64_t>(result.shape[d]);
    require(value.size() == result.shape.total_size(), "its inputs' ranks do not suit it");
    return value;
}

Value NodeContext::reshaped(Value value, const Dims& dims) {
    require(element_count(dims) == value.size(), "{} elements cannot take a shape of {}", value.size(),
            element_count(dims));
    if (!value.is_constant() && shape_of(dims) != shape_of(value.dims))
        return add(node::Reshape{shape_of(dims)}, {value}, {}, dims.size());
    if (auto& scaled = value.dequantization; scaled && scaled->quantization.scale().size() > 1 && dims != value.dims) {
        // Several scales can stay only if they run along the outermost axis that counts, before and after.
        const auto outermost = std::ranges::find_if(dims, [](int64_t extent) { return extent != 1; });
        if (element_count(std::span(value.dims).first(scaled->axis)) != 1 || *outermost != value.dims[scaled->axis])
            return make_constant(dims, value.type, numbers(value));
        scaled->axis = static_cast<size_t>(outermost - dims.begin());
    }
    value.dims = dims;
    return value;
}

Value NodeContext::transposed(const Value& value, const Dims& order) {
    const size_t rank = value.dims.size();
    Dims axes(rank);
    std::iota(axes.begin(), axes.end(), 0);
    require(std::ranges::is_permutation(order, axes), "perm does not name each of the {} axes once", rank);
    if (order == axes) return value;
    if (value.is_constant() && !is_data_type_float(value.type))
        return transposed_constant(value, order, numbers(value));
    PermutationVector dimensions;
    for (size_t d = 0; d < rank; ++d) dimensions.set(d, rank - 1 - static_cast<size_t>(order[rank - 1 - d]));
    return add(node::Permute{dimensions}, {value});
}

} // namespace arm_compute::graph::onnx_import
