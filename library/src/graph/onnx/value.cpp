#include "graph/onnx/value.h"

#include "arm_compute/core/PixelValue.h"
#include "core/require.h"

#include <cstring>

namespace arm_compute::graph::onnx_import {
namespace {

template <class Visit>
void with_element(DataType type, const Visit& visit) {
    switch (stored_type(type)) {
    case DataType::U8: return visit(uint8_t{});
    case DataType::S8: return visit(int8_t{});
    case DataType::U16: return visit(uint16_t{});
    case DataType::S16: return visit(int16_t{});
    case DataType::U32: return visit(uint32_t{});
    case DataType::S32: return visit(int32_t{});
    case DataType::U64: return visit(uint64_t{});
    case DataType::S64: return visit(int64_t{});
    case DataType::F16: return visit(half{});
    case DataType::F32: return visit(float{});
    case DataType::F64: return visit(double{});
    default: fail("a constant's type is not supported");
    }
}

} // namespace

size_t element_count(std::span<const int64_t> dims) {
    require(dims.size() <= MAX_DIMS, "a tensor has {} axes, past the limit of {}", dims.size(), MAX_DIMS);
    int64_t count = 1;
    for (const int64_t extent : dims) {
        require(extent >= 0, "a tensor has an extent of {}", extent);
        require(extent <= max_elements / count, "a tensor is past the limit of {} elements", max_elements);
        count *= std::max<int64_t>(extent, 1);
    }
    return std::ranges::count(dims, 0) > 0 ? 0 : static_cast<size_t>(count);
}

TensorShape shape_of(const Dims& dims) {
    require(element_count(dims) > 0, "a tensor is empty");
    TensorShape shape(1);
    for (size_t d = 0; d < dims.size(); ++d) shape.set(d, static_cast<size_t>(dims[dims.size() - 1 - d]));
    return shape;
}

DataType data_type_of(int64_t onnx_type) {
    using enum DataType;
    constexpr std::array types{UNKNOWN, F32, U8, S8, U16, S16, S32, S64, UNKNOWN, U8, F16, F64, U32, U64};
    return onnx_type >= 0 && onnx_type < std::ssize(types) ? types[static_cast<size_t>(onnx_type)] : UNKNOWN;
}

void store(std::byte* elements, DataType type, size_t position, double number) {
    with_element(type, [&]<class T>(T element) {
        element = PixelValue(number).get<T>();
        std::memcpy(elements + position * sizeof(T), &element, sizeof(T));
    });
}

Value constant_of(Dims dims, DataType type, std::shared_ptr<const void> elements) {
    return {std::move(dims), type, [elements = std::move(elements)] { return elements; }};
}

std::vector<double> numbers_of(const Value& constant) {
    std::vector<double> numbers(constant.size());
    const std::shared_ptr<const void> elements = constant.load();
    const auto& dequantization = constant.dequantization;
    with_element(dequantization ? dequantization->stored : constant.type, [&]<class T>(T element) {
        for (size_t i = 0; i < numbers.size(); ++i) {
            std::memcpy(&element, static_cast<const T*>(elements.get()) + i, sizeof(T));
            numbers[i] = static_cast<double>(element);
        }
    });
    if (!dequantization) return numbers;
    const size_t scales = dequantization->quantization.scale().size();
    const size_t run = scales == 1 ? 1 : element_count(std::span(constant.dims).subspan(dequantization->axis + 1));
    for (size_t i = 0; i < numbers.size(); ++i) {
        const auto [scale, offset] = dequantization->quantization.uniform(i / run % scales);
        numbers[i] = scale * (numbers[i] - offset);
    }
    return numbers;
}

} // namespace arm_compute::graph::onnx_import
