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

/// A quantised tensor needs a positive, normal scale and an offset that its type holds; any other passes.
/// QSYMM8_PER_CHANNEL needs `channels` scales, or one.
void check_quantization(const char* name, const TensorInfo& info, size_t channels = 1);

/// Returns `inferred`, after checking it against whatever the caller has already set in the output.
/// A quantisation that the caller has set takes the place of the inferred one.
TensorInfo checked_output(const char* name, const TensorInfo* given, const TensorInfo& inferred);

/// Fills in what an output's info lacks, and sets its valid region.
void complete_output(ITensor& output, const TensorInfo& inferred);

/// A dense tensor with the layout tag of `like`, and its quantisation if the type is the same.
inline TensorInfo dense_like(const TensorInfo& like, const TensorShape& shape, DataType type) {
    TensorInfo result(shape, 1, type, like.data_layout());
    return type == like.data_type() ? result.set_quantization_info(like.quantization_info()) : result;
}

/// How many windows of `taps` fit along one axis of a padded input. `windows` names what has the taps.
size_t window_count(const char* windows, const char* axis, size_t padded, size_t taps, size_t stride, size_t dilation,
                    DimensionRoundingType rounding);

} // namespace arm_compute
