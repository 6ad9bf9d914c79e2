#pragma once

#include "operators/checks.h"

namespace arm_compute::dense {

/// Checks the input of a layer that has weights, and that their type goes with its own.
void check_operands(const TensorInfo* input, const TensorInfo* weights, size_t input_rank, size_t weights_rank);

/// Checks the weights' scales, the biases if there are any, and an output of `shape` with `filters` channels.
TensorInfo layer_output(const TensorInfo& input, const TensorInfo& weights, const TensorInfo* biases,
                        const TensorInfo* output, const TensorShape& shape, size_t filters);

} // namespace arm_compute::dense
