#pragma once

#include "arm_compute/runtime/Scheduler.h"
#include "runtime/observer.h"

namespace arm_compute::cpu {

/// How many threads repay their dispatch for work that takes one fast core about `nanoseconds`.
inline size_t threads_for(double nanoseconds) {
    const Scheduler& scheduler = Scheduler::get();
    const size_t available = scheduler.num_threads();
    const auto least = static_cast<double>(scheduler.min_work_per_thread().count());
    if (available == 1 || nanoseconds < 2 * least) return 1;
    return nanoseconds >= least * static_cast<double>(available) ? available : static_cast<size_t>(nanoseconds / least);
}

/// The estimate for a kernel that does little but move `bytes` through the caches.
inline double nanoseconds_to_move(size_t bytes) {
    return static_cast<double>(bytes) / 150;
}

using TaskFunction = void (*)(const void* context, size_t task, size_t thread);
void run_tasks(const char* kernel, size_t tasks, size_t threads, TaskFunction function, const void* context);

/// Calls body(task, thread) for each task, with thread < threads. The body must not throw.
/// Thread t starts with task t, so that data stays in one core's cache from run to run; later tasks go to whoever is
/// free.
template <class Body>
void parallel_for(const char* kernel, size_t tasks, size_t threads, const Body& body) {
    if (threads == 1 && !observer()) {
        for (size_t task = 0; task < tasks; ++task) body(task, size_t{0});
        return;
    }
    const auto call = [](const void* context, size_t task, size_t thread) {
        (*static_cast<const Body*>(context))(task, thread);
    };
    run_tasks(kernel, tasks, threads, call, &body);
}

} // namespace arm_compute::cpu
