#pragma once

#include "arm_compute/core/TensorInfo.h"

namespace arm_compute::graph {

/// A dense tensor of the graph. Feature maps are [W, H, C, N] in NCHW and [C, W, H, N] in NHWC.
struct TensorDescriptor {
    TensorDescriptor() = default;
    TensorDescriptor(const TensorShape& shape, DataType data_type, QuantizationInfo quant_info = {},
                     DataLayout layout = DataLayout::NCHW)
        : shape(shape), data_type(data_type), quant_info(std::move(quant_info)), layout(layout) {}

    /// Changes the tag alone: the shape must already be in that layout's order.
    TensorDescriptor& set_layout(DataLayout data_layout) {
        layout = data_layout;
        return *this;
    }
    TensorDescriptor& set_quantization_info(QuantizationInfo quantization) {
        quant_info = std::move(quantization);
        return *this;
    }

    size_t index(DataLayoutDimension dimension) const { return get_data_layout_dimension_index(layout, dimension); }
    size_t extent(DataLayoutDimension dimension) const { return shape[index(dimension)]; }
    size_t bytes() const { return shape.total_size() * data_size_from_type(data_type); }
    TensorInfo info() const { return TensorInfo(shape, 1, data_type, layout).set_quantization_info(quant_info); }
    bool operator==(const TensorDescriptor&) const = default;

    TensorShape shape;
    DataType data_type = DataType::UNKNOWN;
    QuantizationInfo quant_info;
    DataLayout layout = DataLayout::NCHW;
};

} // namespace arm_compute::graph
