#pragma once

#include "arm_compute/runtime/Observer.h"

#include <atomic>

namespace arm_compute {

extern std::atomic<IObserver*> attached_observer;

inline IObserver* observer() {
    return attached_observer.load(std::memory_order_relaxed);
}

/// Keeps one allocation in memory_usage() for as long as it lives.
class CountedAllocation {
public:
    CountedAllocation(Backend backend, size_t bytes);
    ~CountedAllocation();
    CountedAllocation(const CountedAllocation&) = delete;
    CountedAllocation& operator=(const CountedAllocation&) = delete;

private:
    Backend backend_;
    size_t bytes_;
};

void count_program(Backend backend, size_t source_bytes);

} // namespace arm_compute
