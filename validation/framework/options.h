#pragma once

#include "validation/framework/fixture.h"
#include "validation/framework/result.h"
#include "validation/framework/tuning.h"

namespace arm_compute::test {

enum class RunnerKind { Validation, Benchmark };
enum class LogFormat { Pretty, Json, None };
enum class LogLevel { None, Config, Tests, Errors, Debug, Measurements, All };

std::string_view to_string(Mode mode);

/// The command line of either runner; options.cpp describes each flag.
struct Options {
    RunnerKind runner = RunnerKind::Validation;
    std::vector<std::string> command_line;
    /// --gtest_* or --benchmark_*, which go to that library.
    std::vector<std::string> engine_flags;

    // Selection
    Mode mode = Mode::Precommit;
    std::string filter, filter_id;
    std::vector<std::string> cases, models;
    std::string model_keys;
    size_t shard_index = 1, shard_count = 1;
    double random_seconds = 0;
    bool list_tests = false, test_instruments = false;

    // Running
    uint64_t seed = 1;
    std::string assets, isa;
    std::vector<unsigned> threads{1};
    DeviceOptions device;
    TunerOptions tuner;
    std::vector<Backend> required;
    size_t jobs = 1;
    double timeout = 300, delay = 0;
    std::vector<std::string> worker_launcher;
    bool is_worker = false;
    bool stop_on_error = false, throw_errors = false, error_on_missing_assets = false, configure_only = false;
    bool shrink = true;
    std::string dump_directory;

    // Measuring
    std::vector<std::string> instruments{"wall_clock_timer"};
    InstrumentSettings instrument_settings;
    size_t iterations = 0; ///< 0: once in validation, adaptive in the benchmark.
    size_t rounds = 1, batch = 0;
    double time_budget = 0.2;
    bool cold_cache = false, roofline = true, prepare = true;
    std::vector<unsigned> pinned_cores;

    // Logs
    LogFormat log_format = LogFormat::Pretty;
    LogLevel log_level = LogLevel::All;
    std::string log_file, json_file, pretty_file, junit_file, trace_file;
    bool pretty_console = false, color = false, accuracy_table = false;

    bool has_engine_flag(std::string_view prefix) const;
    bool engine_owns_stdout() const { return has_engine_flag("--benchmark_format=json"); }
};

/// Calls `initialise` on the engine's flags. Throws UsageError for any that it leaves in argv.
void with_engine_flags(const Options& options, const std::function<void(int& argc, char** argv)>& initialise);

/// Throws UsageError. Returns nothing once it has printed --help.
std::optional<Options> parse_options(RunnerKind runner, const std::vector<std::string>& command_line);

} // namespace arm_compute::test
