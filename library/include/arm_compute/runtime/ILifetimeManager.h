#pragma once

#include "arm_compute/core/Types.h"

#include <span>
#include <vector>

namespace arm_compute {

/// A tensor that is live from step `first` to step `last`, both included.
struct Lifetime {
    bool meets(const Lifetime& other) const { return first <= other.last && other.first <= last; }

    size_t bytes, first, last;
    size_t alignment = 64;
};

struct MemoryLayout {
    struct Place {
        size_t blob, offset;
    };

    std::vector<Place> places; ///< One for each lifetime.
    std::vector<size_t> blob_bytes;
};

/// Decides which of a group's tensors share memory.
class ILifetimeManager {
public:
    virtual ~ILifetimeManager() = default;
    /// No two lifetimes that meet may overlap in memory. On a GPU every offset must be 0.
    virtual MemoryLayout lay_out(std::span<const Lifetime> lifetimes, Backend backend) const = 0;
};

} // namespace arm_compute
