#pragma once

#include "arm_compute/core/ITensor.h"
#include "core/require.h"

// The vocabulary of the operators' checks. Each throws an Error that names the argument.
namespace arm_compute {

inline const TensorInfo* info_of(const ITensor* tensor) {
    return tensor ? tensor->info() : nullptr;
}

/// An input that is there, has one channel of one of `types`, and at most `max_rank` dimensions.
const TensorInfo& checked_input(const char* name, const TensorInfo* info, std::initializer_list<DataType> types,
                                size_t max_rank = MAX_DIMS);

void check_shape(const char* name, const TensorInfo& info, const TensorShape& needed);
void check_activation(const ActivationLayerInfo& info);

/// Returns `inferred`, after checking it against whatever the caller has already set in the output.
TensorInfo checked_output(const char* name, const TensorInfo* given, const TensorInfo& inferred);

/// Fills in what an output's info lacks, and sets its valid region.
void complete_output(ITensor& output, const TensorInfo& inferred);

/// A dense tensor with the layout tag of `like`.
inline TensorInfo dense_like(const TensorInfo& like, const TensorShape& shape, DataType type) {
    return {shape, 1, type, like.data_layout()};
}

} // namespace arm_compute
