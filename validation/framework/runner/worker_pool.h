#pragma once

#include "validation/framework/runner/execute.h"
#include "validation/framework/runner/worker_process.h"

namespace arm_compute::test {

/// SIGINT, SIGTERM, SIGHUP and SIGPIPE then only ask the run to stop, so that its logs are still written.
void catch_stop_signals();
bool stop_signalled();

/// Runs cases in up to --jobs workers. A crash or a hang costs one case, and one worker, which is replaced.
class WorkerPool {
public:
    using Ticket = size_t;

    /// `on_tick` is called a few times a second while waiting.
    WorkerPool(const Options& options, CaseBody body, std::function<void()> on_tick);

    Ticket submit(std::string name, bool urgent = false);
    bool has_result(Ticket ticket) const { return results_.contains(ticket); }
    /// Nothing if a signal came first.
    std::optional<CaseResult> wait(Ticket ticket);

private:
    struct Slot {
        std::unique_ptr<WorkerProcess> worker;
        std::optional<Ticket> running;
    };

    void dispatch();
    void collect();

    const Options& options_;
    CaseBody body_;
    std::function<void()> on_tick_;
    std::vector<Slot> slots_;
    std::deque<std::pair<Ticket, std::string>> queue_;
    std::map<Ticket, CaseResult> results_;
    Ticket next_ticket_ = 0;
};

} // namespace arm_compute::test
