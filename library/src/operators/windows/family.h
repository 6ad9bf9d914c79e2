#pragma once

#include "arm_compute/runtime/Operator.h"
#include "operators/checks.h"
#include "operators/windows/jobs.h"

// The checks that the window operators share.
namespace arm_compute::windows {

/// Checks that input is a feature map of one of `types`, with a layout.
ImageAxes checked_feature_map(const TensorInfo* input, std::initializer_list<DataType> types);

/// The checked output of `shape`, with the input's type.
TensorInfo checked_result(const TensorInfo& input, const TensorShape& shape, const TensorInfo* output);

/// Checks that each filter has the input's channels.
void check_depth(const TensorInfo& input, const TensorInfo& weights);

/// The input's shape, with as many columns and rows as windows fit. `name` says what has the taps.
TensorShape shape_of_windows(const TensorInfo& input, const char* name, Size2D taps, const PadStrideInfo& pad_stride,
                             Size2D dilation = {1, 1});

/// Arguments for Operator::bind, under their usual names.
struct LayerArguments : Operator {
    static std::vector<Argument> of(const ITensor* input, const ITensor* weights, const ITensor* biases,
                                    const ITensor* output) {
        return {
            {"input", input}, {"weights", weights, Weights}, {"biases", biases, Optional}, {"output", output, Output}};
    }
};

inline Size2D strides_of(const PadStrideInfo& info) {
    return {info.stride().first, info.stride().second};
}
inline Size2D leading_pads(const PadStrideInfo& info) {
    return {info.pad_left(), info.pad_top()};
}

} // namespace arm_compute::windows
