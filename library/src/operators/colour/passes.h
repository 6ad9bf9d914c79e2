#pragma once

#include "operators/colour/plans.h"

namespace arm_compute::colour {

/// Some rows of a pass's streams. A plane that is twice as high as the pass is two streams: its even and its odd rows.
struct Band {
    static constexpr size_t max_streams = 6, max_block_bytes = 256;
    using Pointers = std::array<uint8_t*, max_streams>;

    Pointers rows;
    std::array<size_t, max_streams> strides;
    size_t units, height;
};

/// A kernel that goes along all its planes in step, `block` units at a time. It never gets a row of fewer.
struct Pass {
    void (*kernel)(const Band&);
    size_t block, units;
    std::vector<const ITensor*> inputs, outputs;
};

/// The CPU driver. Passes take turns on bands small enough that a source they share is read from memory once.
PlanPtr plan_passes(const char* name, const std::vector<Pass>& passes);

} // namespace arm_compute::colour
