#pragma once

#include "validation/framework/logs/logs.h"
#include "validation/framework/runner/worker_pool.h"

namespace arm_compute::test {

class Session;

/// What sets the two runners apart.
struct Runner {
    RunnerKind kind;
    CaseBody body;
    /// Schedules and awaits the selected cases, through GoogleTest or Google Benchmark. False if it only listed them.
    bool (*drive)(Session& session);
    /// Joins the rounds of one case, all of which passed.
    CaseResult (*merge)(std::vector<CaseResult> rounds) = nullptr;
    std::string (*table)(const RunRecord& run) = nullptr;
};

/// The supervisor: it hands cases to the workers, and their results to the logs.
class Session {
public:
    Session(const Runner& runner, const Options& options);

    const Options& options() const { return run_.options; }
    const std::vector<SelectedCase>& cases() const { return run_.selection.cases; }

    /// Queues one round of a case. Workers take the queue in order.
    void schedule(size_t index);
    /// Waits for the case's rounds, and logs it. Null once the run has been stopped.
    const CaseResult* await(size_t index);

    /// Returns the exit status.
    int run();

private:
    double elapsed() const;
    void run_random_cases();
    std::string replay_command(const std::string& name) const;
    void add_smallest_failure(const std::string& name, CaseResult& result);
    int exit_status() const;

    const Runner& runner_;
    RunRecord run_;
    Logs logs_;
    WorkerPool pool_;
    int64_t started_ = now_ns();
    std::map<size_t, std::vector<WorkerPool::Ticket>> tickets_;
    std::map<size_t, CaseRecord*> finished_;
    size_t shrinks_left_ = 5;
    bool stopping_ = false;
};

/// The whole of either program.
int run_main(const Runner& runner, int argc, char** argv);

} // namespace arm_compute::test
