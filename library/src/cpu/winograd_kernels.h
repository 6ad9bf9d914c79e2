#pragma once

#include "runtime/activation.h"

namespace arm_compute::cpu {

/// The transforms of one tile size, for one instruction set. Vectors run along the channels or the filters.
struct WinogradKernels {
    /// `pixels` are the tile's, row by row. Point p goes to `to` + p * point_stride, in whole vectors.
    void (*transform_input)(const float* const* pixels, size_t channels, float* to, size_t point_stride);
    void (*transform_weights)(const float* const* taps, size_t filters, float* to, size_t point_stride);
    /// The way back, with the bias, the residual's pixels if there are any, and the activation.
    void (*transform_output)(const float* from, size_t point_stride, size_t filters, const float* bias,
                             const float* const* residual, const ActivationLayerInfo& activation, float* const* pixels);
};

/// `tile` is 2 or 4 for 3 taps a side, and 2 for 5.
const WinogradKernels& winograd_kernels(size_t tile, size_t taps);

} // namespace arm_compute::cpu
