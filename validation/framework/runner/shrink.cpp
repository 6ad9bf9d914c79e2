#include "validation/framework/runner/shrink.h"

namespace arm_compute::test {

Case shrink(Case failing, const std::function<bool(const std::string&)>& fails) {
    failing.group.clear();
    const auto simplify = [&](const Parameter& parameter) {
        for (const std::string& value : parameter.simpler(failing.params().text(parameter.key))) {
            Case candidate = failing;
            candidate.given.set(parameter.key, value);
            if (value == parameter.fallback) candidate.given.take(parameter.key);
            if (!candidate.problem().invalid.empty() || !fails(candidate.name())) continue;
            failing = candidate;
            return true;
        }
        return false;
    };
    for (bool changed = true; changed;) {
        changed = false;
        for (const Parameter& parameter : failing.fixture->parameters)
            while (simplify(parameter)) changed = true;
    }
    return failing;
}

} // namespace arm_compute::test
