#pragma once

#include "datasets/random.h"
#include "reference/array.h"

#include <memory>

namespace arm_compute::test {

/// What an input holds in ordinary runs.
struct Fill {
    /// Floats are uniform in [low, high]. Integers cover their whole type.
    double low = -1, high = 1;
    /// If set, the data itself: a photograph.
    std::shared_ptr<const reference::Array> data{};
};

enum class FillKind {
    Ordinary,
    Noise,         ///< The same, but never a photograph.
    SmallIntegers, ///< Sums of products of these are exact in F32, so the error bound drops to 0.
    Special,       ///< Ordinary values with type limits, infinities, NaN and extreme magnitudes among them.
};

/// `terms` is how many input elements meet in one output: special values thin out so that most outputs stay finite.
void fill(reference::Array& array, const Fill& ordinary, FillKind kind, size_t terms, Random& random);

} // namespace arm_compute::test
