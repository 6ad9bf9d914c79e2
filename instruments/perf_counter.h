#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace arm_compute::test {

/// One thread's counter, as the kernel reports it.
struct ThreadCount {
    uint64_t value, enabled_ns, running_ns;
};

struct EventCount {
    double value = 0;
    bool scaled = false;
    std::string unavailable{};
};

/// Sums the threads, extrapolating a counter that shared its register. One that never got to run is not a zero.
EventCount total_of(std::span<const ThreadCount> threads);

/// Why perf_event_open() failed with `error`, and what to do about it.
std::string explain_perf_error(int error);

/// One libpfm4 event, counted in user mode on every thread of this process.
class PerfCounter {
public:
    /// Inheritance alone would miss a thread pool that already exists, so this opens a counter per thread.
    explicit PerfCounter(const std::string& event);
    ~PerfCounter();
    PerfCounter(const PerfCounter&) = delete;
    PerfCounter& operator=(const PerfCounter&) = delete;

    void enable(bool enabled);
    EventCount read() const;

private:
    std::vector<int> descriptors_;
    std::string unavailable_;
};

} // namespace arm_compute::test
