// Nodes that move elements, and those with which exporters compute shapes. All extents are known, so the latter fold.
#include "graph/onnx/node_context.h"

#include "runtime/host_memory.h"

#include <cstring>

namespace arm_compute::graph::onnx_import {
namespace {

Value constant(NodeContext& n) {
    if (const Attribute* const value = n.attribute("value"); value && value->tensor) return *value->tensor;
    if (n.attribute("value_int")) return make_constant({}, DataType::S64, std::array{n.integer("value_int", 0)});
    if (n.attribute("value_float")) return make_constant({}, DataType::F32, std::array{n.real("value_float", 0)});
    if (const Attribute* const list = n.attribute("value_floats"))
        return make_constant({std::ssize(list->reals)}, DataType::F32, list->reals);
    const Attribute* const list = n.attribute("value_ints");
    require(list, "it has no value");
    return make_constant({std::ssize(list->integers)}, DataType::S64, list->integers);
}

Value constant_of_shape(NodeContext& n) {
    const Attribute* const given = n.attribute("value");
    const Value element = given && given->tensor ? *given->tensor : make_constant({}, DataType::F32, std::array{0});
    require(element.is_constant() && element.size() == 1, "value is not one number");
    Value value{n.listed("", 0), element.type};
    value.load = [element, count = value.size()]() -> std::shared_ptr<const void> {
        const size_t width = data_size_from_type(element.type);
        const std::shared_ptr<const void> one = element.load();
        const std::shared_ptr<uint8_t> all = allocate_host(count * width + 1);
        for (size_t i = 0; i < count; ++i) std::memcpy(all.get() + i * width, one.get(), width);
        return all;
    };
    return value;
}

Value shape(NodeContext& n) {
    const Value& input = n.padded_input(0);
    const auto place = [&](int64_t axis) {
        return std::clamp<int64_t>(axis < 0 ? axis + input.rank() : axis, 0, input.rank());
    };
    const int64_t start = place(n.integer("start", 0)), end = std::max(start, place(n.integer("end", INT64_MAX)));
    return make_constant({end - start}, DataType::S64, Dims(input.dims.begin() + start, input.dims.begin() + end));
}

/// The slices `indices` of a constant along one axis.
Value picked(NodeContext& n, const Value& value, size_t axis, const Dims& indices) {
    const std::vector<double> numbers = n.numbers(value);
    const size_t run = element_count(std::span(value.dims).subspan(axis + 1));
    Dims dims = value.dims;
    dims[axis] = std::ssize(indices);
    n.count_folded(element_count(dims));
    std::vector<double> kept(element_count(dims));
    for (size_t i = 0; i < kept.size(); ++i) {
        const size_t index = checked_axis(indices[i / run % indices.size()], value.dims[axis]);
        kept[i] = numbers[(i / run / indices.size() * static_cast<size_t>(value.dims[axis]) + index) * run + i % run];
    }
    return make_constant(dims, value.type, kept);
}

Value gather(NodeContext& n) {
    const int64_t given = n.integer("axis", 0);
    require(!n.is_computed(0), "only constants and shapes can be indexed");
    const Value &data = n.input(0), &indices = n.input(1);
    const size_t axis = checked_axis(given, data.rank());
    Dims dims = data.dims;
    dims.insert(dims.erase(dims.begin() + static_cast<ptrdiff_t>(axis)), indices.dims.begin(), indices.dims.end());
    return n.reshaped(picked(n, data, axis, n.listed("", 1)), dims);
}

Value slice(NodeContext& n) {
    require(!n.is_computed(0), "only constants and shapes can be sliced");
    Value value = n.input(0);
    const Dims starts = n.listed("starts", 1), ends = n.listed("ends", 2), axes = n.listed("axes", 3),
               steps = n.listed("", 4);
    for (const Dims* list : {&ends, &axes, &steps})
        require(list->size() == starts.size() || (list->empty() && list != &ends), "its lists differ in length");
    for (size_t i = 0; i < starts.size(); ++i) {
        const size_t axis = checked_axis(axes.empty() ? static_cast<int64_t>(i) : axes[i], value.rank());
        const int64_t extent = value.dims[axis],
                      step = steps.empty() ? 1 : std::clamp(steps[i], -max_elements, max_elements);
        require(step != 0, "a step is 0");
        const auto place = [&](int64_t index, int64_t lowest) {
            return std::min(std::max(index < 0 ? index + extent : index, lowest), step > 0 ? extent : extent - 1);
        };
        n.count_folded(static_cast<size_t>(extent));
        Dims indices;
        const int64_t end = place(ends[i], step > 0 ? 0 : -1);
        for (int64_t at = place(starts[i], 0); step > 0 ? at < end : at > end; at += step) indices.push_back(at);
        value = picked(n, value, axis, indices);
    }
    return value;
}

Value concatenate(NodeContext& n) {
    require(n.attribute("axis"), "axis is missing");
    const size_t axis = checked_axis(n.integer("axis", 0), n.input(0).rank());
    Dims dims = n.input(0).dims;
    dims[axis] = 0;
    std::vector<Value> parts;
    for (size_t i = 0; i < n.input_count(); ++i) {
        const Value& part = parts.emplace_back(n.input(i));
        for (size_t other = 0; other < dims.size(); ++other)
            require(part.dims.size() == dims.size() && (other == axis || part.dims[other] == dims[other]),
                    "its inputs' shapes do not match");
        dims[axis] += part.dims[axis];
    }
    if (!std::ranges::all_of(parts, &Value::is_constant)) {
        for (size_t i = 0; i < parts.size(); ++i) n.real_input(i);
        return n.add(node::Concatenate{dims.size() - 1 - axis}, parts);
    }
    n.count_folded(element_count(dims));
    std::vector<double> joined(element_count(dims));
    const size_t whole_run = element_count(std::span(dims).subspan(axis));
    size_t start = 0;
    for (const Value& part : parts) {
        const std::vector<double> numbers = n.numbers(part);
        const size_t run = element_count(std::span(part.dims).subspan(axis));
        for (size_t i = 0; i < numbers.size(); ++i) joined[i / run * whole_run + start + i % run] = numbers[i];
        start += run;
    }
    return make_constant(dims, parts[0].type, joined);
}

Value reshape(NodeContext& n) {
    const bool zero_copies = n.integer("allowzero", 0) == 0;
    const Value& input = n.input(0);
    Dims dims = n.listed("", 1);
    for (size_t axis = 0; axis < std::min(dims.size(), input.dims.size()); ++axis)
        if (dims[axis] == 0 && zero_copies) dims[axis] = input.dims[axis];
    if (const auto open = std::ranges::find(dims, -1); open != dims.end()) {
        *open = 1;
        *open = static_cast<int64_t>(input.size() / std::max<size_t>(element_count(dims), 1));
    }
    return n.reshaped(input, dims);
}

Value flatten(NodeContext& n) {
    const int64_t given = n.integer("axis", 1);
    const Value& input = n.input(0);
    const size_t axis = given == input.rank() ? input.dims.size() : checked_axis(given, input.rank());
    const std::span dims = input.dims;
    return n.reshaped(input, {static_cast<int64_t>(element_count(dims.first(axis))),
                              static_cast<int64_t>(element_count(dims.subspan(axis)))});
}

Value squeeze(NodeContext& n) {
    const Value& input = n.input(0);
    std::set<size_t> axes;
    for (const int64_t axis : n.listed("axes", 1)) axes.insert(checked_axis(axis, input.rank()));
    Dims dims;
    for (size_t axis = 0; axis < input.dims.size(); ++axis)
        if (axes.empty() ? input.dims[axis] != 1 : !axes.contains(axis)) dims.push_back(input.dims[axis]);
    return n.reshaped(input, dims);
}

Value unsqueeze(NodeContext& n) {
    const Value& input = n.input(0);
    const Dims given = n.listed("axes", 1);
    std::set<size_t> axes;
    for (const int64_t axis : given) axes.insert(checked_axis(axis, input.rank() + std::ssize(given)));
    require(axes.size() == given.size(), "an axis is given twice");
    Dims dims = input.dims;
    for (const size_t axis : axes) dims.insert(dims.begin() + static_cast<ptrdiff_t>(axis), 1);
    return n.reshaped(input, dims);
}

Value transpose(NodeContext& n) {
    Dims reversed(n.input(0).dims.size());
    std::iota(reversed.rbegin(), reversed.rend(), 0);
    return n.transposed(n.input(0), n.integers("perm", reversed));
}

} // namespace

std::vector<Importer> shape_importers() {
    return {
        {"Constant", constant, {"value", "value_float", "value_floats", "value_int", "value_ints"}},
        {"ConstantOfShape", constant_of_shape, {"value"}},
        {"Shape", shape, {"end", "start"}},
        {"Gather", gather, {"axis"}},
        {"Slice", slice, {"axes", "ends", "starts"}},
        {"Concat", concatenate, {"axis"}},
        {"Reshape", reshape, {"allowzero"}},
        {"Flatten", flatten, {"axis"}},
        {"Squeeze", squeeze, {"axes"}},
        {"Unsqueeze", unsqueeze, {"axes"}},
        {"Transpose", transpose, {"perm"}},
    };
}

} // namespace arm_compute::graph::onnx_import
