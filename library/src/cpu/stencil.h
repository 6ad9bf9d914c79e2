#pragma once

#include "runtime/plan.h"
#include "runtime/stencil.h"

#include <functional>
#include <span>

namespace arm_compute::cpu {

/// What a walk down columns prefetches of one tensor, since hardware prefetchers do not follow it.
struct Lookahead {
    const uint8_t* first;
    size_t row_step;    ///< Bytes from one row's prefetch to the next.
    size_t column_step; ///< The same for columns, for each byte of a column's width in the input.
};

/// Adjacent columns of a band, each one vector wide, that a filter can read without meeting a border.
struct StencilColumns {
    const uint8_t* const* input_rows; ///< height + 2 * radius of them.
    ptrdiff_t x;                      ///< In bytes from the start of those rows.
    size_t count, height;
    uint8_t* output;
    size_t output_stride;
    Lookahead input_ahead, output_ahead;
};

/// Computes one of a stencil's outputs.
using StencilKernel = std::function<void(const StencilColumns&)>;

/// A few whole rows of a filter's work. Rows above and below the image are already resolved.
struct StencilBand {
    static constexpr size_t max_height = 32, max_rows = max_height + 2 * Stencil::max_radius;
    struct Output {
        const StencilKernel* kernel;
        uint8_t* first_row;
        size_t stride;
        Lookahead ahead;
    };

    std::span<const uint8_t* const> input_rows;
    Lookahead input_ahead;
    std::span<const Output> outputs;
    size_t row_bytes, height;
    size_t widening; ///< Bytes of an output for each byte of the input.
    bool constant_border;
    uint8_t border_value;
};

using StencilKernels = std::array<StencilKernel, Stencil::max_outputs>;

/// One instruction set's way to filter a band.
struct BandRunner {
    void (*run)(const StencilBand&);
    size_t vector_bytes;
};

/// The driver: cuts the image into bands, and shares them among threads. `cost` is the work's time, in copies.
PlanPtr plan_stencil_bands(const Stencil& stencil, StencilKernels kernels, double cost, BandRunner runner);

} // namespace arm_compute::cpu
