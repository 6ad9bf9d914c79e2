#include "arm_compute/core/TensorInfo.h"

#include "core/require.h"
#include "core/sizes.h"

#include <atomic>
#include <cmath>

namespace arm_compute {
namespace {

uint64_t next_revision() {
    static std::atomic<uint64_t> last{0};
    return ++last;
}

std::pair<size_t, DataType> channels_and_type(Format format) {
    switch (format) {
    case Format::U8: return {1, DataType::U8};
    case Format::S16: return {1, DataType::S16};
    case Format::U16: return {1, DataType::U16};
    case Format::S32: return {1, DataType::S32};
    case Format::U32: return {1, DataType::U32};
    case Format::F16: return {1, DataType::F16};
    case Format::F32: return {1, DataType::F32};
    case Format::UV88:
    case Format::YUYV422:
    case Format::UYVY422: return {2, DataType::U8};
    case Format::RGB888: return {3, DataType::U8};
    case Format::RGBA8888: return {4, DataType::U8};
    case Format::NV12:
    case Format::NV21:
    case Format::IYUV:
    case Format::YUV444: fail("TensorInfo: the format is planar, so it needs a MultiImage");
    default: return {1, DataType::UNKNOWN};
    }
}

} // namespace

size_t checked_product(size_t a, size_t b) {
    require<LimitExceeded>(b == 0 || a <= max_bytes / b, "{} x {} bytes is past the limit of 2^48", a, b);
    return a * b;
}

TensorInfo::TensorInfo(const TensorShape& shape, size_t channels, DataType type, DataLayout layout) : layout_(layout) {
    init(shape, channels, type);
}

void TensorInfo::lay_out(const TensorShape& shape, size_t channels, DataType type, const PaddingSize& padding) {
    require(resizable_, "TensorInfo: the size of an allocated tensor or a view cannot change");
    Strides strides;
    size_t size = checked_product(data_size_from_type(type), channels);
    const std::array<size_t, MAX_DIMS> margins{size_t{padding.left} + padding.right,
                                               size_t{padding.top} + padding.bottom};
    for (size_t d = 0; d < MAX_DIMS; ++d) {
        strides[d] = size;
        size = checked_product(size, shape[d] == 0 ? 0 : std::min(shape[d], max_bytes + 1) + margins[d]);
    }
    strides.set_num_dimensions(shape.num_dimensions());
    if (type != type_ || channels != channels_) format_ = Format::UNKNOWN;
    shape_ = shape;
    channels_ = channels;
    type_ = type;
    padding_ = padding;
    strides_ = strides;
    offset_ = padding.left * strides[0] + padding.top * strides[1];
    total_size_ = size;
    valid_region_ = {Coordinates(), shape};
    revision_ = next_revision();
}

void TensorInfo::init(const TensorShape& shape, size_t channels, DataType type) {
    lay_out(shape, channels, type, {});
}

void TensorInfo::init(const TensorShape& shape, Format format) {
    const auto [channels, type] = channels_and_type(format);
    init(shape, channels, type);
    format_ = format;
}

void TensorInfo::init(const TensorShape& shape, size_t channels, DataType type, const Strides& strides_in_bytes,
                      size_t offset_first_element_in_bytes, size_t total_size_in_bytes) {
    TensorInfo result = *this;
    result.init(shape, channels, type);
    const size_t element = result.element_size(), scalar = data_size_from_type(type);
    require(result.total_size_ > 0, "TensorInfo: strides need a shape and a data type");
    require(shape[0] == 1 || strides_in_bytes[0] == element,
            "TensorInfo: stride 0 is {}, but must be the element size {}", strides_in_bytes[0], element);
    size_t spanned = shape[0] * element;
    for (size_t d = 1; d < MAX_DIMS; ++d) {
        const size_t stride = shape[d] == 1 ? spanned : strides_in_bytes[d];
        require(stride >= spanned && stride % scalar == 0,
                "TensorInfo: stride {} is {}, but must be a multiple of {} and at least {}", d, stride, scalar,
                spanned);
        result.strides_[d] = stride;
        spanned += checked_product(stride, shape[d] - 1);
    }
    const size_t offset = offset_first_element_in_bytes, total = checked_product(total_size_in_bytes, 1);
    require(offset % scalar == 0, "TensorInfo: the offset is {}, but must be a multiple of {}", offset, scalar);
    require(offset <= total && spanned <= total - offset,
            "TensorInfo: the total size is {}, but {} bytes follow offset {}", total, spanned, offset);
    result.offset_ = offset;
    result.total_size_ = total;
    *this = result;
}

TensorInfo& TensorInfo::set_tensor_shape(const TensorShape& shape) {
    if (shape != shape_) lay_out(shape, channels_, type_, padding_);
    return *this;
}

TensorInfo& TensorInfo::set_data_type(DataType type) {
    if (type != type_) lay_out(shape_, channels_, type, padding_);
    return *this;
}

TensorInfo& TensorInfo::set_num_channels(size_t channels) {
    if (channels != channels_) lay_out(shape_, channels, type_, padding_);
    return *this;
}

TensorInfo& TensorInfo::set_format(Format format) {
    const auto [channels, type] = channels_and_type(format);
    set_num_channels(channels).set_data_type(type);
    format_ = format;
    return *this;
}

TensorInfo& TensorInfo::set_data_layout(DataLayout layout) {
    if (layout != layout_) revision_ = next_revision();
    layout_ = layout;
    return *this;
}

TensorInfo& TensorInfo::set_quantization_info(const QuantizationInfo& quantization) {
    if (quantization != quantization_) revision_ = next_revision();
    quantization_ = quantization;
    return *this;
}

TensorInfo& TensorInfo::set_fixed_point_position(int position) {
    if (!is_data_type_fixed_point(type_)) return *this;
    const auto bits = static_cast<int>(8 * data_size_from_type(type_));
    require(position >= 0 && position < bits, "TensorInfo: the fixed-point position is {}, but must be 0 to {} for {}",
            position, bits - 1, to_string(type_));
    return set_quantization_info(std::ldexp(1.0F, -position));
}

int TensorInfo::fixed_point_position() const {
    return is_data_type_fixed_point(type_) && !quantization_.empty() ? -std::ilogb(quantization_.uniform().scale) : 0;
}

TensorInfo& TensorInfo::set_is_resizable(bool resizable) {
    resizable_ = resizable;
    return *this;
}

bool TensorInfo::extend_padding(const PaddingSize& padding) {
    const PaddingSize grown(std::max(padding_.top, padding.top), std::max(padding_.right, padding.right),
                            std::max(padding_.bottom, padding.bottom), std::max(padding_.left, padding.left));
    if (grown == padding_) return false;
    const ValidRegion region = valid_region_;
    lay_out(shape_, channels_, type_, grown);
    valid_region_ = region;
    return true;
}

TensorInfo TensorInfo::view(const TensorShape& shape, const Coordinates& origin) const {
    for (size_t d = 0; d < MAX_DIMS; ++d) {
        const bool inside =
            origin[d] >= 0 && shape[d] <= shape_[d] && static_cast<size_t>(origin[d]) <= shape_[d] - shape[d];
        require(inside && shape[d] > 0, "SubTensor: {} elements from {} in dimension {} do not fit the parent, {}",
                shape[d], origin[d], d, to_string(shape_));
    }
    TensorInfo result = *this;
    result.shape_ = shape;
    result.offset_ = static_cast<size_t>(offset_element_in_bytes(origin));
    result.valid_region_ = {Coordinates(), shape};
    result.resizable_ = false;
    result.revision_ = next_revision();
    return result;
}

ptrdiff_t TensorInfo::offset_element_in_bytes(const Coordinates& position) const {
    auto offset = static_cast<ptrdiff_t>(offset_);
    for (size_t d = 0; d < MAX_DIMS; ++d) offset += position[d] * static_cast<ptrdiff_t>(strides_[d]);
    return offset;
}

} // namespace arm_compute
