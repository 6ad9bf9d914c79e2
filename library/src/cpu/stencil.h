#pragma once

#include "runtime/plan.h"
#include "runtime/stencil.h"

namespace arm_compute::cpu {

/// A few whole rows of a filter's work. Rows above and below the image are already resolved.
struct StencilBand {
    static constexpr size_t max_height = 16, max_radius = 4;
    const uint8_t* const* input_rows; ///< height + 2 * radius of them.
    uint8_t* output;
    size_t output_stride, width, height;
    bool constant_border;
    uint8_t border_value;
};

/// The driver: cuts the image into bands, and shares them among threads.
PlanPtr plan_stencil_bands(const char* name, const Stencil& stencil, size_t radius, void (*kernel)(const StencilBand&));

} // namespace arm_compute::cpu
