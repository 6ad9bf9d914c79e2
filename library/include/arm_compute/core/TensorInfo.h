#pragma once

#include "arm_compute/core/Types.h"

#include <memory>

namespace arm_compute {

class HOGInfo;

/// Shape, type and memory layout of a tensor: dense, unless strides or padding are asked for.
/// Allocating or importing fixes the size; a change of size after that throws.
class TensorInfo {
public:
    TensorInfo() = default;
    TensorInfo(unsigned width, unsigned height, Format format) { init(TensorShape(width, height), format); }
    TensorInfo(const TensorShape& shape, Format format) { init(shape, format); }
    TensorInfo(const TensorShape& shape, size_t channels, DataType type, DataLayout layout = DataLayout::NCHW);
    TensorInfo(const TensorShape& shape, size_t channels, DataType type, const QuantizationInfo& quantization)
        : TensorInfo(shape, channels, type) {
        set_quantization_info(quantization);
    }
    TensorInfo(const TensorShape& shape, size_t channels, DataType type, int fixed_point_position)
        : TensorInfo(shape, channels, type) {
        set_fixed_point_position(fixed_point_position);
    }
    /// The HOG descriptor of an image of this size: an element for each block, with its bins as channels.
    TensorInfo(const HOGInfo& hog_info, unsigned width, unsigned height) { init(hog_info, width, height); }

    void init(const HOGInfo& hog_info, unsigned width, unsigned height);
    void init(const TensorShape& shape, Format format);
    void init(const TensorShape& shape, size_t channels, DataType type);
    /// Describes memory with gaps. Elements of a row are adjacent, and rows and planes do not overlap.
    void init(const TensorShape& shape, size_t channels, DataType type, const Strides& strides_in_bytes,
              size_t offset_first_element_in_bytes, size_t total_size_in_bytes);

    TensorInfo& set_tensor_shape(const TensorShape& shape);
    TensorInfo& set_data_type(DataType type);
    TensorInfo& set_num_channels(size_t channels);
    TensorInfo& set_format(Format format);
    TensorInfo& set_data_layout(DataLayout layout);
    TensorInfo& set_quantization_info(const QuantizationInfo& quantization);
    /// Sets a scale of 2^-position for QS8 and QS16, and nothing for other types.
    TensorInfo& set_fixed_point_position(int position);
    TensorInfo& set_is_resizable(bool resizable);
    void set_valid_region(const ValidRegion& region) { valid_region_ = region; }
    /// Grows the padding around dimensions 0 and 1; returns whether it changed. No function needs padding.
    bool extend_padding(const PaddingSize& padding);

    std::unique_ptr<TensorInfo> clone() const { return std::make_unique<TensorInfo>(*this); }
    /// The box of `shape` at `origin`, in this tensor's memory.
    TensorInfo view(const TensorShape& shape, const Coordinates& origin) const;

    const TensorShape& tensor_shape() const { return shape_; }
    size_t dimension(size_t index) const { return shape_[index]; }
    size_t num_dimensions() const { return shape_.num_dimensions(); }
    DataType data_type() const { return type_; }
    Format format() const { return format_; }
    DataLayout data_layout() const { return layout_; }
    const QuantizationInfo& quantization_info() const { return quantization_; }
    int fixed_point_position() const;
    size_t num_channels() const { return channels_; }
    /// In bytes, for all channels.
    size_t element_size() const { return data_size_from_type(type_) * channels_; }
    /// In bytes, gaps included.
    size_t total_size() const { return total_size_; }
    const Strides& strides_in_bytes() const { return strides_; }
    size_t offset_first_element_in_bytes() const { return offset_; }
    ptrdiff_t offset_element_in_bytes(const Coordinates& position) const;
    PaddingSize padding() const { return padding_; }
    bool has_padding() const { return !padding_.empty(); }
    ValidRegion valid_region() const { return valid_region_; }
    bool is_resizable() const { return resizable_; }
    /// Differs after any change of shape, type, layout or scale, so that a function notices one made after configure().
    uint64_t revision() const { return revision_; }

private:
    void lay_out(const TensorShape& shape, size_t channels, DataType type, const PaddingSize& padding);

    TensorShape shape_;
    DataType type_ = DataType::UNKNOWN;
    Format format_ = Format::UNKNOWN;
    DataLayout layout_ = DataLayout::NCHW;
    QuantizationInfo quantization_;
    size_t channels_ = 1;
    Strides strides_;
    size_t offset_ = 0, total_size_ = 0;
    PaddingSize padding_;
    ValidRegion valid_region_;
    bool resizable_ = true;
    uint64_t revision_ = 0;
};

using ITensorInfo = TensorInfo;

} // namespace arm_compute
