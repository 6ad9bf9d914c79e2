#pragma once

#include "arm_compute/core/Types.h"

#include <concepts>
#include <limits>

namespace arm_compute {

/// A number for a tensor of any type. It converts by value, so PixelValue(7) suits U8 and F32 alike.
class PixelValue {
public:
    PixelValue() = default;
    template <std::convertible_to<long double> T>
    PixelValue(T value) : value_(static_cast<long double>(value)) {}
    PixelValue(double value, DataType /*type*/) : value_(value) {}

    /// An integer type gets the value truncated and saturated, and 0 for NaN.
    template <class T>
    T get() const {
        if constexpr (std::is_integral_v<T>) {
            using Limits = std::numeric_limits<T>;
            return value_ >= Limits::max()   ? Limits::max()
                   : value_ > Limits::min()  ? static_cast<T>(value_)
                   : value_ <= Limits::min() ? Limits::min()
                                             : T{0};
        } else {
            return static_cast<T>(static_cast<double>(value_));
        }
    }
    template <class T>
    void get(T& value) const {
        value = get<T>();
    }

private:
    long double value_ = 0; ///< Wide enough for 64-bit integers.
};

} // namespace arm_compute
