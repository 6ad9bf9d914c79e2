#pragma once

#include "arm_compute/core/Types.h"

#include <span>

// The hook through which instruments see the library.
namespace arm_compute {

/// Nanoseconds of the monotonic clock: the time base of every record.
int64_t now_ns();

struct TimeSpan {
    int64_t start = 0, end = 0;
    int64_t duration() const { return end - start; }
};

struct CpuKernelRecord {
    std::string_view name;
    TimeSpan time;
    std::span<const TimeSpan> threads; ///< When each thread that took part was busy.
    std::string_view layer{};
};

struct GpuKernelRecord {
    Backend backend;
    std::string name;
    std::array<size_t, 3> global_size, local_size;
    int64_t queued = 0;    ///< When the host issued the launch.
    int64_t submitted = 0; ///< When the driver passed it on; GLES reports `queued` again.
    TimeSpan time{};
    std::string unavailable{}; ///< Why the device gave no times, or empty.
    std::string layer{};
};

/// While it lives, the records of kernels that this thread starts carry `name` as their layer. It keeps no copy.
class LayerLabel {
public:
    explicit LayerLabel(std::string_view name);
    ~LayerLabel();
    LayerLabel(const LayerLabel&) = delete;
    LayerLabel& operator=(const LayerLabel&) = delete;

    /// Empty outside any label.
    static std::string_view current();

private:
    std::string_view outer_;
};

class IObserver {
public:
    virtual ~IObserver() = default;

    /// Called on the thread that ran the function, after each kernel.
    virtual void on_cpu_kernel(const CpuKernelRecord& /*record*/) {}
    /// Called from sync(), in launch order.
    virtual void on_gpu_kernel(const GpuKernelRecord& /*record*/) {}
};

/// Attaches an observer for the whole process, or detaches it with null, while no function runs.
void set_observer(IObserver* observer);

/// What the library has allocated on one back end: tensors and scratch space, but not imported memory.
struct MemoryUsage {
    size_t allocations = 0, total_bytes = 0; ///< Since the process started.
    size_t bytes_in_use = 0, peak_bytes = 0;
    size_t programs = 0, program_bytes = 0; ///< GPU programs built and cached, with the size of their source.
};

MemoryUsage memory_usage(Backend backend);
/// Lowers the peak to what is in use now.
void reset_peak_memory(Backend backend);

} // namespace arm_compute
