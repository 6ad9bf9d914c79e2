// Prints each distinct back end, operator and list of tensor types among the precommit cases, for the support table:
//     NEON Magnitude gx=S16 gy=S16 -> output=S16
#include "validation/framework/case.h"

#include <iostream>
#include <set>

namespace arm_compute::test {
namespace {

std::string types_of(const Problem& problem) {
    std::string text;
    const auto append = [&](const TensorSpec& spec) {
        text.append(" ").append(spec.name).append("=").append(to_string(spec.type));
    };
    for (const TensorSpec& input : problem.inputs) append(input);
    text += " ->";
    // A problem with a check of its own has lists, whose tensors are only the fixture's way of holding them.
    if (!problem.check)
        for (const OutputSpec& output : problem.outputs) append(output.tensor);
    return text;
}

void list_types(const Implementation& implementation) {
    const Fixture& fixture = fixture_of(implementation);
    std::set<std::string> lines;
    for (const Suite& suite : fixture.suites) {
        if (suite.validated != Mode::Precommit) continue;
        const Dataset dataset = suite.dataset();
        for (size_t row = 0; row < dataset.size(); ++row) {
            Case c{&implementation, &fixture, suite.name, {}};
            dataset.fill(row, c.given);
            if (const Problem problem = c.problem(); problem.invalid.empty()) lines.insert(types_of(problem));
        }
    }
    for (const std::string& line : lines) std::cout << implementation.name << ' ' << fixture.name << line << '\n';
}

} // namespace
} // namespace arm_compute::test

int main() {
    using namespace arm_compute::test;
    for (const Implementation* implementation : implementations()) list_types(*implementation);
}
