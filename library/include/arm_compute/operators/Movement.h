#pragma once

#include "arm_compute/runtime/Operator.h"

// Operators that rearrange elements. Unless one says otherwise, it takes any type and number of channels, and its
// output has the input's type and quantisation, and shares no memory with it.
namespace arm_compute {

/// A list of tensors or infos, given in braces or as a vector of pointers to any kind of them.
template <class T>
class ListOf : public std::vector<const T*> {
public:
    ListOf(std::initializer_list<const T*> items) : std::vector<const T*>(items) {}
    template <class Derived>
    ListOf(const std::vector<Derived*>& items) : std::vector<const T*>(items.begin(), items.end()) {}
};

} // namespace arm_compute

namespace arm_compute::op {

/// output = input, between any strides.
class Copy : public Operator {
public:
    void configure(const ITensor* input, ITensor* output);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output);
};

/// The same elements in the same order, under the shape that the output already has.
class ReshapeLayer : public Operator {
public:
    void configure(const ITensor* input, ITensor* output);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output);
};

/// Merges the first three dimensions in the order in which they are stored, whatever the layout.
class FlattenLayer : public Operator {
public:
    void configure(const ITensor* input, ITensor* output);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output);
};

/// Swaps dimensions 0 and 1.
class Transpose : public Operator {
public:
    void configure(const ITensor* input, ITensor* output);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output);
};

/// Output dimension i is input dimension perm[i]; later ones stay. (2, 0, 1) is NCHW to NHWC, and (1, 2, 0) the
/// reverse. An inferred output keeps the input's layout tag.
class Permute : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const PermutationVector& perm);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const PermutationVector& perm);
};

/// With K channels in each group, channel g * K + k moves to k * num_groups + g.
class ChannelShuffleLayer : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, unsigned num_groups);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, unsigned num_groups);
};

/// Reorders dimension 1 of weights [outputs, K] from the layout they were trained in, data_layout, to the other one.
/// original_input_shape is that of the layer's input, in the other layout.
class ConvertFullyConnectedWeights : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const TensorShape& original_input_shape,
                   DataLayout data_layout);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const TensorShape& original_input_shape,
                           DataLayout data_layout);
};

/// Joins tensors of one type along dimension `axis`, whatever the layout. QASYMM8 and QASYMM8_SIGNED inputs are
/// requantised to the output's scale and offset, which by default are the first input's.
class ConcatenateLayer : public Operator {
public:
    void configure(const ListOf<ITensor>& inputs, ITensor* output, size_t axis);
    static Status validate(const ListOf<ITensorInfo>& inputs, const ITensorInfo* output, size_t axis);
};

/// ConcatenateLayer along dimension 2. Planes smaller than the largest, by even amounts, are centred on real zeros.
class DepthConcatenateLayer : public Operator {
public:
    void configure(const ListOf<ITensor>& inputs, ITensor* output);
    static Status validate(const ListOf<ITensorInfo>& inputs, const ITensorInfo* output);
};

/// ConcatenateLayer along dimension 0.
class WidthConcatenateLayer : public Operator {
public:
    void configure(const ListOf<ITensor>& inputs, ITensor* output);
    static Status validate(const ListOf<ITensorInfo>& inputs, const ITensorInfo* output);
};

/// One row for each window of a convolution: output is [row, windows, num_groups, batches]. A row holds x, y and
/// channel in the order of the input's layout, and then a 1 if has_bias. Padding is real zero. With one group, the
/// output may also be given as [row, windows, batches]. Types: F16, F32; QASYMM8 and QASYMM8_SIGNED without has_bias.
class Im2Col : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const Size2D& kernel_dims, const PadStrideInfo& conv_info,
                   bool has_bias, const Size2D& dilation = {1, 1}, unsigned num_groups = 1);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const Size2D& kernel_dims,
                           const PadStrideInfo& conv_info, bool has_bias, const Size2D& dilation = {1, 1},
                           unsigned num_groups = 1);
};

/// Rearranges [C, w * h, batches] or [C, w * h, 1, batches] into NCHW's [w, h, C, batches]. It sums nothing.
class Col2Im : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const Size2D& convolved_dims);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const Size2D& convolved_dims);
};

/// output(4x + j, y) = input(x, 4y + j), with zero bits past the last row.
class GEMMInterleave4x4 : public Operator {
public:
    void configure(const ITensor* input, ITensor* output);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output);
};

/// With V elements in 16 bytes, output(Vy + j, x) = input(Vx + j, y), with zero bits past the last column.
class GEMMTranspose1xW : public Operator {
public:
    void configure(const ITensor* input, ITensor* output);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output);
};

/// Moves each row one element to the right, in place: its last goes into the padding, and its first also stays.
/// A tensor without padding on its right has no room, and is left as it is.
class TensorShift : public Operator {
public:
    void configure(ITensor* input);
    static Status validate(const ITensorInfo* input);
};

} // namespace arm_compute::op
