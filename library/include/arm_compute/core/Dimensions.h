#pragma once

#include "arm_compute/core/Error.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>

namespace arm_compute {

inline constexpr size_t MAX_DIMS = 6;

/// Up to six values, dimension 0 first.
template <class T>
class Dimensions {
public:
    static constexpr size_t num_max_dimensions = MAX_DIMS;

    template <class... Values>
        requires(sizeof...(Values) <= MAX_DIMS && (std::is_arithmetic_v<Values> && ...))
    constexpr Dimensions(Values... values) : values_{static_cast<T>(values)...}, rank_(sizeof...(Values)) {}

    void set(size_t dimension, T value) {
        if (dimension >= MAX_DIMS) throw Error("dimension " + std::to_string(dimension) + " is past the limit of 6");
        values_[dimension] = value;
        rank_ = std::max(rank_, dimension + 1);
    }
    void set_num_dimensions(size_t rank) { rank_ = std::min(rank, MAX_DIMS); }

    constexpr size_t num_dimensions() const { return rank_; }
    constexpr const T& operator[](size_t dimension) const { return values_.at(dimension); }
    constexpr T& operator[](size_t dimension) { return values_.at(dimension); }
    constexpr T x() const { return values_[0]; }
    constexpr T y() const { return values_[1]; }
    constexpr T z() const { return values_[2]; }
    auto begin() const { return values_.begin(); }
    auto end() const { return values_.end(); }

    friend bool operator==(const Dimensions& a, const Dimensions& b) { return a.values_ == b.values_; }

protected:
    std::array<T, MAX_DIMS> values_;
    size_t rank_;
};

using Coordinates = Dimensions<int>;
using Strides = Dimensions<size_t>;
using PermutationVector = Strides;

} // namespace arm_compute
