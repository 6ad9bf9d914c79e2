#include "validation/framework/runner/worker_pool.h"

#include <csignal>
#include <poll.h>

namespace arm_compute::test {
namespace {

volatile std::sig_atomic_t signalled = 0;

} // namespace

void catch_stop_signals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        struct sigaction action{};
        action.sa_handler = [](int) { signalled = 1; };
        // A second Ctrl-C ends a run that is stuck in this process (--jobs=0).
        action.sa_flags = static_cast<int>(SA_RESTART | (signal == SIGINT ? SA_RESETHAND : 0));
        struct sigaction before{};
        sigaction(signal, &action, &before);
        if (signal == SIGHUP && before.sa_handler == SIG_IGN) sigaction(signal, &before, nullptr); // Under nohup.
    }
}

bool stop_signalled() {
    return signalled != 0;
}

WorkerPool::WorkerPool(const Options& options, CaseBody body, std::function<void()> on_tick)
    : options_(options), body_(body), on_tick_(std::move(on_tick)), slots_(options.jobs) {}

WorkerPool::Ticket WorkerPool::submit(std::string name, bool urgent) {
    queue_.emplace(urgent ? queue_.begin() : queue_.end(), next_ticket_, std::move(name));
    return next_ticket_++;
}

void WorkerPool::dispatch() {
    if (slots_.empty()) {
        results_[queue_.front().first] = execute_case(options_, queue_.front().second, body_);
        queue_.pop_front();
    }
    for (Slot& slot : slots_) {
        if (slot.running || queue_.empty()) continue;
        if (!slot.worker) slot.worker = std::make_unique<WorkerProcess>(options_);
        slot.running = queue_.front().first;
        slot.worker->start_case(queue_.front().second);
        queue_.pop_front();
    }
}

void WorkerPool::collect() {
    std::vector<pollfd> channels;
    channels.reserve(slots_.size());
    for (const Slot& slot : slots_) channels.push_back({slot.running ? slot.worker->channel() : -1, POLLIN, 0});
    constexpr int tick_ms = 200;
    if (slots_.empty() || poll(channels.data(), channels.size(), tick_ms) < 0) return;
    for (size_t i = 0; i < slots_.size(); ++i) {
        auto& [worker, running] = slots_[i];
        if (!running) continue;
        std::optional<CaseResult> result = worker->poll(channels[i].revents != 0);
        if (!result) continue;
        // After an exception, too, the driver or the heap may be in any state.
        if (result->outcome == Outcome::Crashed || result->outcome == Outcome::Timeout) worker.reset();
        results_[*running] = std::move(*result);
        running.reset();
    }
}

std::optional<CaseResult> WorkerPool::wait(Ticket ticket) {
    while (!has_result(ticket)) {
        if (stop_signalled()) return {};
        on_tick_();
        dispatch();
        collect();
    }
    return std::move(results_.extract(ticket).mapped());
}

} // namespace arm_compute::test
