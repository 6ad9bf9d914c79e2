#pragma once

#include "runtime/plan.h"
#include "runtime/stencil.h"

#include <functional>
#include <span>

namespace arm_compute::cpu {

/// The input of a band: 2 * radius rows that lead in, then one row for each row of output. Those are evenly spaced,
/// because a load from a table of rows would compete with the loads of pixels.
struct StencilRows {
    std::array<const uint8_t*, 2 * Stencil::max_radius> leading;
    const uint8_t* first;
    size_t stride;
};

/// Adjacent columns of a band, each one vector wide, that a filter can read without meeting a border.
struct StencilColumns {
    const StencilRows& input;
    ptrdiff_t x; ///< In bytes from the start of those rows.
    size_t count, height;
    uint8_t* output;
    size_t output_stride;
};

/// Computes one of a stencil's outputs.
using StencilKernel = std::function<void(const StencilColumns&)>;

/// A few whole rows of a filter's work. Rows above and below the image are already resolved.
struct StencilBand {
    static constexpr size_t max_height = 64, max_rows = max_height + 2 * Stencil::max_radius;
    struct Output {
        const StencilKernel* kernel;
        uint8_t* first_row;
        size_t stride;
    };

    StencilRows input;
    std::span<const Output> outputs;
    size_t row_bytes, height, radius;
    size_t widening; ///< Bytes of an output for each byte of the input.
    bool constant_border;
    uint8_t border_value;
};

using StencilKernels = std::array<StencilKernel, Stencil::max_outputs>;

using BandRunner = void (*)(const StencilBand&);

/// The driver: cuts the image into bands, and shares them among threads. `cost` is the work's time, in copies.
PlanPtr plan_stencil_bands(const Stencil& stencil, StencilKernels kernels, double cost, BandRunner runner);

} // namespace arm_compute::cpu
