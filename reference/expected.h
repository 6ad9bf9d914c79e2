#pragma once

#include "reference/array.h"

#include <cmath>
#include <functional>

// Error bounds, derived from the arithmetic: docs/validation.md gives the reasoning.
namespace arm_compute::reference {

/// The largest relative error of one F32 operation.
inline constexpr double unit_roundoff = 0x1p-24;

/// The exact result for one element, and how far from it an implementation may be.
struct Expected {
    double value = 0, bound = 0;

    /// The operator leaves this element undefined.
    static Expected anything() { return {0, INFINITY}; }
    bool is_defined() const { return bound != INFINITY; }
};

/// Gives any element of one output. It refers to the input arrays, which must outlive it.
using Oracle = std::function<Expected(const Index&)>;

/// Adds the error of rounding to nearest in a float type. GPUs may also flush a result under 2^-126 to zero.
Expected rounded_to(DataType type, Expected exact);

/// How an output holds real values.
struct Storage {
    Storage(DataType type = DataType::F32, QuantizationInfo quantization = {})
        : type(type), quantization(std::move(quantization)) {}
    DataType type;
    QuantizationInfo quantization;
};

/// A real value that is computed in F32, as the output's element. A quantised one is the nearest step, saturated:
/// either neighbour is valid only where the value's own error reaches across a tie.
Expected stored_in(const Storage& storage, Expected real);

/// A sum that an implementation accumulates in F32, in any order, with or without fused multiply-adds.
class Sum {
public:
    void add(double term) {
        total_ += term;
        ++count_;
        if (!std::isfinite(term)) return;
        magnitude_ += std::abs(term);
        if (!on_grid_) return;
        whole_ = whole_ && term == std::rint(term);
        on_grid_ = term * 16 == std::rint(term * 16);
    }
    /// Multiplies the terms so far. An implementation may do that to each of them, or to any sum of them.
    void scale(double factor);
    Expected expected() const;

private:
    double total_ = 0, magnitude_ = 0, count_ = 0;
    double unscaled_magnitude_ = 0, growth_ = 1;
    bool whole_ = true, on_grid_ = true; ///< Every term is an integer; a multiple of 1/16.
};

} // namespace arm_compute::reference
