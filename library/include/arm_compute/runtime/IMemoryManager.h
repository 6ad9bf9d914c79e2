#pragma once

#include "arm_compute/runtime/ILifetimeManager.h"
#include "arm_compute/runtime/PoolManager.h"

namespace arm_compute {

class Timeline;

/// Lets groups that do not run at the same time use the same memory. All of them are on one back end.
class IMemoryManager {
public:
    virtual ~IMemoryManager() = default;

    virtual ILifetimeManager* lifetime_manager() = 0;
    virtual PoolManager* pool_manager() = 0;
    /// Allocates the pools, once every function is configured. With n pools, n threads can run at once.
    void populate(IAllocator& allocator, size_t num_pools);
    /// Frees the pools. populate() may then be called again.
    void clear() { pool_manager()->clear_pools(); }
    /// The size of one pool, or 0 before populate().
    size_t pool_bytes() { return pool_manager()->num_pools() > 0 ? pool_bytes_ : 0; }

private:
    friend class Timeline;

    std::mutex mutex_; ///< Guards the timelines while they are recorded.
    std::vector<std::weak_ptr<Timeline>> timelines_;
    size_t pool_bytes_ = 0;
};

} // namespace arm_compute
