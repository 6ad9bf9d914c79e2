#include "cpu/parallel.h"

#include <omp.h>

namespace arm_compute::cpu {

void run_tasks(const char* kernel, size_t tasks, size_t threads, TaskFunction function, const void* context) {
    IObserver* const watcher = observer();
    std::vector<TimeSpan> busy(watcher ? std::min(threads, tasks) : 0);
    const int64_t start = watcher ? now_ns() : 0;

    std::atomic<size_t> claimed{0};
    const auto work = [&](size_t thread, size_t team) {
        const size_t active = std::min({threads, tasks, team});
        if (thread >= active) return;
        const int64_t began = watcher ? now_ns() : 0;
        for (size_t task = thread; task < tasks; task = tasks == active ? tasks : active + claimed++)
            function(context, task, thread);
        if (watcher) busy[thread] = {began, now_ns()};
    };
    if (threads == 1 || tasks == 1) {
        work(0, 1);
    } else {
        // Always the whole team: OpenMP would end the threads that a smaller one leaves out.
#pragma omp parallel num_threads(Scheduler::get().num_threads())
        work(static_cast<size_t>(omp_get_thread_num()), static_cast<size_t>(omp_get_num_threads()));
    }

    if (!watcher) return;
    const int64_t end = now_ns();
    std::erase_if(busy, [](const TimeSpan& span) { return span.end == 0; });
    watcher->on_cpu_kernel({kernel, {start, end}, busy, LayerLabel::current()});
}

} // namespace arm_compute::cpu
