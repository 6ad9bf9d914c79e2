#pragma once

#include "cpu/gemm/kernels.h"

// The ways between tensors of any type and layout, and what the GEMM's kernels read and write.
namespace arm_compute::cpu {

/// Some columns of b, over some of the depth. Offsets count elements.
struct PanelSource {
    const uint8_t* data;
    Conversion conversion;
    const IndexMap &rows, &columns;
    size_t first_row, depth, first_column, width;
    const IndexMap& targets; ///< Where along the packed depth each of the rows goes.
    size_t packed_depth;     ///< Whole words; the rest is zeros.
    /// An integer panel's first row is sum_factor * (the sum of its column) + sum_term.
    uint32_t sum_factor = 0, sum_term = 0;
};

/// Pixels or rows of a tensor. One of the two strides is 1, or there is one pixel.
struct Pixels {
    const uint8_t* data;
    Conversion conversion;
    size_t count, channels, pixel_stride, channel_stride;
};

struct OutputRows {
    Rows rows;
    size_t column_stride = 1;
    UniformQuantizationInfo quantization{};
};

/// output = activation(sums + beta * addend), in `type`.
struct Epilogue {
    const float* sums;
    size_t pitch, height, width; ///< The sums are readable in whole vectors.
    const float* scales;         ///< If not null, the sums are integers, and each column's are multiplied by its scale.
    DataType type;
    OutputRows output, addend;
    float beta;
    ActivationLayerInfo activation;
};

struct Converters {
    /// Unless the arithmetic is F32, `scratch` has room for packed_depth vectors.
    void (*pack)(const PanelSource& source, float* packed, float* scratch);
    /// Each pixel becomes whole words, filled up with zeros.
    void (*stage)(const Pixels& pixels, uint8_t* to);
    void (*finish)(const Epilogue& epilogue);
};

Converters converters(Arithmetic arithmetic = Arithmetic::F32);

} // namespace arm_compute::cpu
