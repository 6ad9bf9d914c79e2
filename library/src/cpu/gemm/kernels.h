#pragma once

#include "cpu/gemm/index_map.h"
#include "runtime/activation.h"

#include <span>

namespace arm_compute::cpu {

/// A matrix inside a tensor: element (row, column) is data[rows[row] + columns[column]].
struct MatrixLayout {
    IndexMap rows, columns;
    IndexMap batches{};
};

/// Some columns of b, over some of the depth. Packed, they form panels as wide as the register tile, each stored
/// row after row; the last panel is as many whole vectors as it needs.
struct PanelSource {
    const float* data;
    const MatrixLayout& layout;
    size_t first_row, depth, first_column, width;
};

/// Panels as the multiplication reads them: packed, or straight from a row-major b.
struct Panels {
    const float* data;
    size_t panel_stride, row_stride;
    const float* last; ///< If not null, the last panel, packed.
};

/// c = activation(alpha * a * b + scale * addend) on some rows and columns. a is read in place.
struct BlockProduct {
    const float* a;
    const IndexMap* a_rows;
    std::span<const Run> a_runs; ///< The columns of a that meet these rows of b.
    Panels b;
    float* c;
    const IndexMap* c_rows;
    const float* addend; ///< May be null, or c itself.
    const IndexMap* addend_rows;
    bool addend_repeats; ///< One value serves a whole row.
    float alpha, scale;
    const ActivationLayerInfo* activation; ///< May be null.
    size_t first_row, height, width;
};

/// The vector code for one instruction set.
struct GemmKernels {
    size_t lanes, tile_rows, panel_width;
    void (*pack)(const PanelSource& source, float* packed);
    void (*multiply)(const BlockProduct& block);
    /// For a b of few columns: vectors run along the depth, and b.data holds one column after another.
    void (*multiply_by_dots)(const BlockProduct& block);
};

const GemmKernels& gemm_kernels();

} // namespace arm_compute::cpu
