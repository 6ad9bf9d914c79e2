#pragma once

#include "arm_compute/core/ITensor.h"

#include <vector>

namespace arm_compute {

/// The tensors of a pointwise operation. Inputs broadcast to the output's shape.
struct PointwiseTensors {
    static constexpr size_t max_inputs = 3;
    std::vector<const ITensor*> inputs;
    ITensor* output;
};

/// A walk over pointwise tensors in as few dimensions as their layouts allow: one, if all are dense.
struct Traversal {
    explicit Traversal(const PointwiseTensors& tensors);

    size_t rank = 1;
    std::array<size_t, MAX_DIMS> extents{1, 1, 1, 1, 1, 1};
    /// In elements, for the inputs and then the output; 0 where an input repeats. Along dimension 0 it is 0 or 1.
    std::vector<std::array<size_t, MAX_DIMS>> strides;
};

} // namespace arm_compute
