#include "validation/framework/logs/pretty.h"

#include <fmt/format.h>

#include <ostream>

namespace arm_compute::test {
namespace {

std::string statistics(const Measurement& measurement) {
    if (!measurement.unavailable.empty()) return "unavailable: " + measurement.unavailable;
    std::vector<double> values = measurement.raw;
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    if (values.empty()) return "undefined";
    std::ranges::sort(values);
    // Counts print without decimals, as in ACL.
    const bool whole = !std::ranges::count(std::array{"us", "ms", "s"}, measurement.unit) &&
                       std::ranges::all_of(values, [](double value) { return value == std::rint(value); });
    const auto number = [&](double value) {
        return fmt::format("{:.{}f} {}", whole ? std::trunc(value) : value, whole ? 0 : 4, measurement.unit);
    };
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    std::string text = "AVG=" + number(mean);
    if (values.size() > 1) {
        const double squares = std::accumulate(values.begin(), values.end(), 0.0, [&](double sum, double value) {
            return sum + (value - mean) * (value - mean);
        });
        text += fmt::format(", STDDEV={:.2f} %, MIN={}, MAX={}, MEDIAN={}",
                            mean == 0 ? 0 : 100 * std::sqrt(squares / count) / mean, number(values.front()),
                            number(values.back()), number(values[values.size() / 2]));
    }
    return measurement.scaled ? text + " (scaled)" : text;
}

} // namespace

void PrettyLog::line(LogLevel needed, Color color, const std::string& text) const {
    if (level_ >= needed)
        out_ << (color_ ? fmt::format("\x1b[0;3{}m{}\x1b[m", static_cast<int>(color), text) : text) << '\n';
}

void PrettyLog::header(const RunRecord& run) const {
    // Only workers open a device, so it is named in the summary instead.
    for (const auto& [key, value] : run.header())
        if (key != "CL_DEVICE_VERSION") line(LogLevel::Config, Blue, fmt::format("{} = {}", key, value));
}

void PrettyLog::listing(const RunRecord& run) const {
    for (const SelectedCase& c : run.selection.cases)
        out_ << fmt::format("[{}, {}, ACTIVE] {}\n", c.id, to_string(c.mode), c.name);
}

void PrettyLog::entry(const CaseRecord& record) const {
    const auto& [selected, result] = record;
    line(LogLevel::Tests, Green, fmt::format("Running [{}] '{}'", selected.id, selected.name));
    for (const std::string& error : result.errors) line(LogLevel::Errors, Red, "ERROR: " + error);
    for (const std::string& info : result.infos)
        line(result.is_bad() ? LogLevel::Errors : LogLevel::Debug, Red, "INFO: " + info);
    if (result.is_bad()) line(LogLevel::Errors, Red, "INFO: Replay: " + result.replay);
    measurements(result.readings);
    out_.flush();
}

void PrettyLog::measurements(const Readings& readings) const {
    if (level_ < LogLevel::Measurements) return;
    for (const auto& [key, measurement] : readings.measurements)
        line(LogLevel::Measurements, Yellow, fmt::format("  {}:    {}", key, statistics(measurement)));
}

void PrettyLog::summary(const RunRecord& run) const {
    for (const auto& [backend, device] : run.devices) {
        line(LogLevel::Config, Blue, fmt::format("{}_DEVICE = {}", backend, device.name));
        line(LogLevel::Config, Blue, fmt::format("{}_DEVICE_VERSION = {}", backend, device.version));
    }
    std::map<std::string, size_t> skips;
    for (const auto& [selected, result] : run.cases) {
        if (result.outcome == Outcome::Skipped) ++skips[result.infos.at(0)];
        if (result.is_bad())
            line(LogLevel::Errors, Red,
                 fmt::format("{}: [{}] {}", to_string(result.outcome), selected.id, selected.name));
    }
    for (const auto& [reason, count] : skips)
        line(LogLevel::Errors, Yellow, fmt::format("skipped {}: {}", count, reason));
    if (run.interrupted) line(LogLevel::Errors, Red, "The run was stopped before its last case.");
    // ACL's line has no place for time-outs and skips: they count as crashed and disabled.
    out_ << fmt::format("Executed {} test(s) ({} passed, 0 expected failures, {} failed, {} crashed, {} disabled) in "
                        "{:.0f} second(s)\n",
                        run.cases.size(), run.count(Outcome::Passed), run.count(Outcome::Failed),
                        run.count(Outcome::Crashed) + run.count(Outcome::Timeout), run.count(Outcome::Skipped),
                        run.seconds)
         << std::flush;
}

std::string accuracy_table(const RunRecord& run) {
    std::map<std::string, const CaseRecord*> worst;
    const auto share = [](const CaseRecord& record) { return record.result.accuracy.value_or(Accuracy()).worst_share; };
    for (const CaseRecord& record : run.cases) {
        if (record.result.outcome != Outcome::Passed || !record.result.accuracy) continue;
        const std::string& name = record.selected.name;
        const size_t last_slash = name.rfind('/');
        const CaseRecord*& known = worst[name.substr(0, last_slash == name.find('/') ? name.find('@') : last_slash)];
        if (!known || share(record) > share(*known)) known = &record;
    }
    std::string table = "Worst error as a share of its bound (0: exact), and its case:\n";
    for (const auto& [suite, record] : worst)
        table += fmt::format("{:6.3f}  {}\n", share(*record), share(*record) > 0 ? record->selected.name : suite);
    return table;
}

} // namespace arm_compute::test
