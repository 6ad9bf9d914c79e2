#include "validation/framework/logs/junit.h"

#include <fmt/format.h>

namespace arm_compute::test {
namespace {

/// Fit for an attribute too. Bytes past ASCII are read as Latin-1, so that no message can make the file invalid.
std::string escaped(std::string_view text) {
    std::string xml;
    for (const unsigned char c : text) {
        if (c >= ' ' && c < 127 && std::string_view("<>&\"").find(static_cast<char>(c)) == std::string_view::npos)
            xml += static_cast<char>(c);
        else
            xml += fmt::format("&#{};", c < ' ' && c != '\n' && c != '\t' ? 0xFFFD : c);
    }
    return xml;
}

} // namespace

std::string junit_log(const RunRecord& run) {
    std::string xml = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "<testsuite name=\"arm_compute\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" time=\"{:.3f}\">\n",
        run.cases.size(), run.count(Outcome::Failed), run.count(Outcome::Crashed) + run.count(Outcome::Timeout),
        run.count(Outcome::Skipped), run.seconds);
    for (const auto& [selected, result] : run.cases) {
        const size_t slash = selected.name.rfind('/');
        xml +=
            fmt::format(R"(<testcase classname="{}" name="{}" time="{:.3f}">)", escaped(selected.name.substr(0, slash)),
                        escaped(selected.name.substr(slash + 1)), result.seconds);
        if (result.outcome == Outcome::Skipped)
            xml += fmt::format("<skipped message=\"{}\"/>", escaped(result.infos.at(0)));
        if (result.is_bad())
            xml += fmt::format("<{0} message=\"{1}\">{2}</{0}>",
                               result.outcome == Outcome::Failed ? "failure" : "error", escaped(result.errors.at(0)),
                               escaped(fmt::format("{}\n{}\nReplay: {}", fmt::join(result.errors, "\n"),
                                                   fmt::join(result.infos, "\n"), result.replay)));
        xml += "</testcase>\n";
    }
    return xml + "</testsuite>\n</testsuites>\n";
}

} // namespace arm_compute::test
