#pragma once

#include "arm_compute/core/ITensor.h"
#include "arm_compute/runtime/IMemoryManager.h"

namespace arm_compute {

/// Tensors that have memory only between acquire() and release(), with contents that do not outlast that.
/// Without a manager it does nothing, and allocate() allocates. One thread at a time may use a group.
class MemoryGroup {
public:
    MemoryGroup(std::shared_ptr<IMemoryManager> memory_manager = nullptr) : manager_(std::move(memory_manager)) {}
    MemoryGroup(MemoryGroup&&) = default;
    MemoryGroup& operator=(MemoryGroup&&) = default;

    /// Starts the lifetime of a Tensor, CLTensor or GCTensor; its allocate() ends it. Call the first before
    /// configuring its producer and the second after configuring its last reader, and run functions in that order.
    /// A group that starts while this thread has a lifetime open on the same manager becomes part of that one's group,
    /// so functions inside a function need no pool of their own.
    void manage(ITensor* tensor);
    /// Borrows a pool, waiting for one if need be. Calls may nest.
    void acquire();
    void release();

private:
    std::shared_ptr<IMemoryManager> manager_;
    std::shared_ptr<Timeline> timeline_;
};

class MemoryGroupResourceScope {
public:
    explicit MemoryGroupResourceScope(MemoryGroup& group) : group_(group) { group_.acquire(); }
    ~MemoryGroupResourceScope() { group_.release(); }
    MemoryGroupResourceScope(const MemoryGroupResourceScope&) = delete;
    MemoryGroupResourceScope& operator=(const MemoryGroupResourceScope&) = delete;

private:
    MemoryGroup& group_;
};

} // namespace arm_compute
