#pragma once

#include "cpu/parallel.h"
#include "runtime/host_memory.h"
#include "runtime/plan.h"

namespace arm_compute::cpu {

/// Shares a job's rows among threads. A job has rows(), nanoseconds() on one core, scratch_bytes() for each thread,
/// and run(range of rows, scratch).
template <class Job>
class RowPlan final : public Plan {
public:
    template <class... Arguments>
    explicit RowPlan(const char* name, const Arguments&... arguments)
        : name_(name), job_(arguments...), scratch_bytes_(round_up(job_.scratch_bytes(), page)) {
        reserve(Scheduler::get().num_threads());
    }

    void run() override {
        const size_t threads = std::min(threads_for(job_.nanoseconds()), job_.rows());
        reserve(threads);
        parallel_for(name_, threads, threads, [&](size_t task, size_t thread) {
            job_.run(share(job_.rows(), threads, task), scratch_.get() + thread * scratch_bytes_);
        });
    }

private:
    /// Prefetchers would take lines from a neighbouring thread's scratch within one.
    static constexpr size_t page = 4096;

    void reserve(size_t threads) {
        if (threads <= reserved_ || scratch_bytes_ == 0) return;
        scratch_ = allocate_host(checked_product(threads, scratch_bytes_), page);
        reserved_ = threads;
    }

    const char* name_;
    Job job_;
    size_t scratch_bytes_, reserved_ = 0;
    std::shared_ptr<uint8_t> scratch_;
};

template <class Job, class... Arguments>
PlanPtr plan_rows(const char* name, const Arguments&... arguments) {
    return std::make_unique<RowPlan<Job>>(name, arguments...);
}

} // namespace arm_compute::cpu
