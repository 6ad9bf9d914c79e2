#pragma once

#include "core/require.h"
#include "graph/onnx/model_file.h"

namespace arm_compute::graph::onnx_import {

/// What the nodes so far have made of the model.
struct Progress {
    Graph graph;
    int64_t opset;
    /// Empty for the results of a node that could not be imported.
    std::map<std::string, std::optional<Value>> values{};
    /// The values that depend on the elements of the model's inputs, whether or not they could be imported.
    std::set<std::string> computed{};
    size_t folded_elements = 0;
};

/// A node reads the result of one that could not be imported, and cannot be judged any further.
class InputUnknown : public std::exception {};

/// One ONNX node on its way into the graph. What it cannot do, it throws as an Error.
class NodeContext {
public:
    NodeContext(Progress& progress, const ModelNode& node) : progress_(progress), node_(node) {}

    int64_t opset() const { return progress_.opset; }
    const Graph& graph() const { return progress_.graph; }
    const std::string& type() const { return node_.type; }

    const Attribute* attribute(const std::string& name) const;
    int64_t integer(const std::string& name, int64_t fallback) const;
    float real(const std::string& name, float fallback) const;
    Dims integers(const std::string& name, Dims fallback = {}) const;
    std::string text(const std::string& name, const std::string& fallback) const;

    size_t input_count() const { return node_.inputs.size(); }
    bool has_input(size_t index) const { return index < input_count() && !node_.inputs[index].empty(); }
    /// Known even where the input itself is not.
    bool is_computed(size_t index) const {
        return has_input(index) && progress_.computed.contains(node_.inputs[index]);
    }
    /// With the padding that Pad left on it, which the caller must apply.
    const Value& padded_input(size_t index) const;
    const Value& input(size_t index) const;
    /// An input that holds floats.
    const Value& real_input(size_t index) const;

    /// The values of a constant.
    std::vector<double> numbers(const Value& value);
    double scalar_input(size_t index);
    /// A list that old opsets give as an attribute, and new ones as an input.
    Dims listed(const std::string& name, size_t index);
    /// Counts `elements` towards the limit on what is computed while importing.
    void count_folded(size_t elements);

    /// Appends a node. Its result has `rank` axes, by default as many as the input with the most.
    Value add(Operation operation, const std::vector<Value>& inputs, const QuantizationInfo& quantization = {},
              std::optional<size_t> rank = {});
    /// The same elements under other extents.
    Value reshaped(Value value, const Dims& dims);
    /// Axis i of the result is axis order[i] of `value`.
    Value transposed(const Value& value, const Dims& order);
    NodeID node_of(const Value& value);

private:
    Progress& progress_;
    const ModelNode& node_;
};

/// From 0, where `axis` may count back from the end.
size_t checked_axis(int64_t axis, int64_t rank);

/// How one type of node is imported. It reads its attributes before its inputs, so that those it does not support are
/// found even where the inputs are unknown.
struct Importer {
    std::string_view type;
    Value (*import)(NodeContext&);
    std::vector<std::string_view> attributes{}; ///< Any other might change the meaning, and is refused.
};

std::vector<Importer> layer_importers();
std::vector<Importer> pointwise_importers();
std::vector<Importer> shape_importers();

} // namespace arm_compute::graph::onnx_import
