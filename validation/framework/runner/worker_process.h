#pragma once

#include "validation/framework/options.h"

#include <sys/types.h>

namespace arm_compute::test {

/// The supervisor's end of one worker: this program again, started with exec so that no driver state is inherited.
class WorkerProcess {
public:
    explicit WorkerProcess(const Options& options);
    /// Kills a worker that is in a case; lets an idle one finish.
    ~WorkerProcess();
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;

    int channel() const { return channel_; }
    void start_case(const std::string& name);
    /// Reads what has arrived, if `readable`. Gives the case's result once it has ended, died, or run out of time.
    std::optional<CaseResult> poll(bool readable);

private:
    CaseResult lost(Outcome outcome, const std::string& how);

    const Options& options_;
    pid_t pid_ = 0;
    int channel_ = -1;
    bool in_case_ = false;
    int64_t started_ = 0;
    std::string received_, stage_, fault_;
};

} // namespace arm_compute::test
