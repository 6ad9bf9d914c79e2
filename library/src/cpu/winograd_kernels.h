#pragma once

#include "runtime/activation.h"

namespace arm_compute::cpu {

/// The transforms of one tile size, for one instruction set. Vectors run along the channels or the filters.
struct WinogradKernels {
    /// `pixels` are the tile's, row by row. Point p goes to `to` + p * point_stride, in whole vectors.
    void (*transform_input)(const float* const* pixels, size_t channels, float* to, size_t point_stride);
    void (*transform_weights)(const float* const* taps, size_t filters, float* to, size_t point_stride);
    /// The way back, with the bias and the activation.
    void (*transform_output)(const float* from, size_t point_stride, size_t filters, const float* bias,
                             const ActivationLayerInfo& activation, float* const* pixels);
    /// to[column * to_stride + row] = from[row * from_stride + column]
    void (*transpose)(const float* from, size_t from_stride, size_t rows, size_t columns, float* to, size_t to_stride);
};

/// `tile` is 2 or 4.
const WinogradKernels& winograd_kernels(size_t tile);

} // namespace arm_compute::cpu
