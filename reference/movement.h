#pragma once

#include "reference/dense.h"

namespace arm_compute::reference {

/// The same elements in the same order under `shape`: Copy, ReshapeLayer and FlattenLayer.
Oracle reshape(const Array& input, const TensorShape& shape);
/// Output dimension i is input dimension perm[i].
Oracle permute(const Array& input, const PermutationVector& perm);
/// Inputs that are smaller than the largest along another axis are centred on real zeros.
Oracle concatenate(const std::vector<const Array*>& inputs, size_t axis, const Storage& output);

Oracle channel_shuffle(const Array& input, DataLayout layout, size_t groups);
/// `shape` is that of the layer's input, in the layout that is not `trained`.
Oracle convert_fully_connected_weights(const Array& input, const TensorShape& shape, DataLayout trained);

/// Gives [row, windows, groups, batches], where `across` windows lie side by side.
Oracle im2col(const Array& input, const Size2D& kernel, const ConvolutionGeometry& geometry, size_t across);
Oracle col2im(const Array& input, size_t width);
Oracle interleave_4x4(const Array& input);
Oracle transpose_1xw(const Array& input);
/// `frame` holds rows of `width` elements, then their padding.
Oracle tensor_shift(const Array& frame, size_t width);

} // namespace arm_compute::reference
