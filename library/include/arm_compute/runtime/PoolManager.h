#pragma once

#include "arm_compute/runtime/IMemoryPool.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace arm_compute {

/// Lends pools, so that as many groups run at once as there are pools.
class PoolManager {
public:
    void register_pool(std::unique_ptr<IMemoryPool> pool);
    /// Throws if one is lent.
    void clear_pools();
    size_t num_pools() const;

    /// Waits for a free pool. Throws if it would wait for ever: there are none, or this thread holds them all.
    IMemoryPool* lock_pool();
    void unlock_pool(IMemoryPool* pool);

private:
    struct Entry {
        std::unique_ptr<IMemoryPool> pool;
        std::thread::id holder{};
    };

    mutable std::mutex mutex_;
    std::condition_variable freed_;
    std::vector<Entry> entries_;
};

} // namespace arm_compute
