#pragma once

#include <atomic>
#include <chrono>
#include <string_view>
#include <vector>

namespace arm_compute {

/// The settings of the CPU back end. No result depends on the number of threads.
class Scheduler {
public:
    static constexpr unsigned max_threads = 256;
    static Scheduler& get();

    /// 0 restores the default: the cores this process may use, or OMP_NUM_THREADS.
    void set_num_threads(unsigned threads);
    unsigned num_threads() const { return threads_.load(std::memory_order_relaxed); }

    /// A kernel takes another thread only for this much estimated work. 0 always splits.
    void set_min_work_per_thread(std::chrono::nanoseconds work) { min_work_ = work; }
    std::chrono::nanoseconds min_work_per_thread() const { return min_work_.load(std::memory_order_relaxed); }

    /// The instruction sets that are compiled in and that this CPU runs, best first.
    static std::vector<std::string_view> available_isas();
    /// Applies to functions configured afterwards. The default is the best available.
    void set_isa(std::string_view isa);
    std::string_view isa() const { return *isa_.load(); }

private:
    Scheduler();

    std::atomic<unsigned> threads_;
    std::atomic<std::chrono::nanoseconds> min_work_{std::chrono::microseconds(2)};
    std::atomic<const std::string_view*> isa_;
};

} // namespace arm_compute
