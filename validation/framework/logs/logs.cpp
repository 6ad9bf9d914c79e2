#include "validation/framework/logs/logs.h"

#include "validation/framework/logs/json.h"
#include "validation/framework/logs/junit.h"

#include <fmt/core.h>

#include <iostream>
#include <unistd.h>

namespace arm_compute::test {
namespace {

bool is_stdout(const std::string& path) {
    return path == "/dev/stdout";
}

bool wants_json_on_stdout(const Options& o) {
    return (o.log_format == LogFormat::Json && (o.log_file.empty() || is_stdout(o.log_file))) || is_stdout(o.json_file);
}

} // namespace

Logs::Logs(const RunRecord& run)
    : run_(run), json_on_stdout_(wants_json_on_stdout(run.options)),
      verbose_console_(run.options.pretty_console ||
                       (run.options.log_format == LogFormat::Pretty && run.options.log_file.empty())),
      console_stream_(json_on_stdout_ || run.options.engine_owns_stdout() ? std::cerr : std::cout),
      console_(console_stream_, verbose_console_ ? run.options.log_level : LogLevel::Errors, run.options.color) {
    const Options& options = run.options;
    if (options.log_format != LogFormat::None)
        open(options.log_file, options.log_format == LogFormat::Json ? json_log : nullptr);
    open(options.json_file, json_log);
    open(options.pretty_file, nullptr);
    open(options.junit_file, junit_log);
    open(options.trace_file, trace_log);
}

void Logs::open(const std::string& path, Format format) {
    if (path.empty() || (is_stdout(path) && format == json_log)) return;
    std::error_code ignored;
    const auto real = std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored);
    if (std::ranges::count(paths_, real) > 0 && !path.starts_with("/dev/"))
        throw UsageError(fmt::format("two logs would go to '{}'", path));
    paths_.push_back(real);
    File& file = files_.emplace_back(path, format);
    if (!format) pretty_files_.emplace_back(file.output.stream(), run_.options.log_level, false);
}

void Logs::begin() const {
    if (run_.options.list_tests) return;
    if (verbose_console_) console_.header(run_);
    for (const PrettyLog& log : pretty_files_) log.header(run_);
    if (run_.options.runner == RunnerKind::Benchmark)
        for (const std::string& warning : run_.machine.warnings) std::cerr << "WARNING: " << warning << '\n';
}

void Logs::add(const CaseRecord& record) {
    clear_progress();
    if (verbose_console_ || record.result.is_bad()) console_.entry(record);
    for (const PrettyLog& log : pretty_files_) log.entry(record);
}

void Logs::show_progress(size_t done, size_t total, double seconds) {
    static const bool on_terminal = isatty(STDERR_FILENO) != 0;
    if (!on_terminal) return;
    const double left = run_.options.random_seconds > 0
                            ? run_.options.random_seconds - seconds
                            : seconds / static_cast<double>(done) * static_cast<double>(total - done);
    std::cerr << fmt::format("\r{} of {} cases{}\x1b[K", done, total,
                             done > 0 ? fmt::format(", about {:.0f} s left", std::max(left, 0.0)) : "");
    progress_shown_ = true;
}

void Logs::clear_progress() {
    if (std::exchange(progress_shown_, false)) std::cerr << "\r\x1b[K";
}

void Logs::finish(const std::string& table) {
    clear_progress();
    if (run_.options.list_tests) {
        if (!json_on_stdout_) console_.listing(run_);
        for (const PrettyLog& log : pretty_files_) log.listing(run_);
    } else {
        console_stream_ << table;
        console_.summary(run_);
        for (const PrettyLog& log : pretty_files_) log.summary(run_);
    }
    std::string errors;
    if (json_on_stdout_ && !(std::cout << json_log(run_) << std::flush)) errors = "cannot write the JSON log to stdout";
    for (File& file : files_) {
        try {
            file.output.finish(file.format ? file.format(run_) : "");
        } catch (const UsageError& error) {
            errors += (errors.empty() ? "" : "; ") + std::string(error.what());
        }
    }
    if (!errors.empty()) throw UsageError(errors);
}

} // namespace arm_compute::test
