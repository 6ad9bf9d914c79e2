#include "runtime/timeline.h"

#include "core/require.h"

namespace arm_compute {

Timeline::~Timeline() {
    if (pool_) give_back();
}

std::shared_ptr<Timeline> Timeline::open_on(const std::shared_ptr<IMemoryManager>& manager) {
    const std::scoped_lock lock(manager->mutex_);
    std::erase_if(manager->timelines_, [](const auto& timeline) { return timeline.expired(); });
    for (const std::weak_ptr<Timeline>& known : manager->timelines_) {
        std::shared_ptr<Timeline> timeline = known.lock();
        if (timeline && timeline->recorder_ == std::this_thread::get_id() &&
            std::ranges::any_of(timeline->entries_, &Entry::open))
            return timeline;
    }
    auto timeline = std::make_shared<Timeline>(manager);
    manager->timelines_.push_back(timeline);
    return timeline;
}

std::shared_ptr<Loan> Timeline::start(Backend backend) {
    require(depth_ == 0, "MemoryGroup::manage: the group is acquired");
    const std::scoped_lock lock(manager_->mutex_);
    auto loan = std::make_shared<Loan>(Loan{.timeline = weak_from_this()});
    entries_.push_back({loan, backend, {0, clock_++, 0}});
    recorder_ = std::this_thread::get_id();
    laid_out_ = false;
    return loan;
}

void Timeline::end(const Loan& loan, size_t bytes, size_t alignment) {
    const std::scoped_lock lock(manager_->mutex_);
    Entry& entry = *std::ranges::find(entries_, &loan, [](const Entry& other) { return other.loan.get(); });
    require(entry.open(), "allocate: the lifetime of this managed tensor has already ended");
    Lifetime& lifetime = entry.lifetime;
    lifetime = {bytes, lifetime.first, clock_++, std::max(alignment, lifetime.alignment)};
}

void Timeline::lay_out() {
    if (std::erase_if(entries_, [](const Entry& entry) { return entry.abandoned(); }) == 0 && laid_out_) return;
    std::vector<Lifetime> lifetimes;
    for (const Entry& entry : entries_) {
        require(!entry.open(), "a managed tensor's lifetime has not ended: call its allocate()");
        lifetimes.push_back(entry.lifetime);
    }
    if (!entries_.empty()) {
        const MemoryLayout layout = manager_->lifetime_manager()->lay_out(lifetimes, entries_.front().backend);
        for (size_t i = 0; i < entries_.size(); ++i) entries_[i].place = layout.places.at(i);
    }
    laid_out_ = true;
}

std::vector<IMemoryPool::Blob> Timeline::needs_of(IMemoryManager& manager, Backend backend) {
    const std::scoped_lock lock(manager.mutex_);
    std::vector<IMemoryPool::Blob> blobs;
    for (const std::weak_ptr<Timeline>& known : manager.timelines_) {
        const std::shared_ptr<Timeline> timeline = known.lock();
        if (!timeline) continue;
        timeline->lay_out();
        for (const auto& [loan, where, lifetime, place] : timeline->entries_) {
            require(where == backend, "populate: a managed tensor is on {}, but the allocator is for {}",
                    to_string(where), to_string(backend));
            blobs.resize(std::max(blobs.size(), place.blob + 1));
            IMemoryPool::Blob& blob = blobs[place.blob];
            blob.bytes = std::max(blob.bytes, place.offset + lifetime.bytes);
            blob.alignment = std::max(blob.alignment, lifetime.alignment);
        }
    }
    return blobs;
}

void Timeline::check_fits(const IMemoryPool& pool) const {
    for (const auto& [loan, backend, lifetime, place] : entries_)
        require(backend == pool.backend && place.blob < pool.blobs.size() &&
                    place.offset + lifetime.bytes <= pool.blobs[place.blob].bytes &&
                    lifetime.alignment <= pool.blobs[place.blob].alignment,
                "the memory manager's pools do not fit what was configured after populate(): clear() and populate() it "
                "again");
}

void Timeline::acquire() {
    if (depth_ == 0) {
        if (!laid_out_) {
            const std::scoped_lock lock(manager_->mutex_);
            lay_out();
        }
        pool_ = manager_->pool_manager()->lock_pool();
        try {
            check_fits(*pool_);
        } catch (...) {
            give_back();
            throw;
        }
        for (const Entry& entry : entries_) {
            const MemoryRegion& region = pool_->blobs[entry.place.blob].region;
            entry.loan->host = region.host ? region.host.get() + entry.place.offset : nullptr;
            entry.loan->device = region.device.get();
        }
    }
    ++depth_;
}

void Timeline::release() {
    if (depth_ == 0) return;
    if (--depth_ == 0) give_back();
}

void Timeline::give_back() {
    for (const Entry& entry : entries_) {
        entry.loan->host = nullptr;
        entry.loan->device = nullptr;
    }
    manager_->pool_manager()->unlock_pool(std::exchange(pool_, nullptr));
}

} // namespace arm_compute
