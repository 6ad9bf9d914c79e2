#pragma once

#include "arm_compute/runtime/IAllocator.h"

#include <vector>

namespace arm_compute {

/// Enough memory for any one of a manager's groups.
struct IMemoryPool {
    struct Blob {
        MemoryRegion region;
        size_t bytes, alignment;
    };

    Backend backend = Backend::NEON;
    std::vector<Blob> blobs;
};

} // namespace arm_compute
