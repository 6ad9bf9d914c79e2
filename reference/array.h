#pragma once

#include "arm_compute/core/Types.h"

#include <cstring>
#include <map>
#include <span>
#include <vector>

namespace arm_compute::reference {

using Index = std::array<size_t, MAX_DIMS>;

/// The numbers that a data type holds.
struct NumberFormat {
    size_t bytes;
    int precision; ///< Bits of a float's significand; 0 for integers.
    double lowest, highest;
    double smallest_normal = 1;

    bool is_float() const { return precision > 0; }
    /// The distance between neighbouring values around `value`.
    double spacing(double value) const;
};

const NumberFormat& format_of(DataType type);

/// The coordinates of an element, from its position in a dense tensor.
Index index_in(const TensorShape& shape, size_t position);

/// A dense tensor whose elements are read and written as doubles, which hold every supported type exactly.
class Array {
public:
    Array(const TensorShape& shape, DataType type, QuantizationInfo quantization = {});

    const TensorShape& shape() const { return shape_; }
    DataType type() const { return type_; }
    const QuantizationInfo& quantization() const { return quantization_; }
    size_t size() const { return size_; }
    std::span<uint8_t> bytes() { return bytes_; }
    std::span<const uint8_t> bytes() const { return bytes_; }

    double operator[](size_t position) const {
        return type_ == DataType::F32 ? load<float>(position) : load_other(position);
    }
    /// A dimension of size 1 repeats: its index is ignored.
    double at(const Index& index) const {
        size_t position = 0;
        for (size_t d = 0; d < shape_.num_dimensions(); ++d) position += index[d] * steps_[d];
        return (*this)[position];
    }
    /// What the element stands for: itself, unless the array has a quantisation. `channel` picks among its scales.
    double real(const Index& index, size_t channel = 0) const {
        if (quantization_.empty()) return at(index);
        const auto [scale, offset] = quantization_.uniform(channel);
        return scale * (at(index) - offset);
    }
    /// Floats round to nearest; an integer must be in range.
    void set(size_t position, double value);

    bool operator==(const Array& other) const { return bytes_ == other.bytes_; }

private:
    template <class T>
    T load(size_t position) const {
        T value;
        std::memcpy(&value, &bytes_[position * sizeof(T)], sizeof(T));
        return value;
    }
    template <class T>
    void store(size_t position, T value) {
        std::memcpy(&bytes_[position * sizeof(T)], &value, sizeof(T));
    }
    double load_other(size_t position) const;

    TensorShape shape_;
    DataType type_, stored_;
    QuantizationInfo quantization_;
    size_t size_ = 1;
    Index steps_{};
    std::vector<uint8_t> bytes_;
};

/// Arrays by argument name.
class Arrays : public std::map<std::string, Array> {
public:
    const Array* optional(const std::string& name) const { return contains(name) ? &at(name) : nullptr; }
};

} // namespace arm_compute::reference
