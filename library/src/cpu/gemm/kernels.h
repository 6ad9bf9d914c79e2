#pragma once

#include "cpu/gemm/arithmetic.h"
#include "cpu/gemm/index_map.h"
#include "runtime/activation.h"

#include <span>

namespace arm_compute::cpu {

/// Some rows of a matrix: row i starts map[first + i] elements into it. `data` lies `skipped` bytes into it.
struct Rows {
    uint8_t* data = nullptr;
    const IndexMap* map = nullptr;
    size_t first = 0, element_size = 4, skipped = 0;
};

/// Columns of b as the multiplication reads them, in words. Packed, they form panels as wide as the register tile, each
/// stored row after row; the last panel is as many whole vectors as it needs. Integer panels begin with a row that
/// starts their sums, and makes up for the offsets.
struct Panels {
    const float* data;
    size_t panel_stride, row_stride;
    const float* last; ///< If not null, the last panel, packed.
};

/// From integer sums to bytes: clamp(sum * multiplier + residual * residual_scale), rounded, plus offset.
struct Requantization {
    float low, high, residual_scale;
    int32_t offset, residual_offset;
    bool is_signed;
};

/// c = activation(alpha * (a * b + bias) + beta * addend) on some rows and columns. a is read in place.
/// Integers have no alpha, beta or activation, and c is their 32-bit sum unless there are multipliers.
struct BlockProduct {
    Rows a;
    std::span<const Run> a_runs; ///< The bytes of each row of a that meet these rows of b.
    Panels b;
    size_t height, width;
    Rows c, addend{}; ///< The addend may be missing, or c itself.
    const void* bias = nullptr;
    bool bias_per_row = false;
    float alpha = 1, beta = 1;
    const ActivationLayerInfo* activation = nullptr;

    uint32_t row_factor = 0;            ///< Times the sum of a row of a, it is added to that row of c.
    const float* multipliers = nullptr; ///< For each column, and readable in whole vectors.
    const Requantization* requantization = nullptr;
    Rows residual{};

    std::span<const std::byte> ahead{}; ///< What the next product will read, which is fetched into L2 meanwhile.
};

/// The vector code for one arithmetic on one instruction set.
struct GemmKernels {
    size_t lanes, tile_rows, panel_width;
    void (*multiply)(const BlockProduct& block);
    /// For an F32 b of few columns: vectors run along the depth, and b.data holds one column after another.
    void (*multiply_by_dots)(const BlockProduct& block);
};

GemmKernels gemm_kernels(Arithmetic arithmetic = Arithmetic::F32);

} // namespace arm_compute::cpu
