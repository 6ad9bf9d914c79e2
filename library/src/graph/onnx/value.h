#pragma once

#include "arm_compute/graph/Graph.h"

#include <span>

namespace arm_compute::graph::onnx_import {

/// Extents in ONNX's order, the outermost first.
using Dims = std::vector<int64_t>;

inline constexpr int64_t max_elements = INT32_MAX;

/// Throws for a negative extent, or for more elements or axes than a tensor may have.
size_t element_count(std::span<const int64_t> dims);
TensorShape shape_of(const Dims& dims);
/// From TensorProto.DataType. UNKNOWN for strings, complex numbers and types narrower than the library's.
DataType data_type_of(int64_t onnx_type);

/// A tensor of the model: a constant, or else the result of a node of the graph.
struct Value {
    /// How the stored integers of a constant that was dequantised become its real values.
    struct Dequantization {
        DataType stored;
        QuantizationInfo quantization;
        size_t axis;
    };

    bool is_constant() const { return static_cast<bool>(load); }
    size_t size() const { return element_count(dims); }
    int64_t rank() const { return std::ssize(dims); }

    Dims dims;
    DataType type = DataType::UNKNOWN;
    node::Constant::Loader load{};
    std::optional<Dequantization> dequantization{};

    NodeID node = EmptyNodeID;
    /// Zeros that Pad put around the planes, for the next layer to add to its own: top, left, bottom, right.
    /// `dims` includes them, and the node's tensor does not.
    std::array<int64_t, 4> padding{};
};

/// Integers are truncated and saturated.
void store(std::byte* elements, DataType type, size_t position, double number);
Value constant_of(Dims dims, DataType type, std::shared_ptr<const void> elements);

template <class Numbers>
Value make_constant(Dims dims, DataType type, const Numbers& numbers) {
    const auto bytes = std::make_shared<std::vector<std::byte>>(numbers.size() * data_size_from_type(type) + 1);
    size_t position = 0;
    for (const auto number : numbers) store(bytes->data(), type, position++, static_cast<double>(number));
    return constant_of(std::move(dims), type, {bytes, bytes->data()});
}

/// A constant's real values.
std::vector<double> numbers_of(const Value& constant);

} // namespace arm_compute::graph::onnx_import
