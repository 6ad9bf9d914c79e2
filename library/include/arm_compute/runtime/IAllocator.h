#pragma once

#include "arm_compute/core/Types.h"

#include <memory>

namespace arm_compute {

namespace gpu {
class Buffer;
}

/// Memory on the host or on a GPU.
struct MemoryRegion {
    std::shared_ptr<uint8_t> host{};
    std::shared_ptr<gpu::Buffer> device{};
};

/// Where a memory manager's pools come from.
class IAllocator {
public:
    virtual ~IAllocator() = default;
    virtual Backend backend() const = 0;
    /// By default, as a tensor of the back end would be allocated. The alignment binds host memory only.
    virtual MemoryRegion make_region(size_t bytes, size_t alignment);
};

} // namespace arm_compute
