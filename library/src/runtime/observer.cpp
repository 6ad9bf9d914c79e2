#include "runtime/observer.h"

#include <chrono>
#include <mutex>

namespace arm_compute {
namespace {

thread_local std::string_view current_layer;

std::mutex usage_mutex;
std::array<MemoryUsage, 3> usages;

template <class Change>
MemoryUsage update_usage(Backend backend, const Change& change) {
    const std::scoped_lock lock(usage_mutex);
    MemoryUsage& usage = usages.at(static_cast<size_t>(backend));
    change(usage);
    return usage;
}

} // namespace

std::atomic<IObserver*> attached_observer{nullptr};

void set_observer(IObserver* observer) {
    attached_observer = observer;
}

LayerLabel::LayerLabel(std::string_view name) : outer_(std::exchange(current_layer, name)) {}

LayerLabel::~LayerLabel() {
    current_layer = outer_;
}

std::string_view LayerLabel::current() {
    return current_layer;
}

int64_t now_ns() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

MemoryUsage memory_usage(Backend backend) {
    return update_usage(backend, [](MemoryUsage&) {});
}

void reset_peak_memory(Backend backend) {
    update_usage(backend, [](MemoryUsage& usage) { usage.peak_bytes = usage.bytes_in_use; });
}

void count_program(Backend backend, size_t source_bytes) {
    update_usage(backend, [&](MemoryUsage& usage) {
        ++usage.programs;
        usage.program_bytes += source_bytes;
    });
}

CountedAllocation::CountedAllocation(Backend backend, size_t bytes) : backend_(backend), bytes_(bytes) {
    update_usage(backend, [&](MemoryUsage& usage) {
        ++usage.allocations;
        usage.total_bytes += bytes;
        usage.bytes_in_use += bytes;
        usage.peak_bytes = std::max(usage.peak_bytes, usage.bytes_in_use);
    });
}

CountedAllocation::~CountedAllocation() {
    update_usage(backend_, [&](MemoryUsage& usage) { usage.bytes_in_use -= bytes_; });
}

} // namespace arm_compute
