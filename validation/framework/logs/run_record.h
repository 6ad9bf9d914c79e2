#pragma once

#include "validation/framework/logs/machine.h"
#include "validation/framework/selection.h"

#include <ctime>
#include <deque>

namespace arm_compute::test {

struct CaseRecord {
    SelectedCase selected;
    CaseResult result;
};

/// All that the logs say about a run.
struct RunRecord {
    const Options& options;
    Selection selection;
    Machine machine = describe_machine();
    std::time_t started = std::time(nullptr);
    std::map<std::string, DeviceInfo> devices{}; ///< By back end.
    std::deque<CaseRecord> cases{};              ///< Those that finished.
    bool interrupted = false;
    double seconds = 0;

    size_t count(Outcome outcome) const;
    /// ACL's header lines.
    std::vector<std::pair<std::string, std::string>> header() const;
};

/// `words` as a shell would need them typed.
std::string shell_command(const std::vector<std::string>& words);

} // namespace arm_compute::test
