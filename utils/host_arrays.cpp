#include "utils/host_arrays.h"

#include "arm_compute/core/IGpuTensor.h"
#include "datasets/params.h"

#include <fmt/core.h>

#include <cmath>

namespace arm_compute {

TensorShape graph_utils::permute_shape(TensorShape shape, DataLayout from, DataLayout to) {
    if (from == to) return shape;
    return to == DataLayout::NHWC ? TensorShape(shape[2], shape[0], shape[1], shape[3], shape[4], shape[5])
                                  : TensorShape(shape[1], shape[2], shape[0], shape[3], shape[4], shape[5]);
}

namespace test {
namespace {

using reference::Array;

/// Calls visit(a row's bytes, their offset in a dense array).
template <class Visit>
void for_each_row(const ITensor& tensor, const Visit& visit) {
    const Mapped mapped(const_cast<ITensor&>(tensor));
    const TensorInfo& info = *tensor.info();
    if (!tensor.buffer()) throw Error("the tensor is not allocated");
    if (info.num_channels() != 1) throw Error("the tensor must have one channel");
    const size_t row_bytes = info.dimension(0) * info.element_size();
    for (size_t row = 0; row < info.tensor_shape().total_size_upper(1); ++row) {
        const reference::Index index = reference::index_in(info.tensor_shape(), row * info.dimension(0));
        const size_t offset = std::inner_product(index.begin(), index.end(), info.strides_in_bytes().begin(),
                                                 info.offset_first_element_in_bytes());
        visit(std::span(tensor.buffer() + offset, row_bytes), row * row_bytes);
    }
}

UniformQuantizationInfo quantization_at(const TensorInfo& info, size_t position) {
    const QuantizationInfo& all = info.quantization_info();
    if (all.empty()) return {1, 0};
    return all.uniform(position / (info.tensor_shape().total_size() / all.scale().size()));
}

} // namespace

Array read_tensor(const ITensor& tensor) {
    Array values(tensor.info()->tensor_shape(), tensor.info()->data_type(), tensor.info()->quantization_info());
    for_each_row(tensor,
                 [&](std::span<uint8_t> row, size_t offset) { std::ranges::copy(row, &values.bytes()[offset]); });
    return values;
}

void write_tensor(ITensor& tensor, const Array& values) {
    if (values.bytes().size() != tensor.info()->tensor_shape().total_size() * tensor.info()->element_size())
        throw Error("write_tensor: the values and the tensor differ in size");
    for_each_row(tensor, [&](std::span<uint8_t> row, size_t offset) {
        std::copy_n(&values.bytes()[offset], row.size(), row.begin());
    });
}

void write_converted(ITensor& tensor, const Array& values) {
    const TensorInfo& info = *tensor.info();
    if (values.type() == stored_type(info.data_type())) return write_tensor(tensor, values);
    const reference::NumberFormat& format = reference::format_of(info.data_type());
    const bool quantize = is_data_type_float(values.type()) && is_data_type_quantized(info.data_type());
    Array converted(values.shape(), info.data_type());
    for (size_t i = 0; i < values.size(); ++i) {
        double value = values[i];
        if (quantize) {
            const auto [scale, offset] = quantization_at(info, i);
            value = std::clamp(std::nearbyint(value / scale) + offset, format.lowest, format.highest);
        }
        const bool in_range = value >= format.lowest && value <= format.highest;
        if (format.is_float() ? std::isfinite(value) && !in_range : !in_range || value != std::rint(value))
            throw UsageError(fmt::format("a tensor of {} cannot hold {}", to_string(info.data_type()), value));
        converted.set(i, value);
    }
    write_tensor(tensor, converted);
}

Array read_reals(const ITensor& tensor) {
    const Array stored = read_tensor(tensor);
    Array reals(stored.shape(), DataType::F32);
    const bool quantized = is_data_type_quantized(stored.type());
    for (size_t i = 0; i < stored.size(); ++i) {
        const auto [scale, offset] = quantized ? quantization_at(*tensor.info(), i) : UniformQuantizationInfo{1, 0};
        reals.set(i, scale * (stored[i] - offset));
    }
    return reals;
}

Array relaid(const Array& values, DataLayout from, DataLayout to) {
    if (from == to) return values;
    Array result(graph_utils::permute_shape(values.shape(), from, to), values.type(), values.quantization());
    // Either way, each block of three dimensions is a matrix that is transposed.
    const size_t block = values.shape().total_size_lower(3),
                 columns = values.shape().total_size_lower(from == DataLayout::NHWC ? 1 : 2), rows = block / columns;
    for (size_t start = 0; start < values.size(); start += block)
        for (size_t row = 0; row < rows; ++row)
            for (size_t column = 0; column < columns; ++column)
                result.set(start + column * rows + row, values[start + row * columns + column]);
    return result;
}

} // namespace test
} // namespace arm_compute
