#include "reference/array.h"

#include <cfloat>
#include <cmath>

namespace arm_compute::reference {
namespace {

double from_half_bits(uint16_t bits) {
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
    return bits >> 15 ? -size : size;
}

uint16_t to_half_bits(double value) {
    const int sign = std::signbit(value) ? 0x8000 : 0;
    if (std::isnan(value)) return 0x7E00;
    if (std::abs(value) >= 65520) return static_cast<uint16_t>(sign | 0x7C00);
    const int exponent = std::max(std::ilogb(value), -14);
    const auto steps = static_cast<int>(std::nearbyint(std::ldexp(std::abs(value), 10 - exponent)));
    return static_cast<uint16_t>(sign | (((exponent + 14) << 10) + steps));
}

} // namespace

double NumberFormat::spacing(double value) const {
    return is_float()
               ? std::ldexp(1.0, std::ilogb(std::clamp(std::abs(value), smallest_normal, highest)) + 1 - precision)
               : 1;
}

const NumberFormat& format_of(DataType type) {
    static constexpr NumberFormat u8{1, 0, 0, UINT8_MAX}, u16{2, 0, 0, UINT16_MAX}, u32{4, 0, 0, UINT32_MAX},
        s8{1, 0, INT8_MIN, INT8_MAX}, s16{2, 0, INT16_MIN, INT16_MAX}, s32{4, 0, INT32_MIN, INT32_MAX},
        f16{2, 11, -65504, 65504, 0x1p-14}, f32{4, 24, -FLT_MAX, FLT_MAX, FLT_MIN};
    switch (stored_type(type)) {
    case DataType::U8: return u8;
    case DataType::S8: return s8;
    case DataType::U16: return u16;
    case DataType::U32: return u32;
    case DataType::S16: return s16;
    case DataType::S32: return s32;
    case DataType::F16: return f16;
    case DataType::F32: return f32;
    default: throw std::invalid_argument("the reference has no type " + std::string(to_string(type)));
    }
}

Array::Array(const TensorShape& shape, DataType type, QuantizationInfo quantization)
    : shape_(shape), type_(type), stored_(stored_type(type)), quantization_(std::move(quantization)) {
    for (size_t d = 0; d < MAX_DIMS; ++d) {
        steps_[d] = shape[d] == 1 ? 0 : size_;
        size_ *= shape[d];
    }
    bytes_.resize(size_ * format_of(type).bytes);
}

double Array::load_other(size_t position) const {
    switch (stored_) {
    case DataType::U8: return load<uint8_t>(position);
    case DataType::S8: return load<int8_t>(position);
    case DataType::U16: return load<uint16_t>(position);
    case DataType::U32: return load<uint32_t>(position);
    case DataType::S16: return load<int16_t>(position);
    case DataType::S32: return load<int32_t>(position);
    default: return from_half_bits(load<uint16_t>(position));
    }
}

void Array::set(size_t position, double value) {
    switch (stored_) {
    case DataType::U8: return store(position, static_cast<uint8_t>(value));
    case DataType::S8: return store(position, static_cast<int8_t>(value));
    case DataType::U16: return store(position, static_cast<uint16_t>(value));
    case DataType::U32: return store(position, static_cast<uint32_t>(value));
    case DataType::S16: return store(position, static_cast<int16_t>(value));
    case DataType::S32: return store(position, static_cast<int32_t>(value));
    case DataType::F16: return store(position, to_half_bits(value));
    default: return store(position, static_cast<float>(value));
    }
}

Index index_in(const TensorShape& shape, size_t position) {
    Index index{};
    for (size_t d = 0; position > 0; position /= shape[d++]) index[d] = position % shape[d];
    return index;
}

} // namespace arm_compute::reference
