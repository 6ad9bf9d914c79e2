#pragma once

#include "operators/checks.h"
#include "operators/movement/copy.h"

// The checks that the operators of movement share.
namespace arm_compute::movement {

/// An input of any type and number of channels, with at most `max_rank` dimensions.
const TensorInfo& any_input(const char* name, const TensorInfo* info, size_t max_rank = MAX_DIMS);
/// The two must have one type and number of channels.
void check_same_elements(const char* name, const TensorInfo& info, const char* like_name, const TensorInfo& like);

/// The checked output for the elements of `input`, with their quantisation, under `shape`.
TensorInfo moved_output(const TensorInfo& input, const TensorInfo* output, const TensorShape& shape,
                        const char* input_name = "input");
/// complete_output, for any number of channels and any format.
void complete_moved_output(ITensor& output, const TensorInfo& inferred);

/// Fills all of a tensor with what stands for 0.
StridedCopy real_zeros(ITensor& tensor);

} // namespace arm_compute::movement
