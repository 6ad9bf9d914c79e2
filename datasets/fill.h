#pragma once

#include "datasets/random.h"
#include "reference/array.h"

#include <functional>
#include <memory>

namespace arm_compute::test {

enum class FillKind {
    Ordinary,
    Noise,         ///< The same, but never a photograph.
    SmallIntegers, ///< Sums of products of these are exact in F32, so the error bound drops to 0.
    Special,       ///< Ordinary values with type limits, infinities, NaN and extreme magnitudes among them.
};

/// What an input holds.
struct Fill {
    /// Ordinary floats are uniform in [low, high]. Integers cover their whole type.
    double low = -1, high = 1;
    /// If set, the data of the ordinary run: a photograph.
    std::shared_ptr<const reference::Array> data{};
    /// If set, it makes the data of all other runs: for inputs that noise would not exercise, or would make invalid.
    std::function<void(reference::Array&, FillKind, Random&)> generate{};
};

/// `terms` is how many input elements meet in one output: special values thin out so that most outputs stay finite.
void fill(reference::Array& array, const Fill& ordinary, FillKind kind, size_t terms, Random& random);

} // namespace arm_compute::test
