#pragma once

#include "reference/dense.h"

namespace arm_compute::reference {

/// How many pooling windows there are along an axis: 0 if none fits, or if one would lie wholly in the padding.
size_t pooled_size(size_t inputs, size_t taps, size_t stride, size_t before, size_t after,
                   DimensionRoundingType rounding);

/// `layout` is the input's.
Oracle pooling(const Array& input, DataLayout layout, const PoolingLayerInfo& info, const Storage& output);

/// The depth multiplier follows from the shapes, and the geometry's groups are ignored.
Oracle depthwise_convolution(const Array& input, const Array& weights, const Array* biases,
                             const ConvolutionGeometry& geometry, const DenseOptions& options);

Oracle normalization(const Array& input, DataLayout layout, const NormalizationLayerInfo& info, const Storage& output);

/// `inner_border` is the right one and the top one.
Oracle deconvolution(const Array& input, const Array& weights, const Array* biases, DataLayout layout,
                     const PadStrideInfo& info, Size2D inner_border, const Storage& output);

Oracle upsample(const Array& input, DataLayout layout, const PadStrideInfo& info);

Oracle locally_connected(const Array& input, const Array& weights, const Array* biases, DataLayout layout,
                         const PadStrideInfo& info);

Oracle roi_pooling(const Array& input, DataLayout layout, const Array& rois, const ROIPoolingLayerInfo& info);

} // namespace arm_compute::reference
