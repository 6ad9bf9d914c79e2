#include "arm_compute/runtime/MemoryGroup.h"
#include "arm_compute/runtime/MemoryManagerOnDemand.h"

#include "core/require.h"
#include "runtime/allocator_of.h"
#include "runtime/timeline.h"

namespace arm_compute {

void PoolManager::register_pool(std::unique_ptr<IMemoryPool> pool) {
    require(pool != nullptr, "register_pool: pool is null");
    const std::scoped_lock lock(mutex_);
    entries_.push_back({std::move(pool)});
    freed_.notify_one();
}

void PoolManager::clear_pools() {
    const std::scoped_lock lock(mutex_);
    require(std::ranges::count(entries_, std::thread::id(), &Entry::holder) == std::ssize(entries_),
            "clear: a group has not released its pool");
    entries_.clear();
    freed_.notify_all();
}

size_t PoolManager::num_pools() const {
    const std::scoped_lock lock(mutex_);
    return entries_.size();
}

IMemoryPool* PoolManager::lock_pool() {
    const std::thread::id self = std::this_thread::get_id();
    for (std::unique_lock lock(mutex_);; freed_.wait(lock)) {
        require(!entries_.empty(), "the memory manager has no pools: call its populate() after configuring");
        if (const auto free = std::ranges::find(entries_, std::thread::id(), &Entry::holder); free != entries_.end()) {
            free->holder = self;
            return free->pool.get();
        }
        require(std::ranges::count(entries_, self, &Entry::holder) < std::ssize(entries_),
                "this thread already holds all {} of the memory manager's pools, and needs another", entries_.size());
    }
}

void PoolManager::unlock_pool(IMemoryPool* pool) {
    const std::scoped_lock lock(mutex_);
    for (Entry& entry : entries_)
        if (entry.pool.get() == pool) entry.holder = {};
    freed_.notify_one();
}

void IMemoryManager::populate(IAllocator& allocator, size_t num_pools) {
    require(num_pools > 0, "populate: num_pools is 0");
    require(pool_manager()->num_pools() == 0, "populate: there are pools already: clear() them first");
    const IMemoryPool needed{allocator.backend(), Timeline::needs_of(*this, allocator.backend())};
    std::vector<std::unique_ptr<IMemoryPool>> pools;
    while (pools.size() < num_pools)
        for (IMemoryPool::Blob& blob : pools.emplace_back(std::make_unique<IMemoryPool>(needed))->blobs)
            blob.region = allocator.make_region(blob.bytes, blob.alignment);
    pool_bytes_ = 0;
    for (const IMemoryPool::Blob& blob : needed.blobs) pool_bytes_ += blob.bytes;
    for (std::unique_ptr<IMemoryPool>& pool : pools) pool_manager()->register_pool(std::move(pool));
}

MemoryManagerOnDemand::MemoryManagerOnDemand(std::shared_ptr<ILifetimeManager> lifetime_manager,
                                             std::shared_ptr<PoolManager> pool_manager)
    : lifetime_manager_(std::move(lifetime_manager)), pool_manager_(std::move(pool_manager)) {
    require(lifetime_manager_ && pool_manager_, "MemoryManagerOnDemand: {} is null",
            pool_manager_ ? "lifetime_manager" : "pool_manager");
}

void MemoryGroup::manage(ITensor* tensor) {
    require(tensor, "MemoryGroup::manage: tensor is null");
    if (!manager_) return;
    ITensorAllocator& allocator = allocator_of(*tensor);
    require(!allocator.loan_ || allocator.loan_->timeline.expired(), "MemoryGroup::manage: tensor is managed already");
    require(allocator.loan_ || allocator.info().is_resizable(), "MemoryGroup::manage: tensor is allocated already");
    if (!timeline_) timeline_ = Timeline::open_on(manager_);
    allocator.loan_ = timeline_->start(tensor->backend());
}

void MemoryGroup::acquire() {
    if (timeline_) timeline_->acquire();
}

void MemoryGroup::release() {
    if (timeline_) timeline_->release();
}

} // namespace arm_compute
