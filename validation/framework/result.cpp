#include "validation/framework/result.h"

namespace arm_compute::test {

std::string_view to_string(Outcome outcome) {
    return std::array{"passed", "failed", "crashed", "timeout", "skipped"}.at(static_cast<size_t>(outcome));
}

void CaseResult::end_as(Outcome ending, std::string why) {
    outcome = ending;
    auto& messages = is_bad() ? errors : infos;
    messages.insert(messages.begin(), std::move(why));
    readings = {};
    performance.reset();
}

} // namespace arm_compute::test
