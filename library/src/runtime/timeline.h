#pragma once

#include "arm_compute/runtime/IMemoryManager.h"
#include "arm_compute/runtime/TensorAllocator.h"

namespace arm_compute {

/// The lifetimes of a group's tensors, and of the groups that have become part of it.
class Timeline : public std::enable_shared_from_this<Timeline> {
public:
    explicit Timeline(std::shared_ptr<IMemoryManager> manager) : manager_(std::move(manager)) {}
    ~Timeline();

    /// The manager's timeline in which this thread has a lifetime open, or else a new one.
    static std::shared_ptr<Timeline> open_on(const std::shared_ptr<IMemoryManager>& manager);
    /// The blobs that fit every timeline of the manager, not yet allocated.
    static std::vector<IMemoryPool::Blob> needs_of(IMemoryManager& manager, Backend backend);

    std::shared_ptr<Loan> start(Backend backend);
    void end(const Loan& loan, size_t bytes, size_t alignment);
    void acquire();
    void release();

private:
    struct Entry {
        /// A tensor that has been destroyed or freed needs nothing.
        bool abandoned() const { return loan.use_count() == 1; }
        bool open() const { return !abandoned() && lifetime.bytes == 0; }

        std::shared_ptr<Loan> loan;
        Backend backend;
        Lifetime lifetime;
        MemoryLayout::Place place{};
    };

    void lay_out();
    void check_fits(const IMemoryPool& pool) const;
    void give_back();

    std::shared_ptr<IMemoryManager> manager_;
    std::vector<Entry> entries_;
    std::thread::id recorder_;
    size_t clock_ = 0, depth_ = 0;
    bool laid_out_ = false;
    IMemoryPool* pool_ = nullptr;
};

} // namespace arm_compute
