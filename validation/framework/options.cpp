#include "validation/framework/options.h"

#include "arm_compute/runtime/Scheduler.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <sched.h>
#include <unistd.h>

namespace arm_compute::test {
namespace {

size_t whole_number(const std::string& text, size_t least, size_t most) {
    const auto value = parse_count(text);
    if (!value || *value < least || *value > most)
        throw UsageError(fmt::format("'{}' is not a whole number from {} to {}", text, least, most));
    return *value;
}

std::vector<unsigned> whole_numbers(const std::string& list, size_t least, size_t most) {
    std::vector<unsigned> values;
    for (const std::string& item : split(list, ',')) {
        const auto value = static_cast<unsigned>(whole_number(item, least, most));
        if (std::ranges::count(values, value) > 0) throw UsageError(fmt::format("{} is given twice", value));
        values.push_back(value);
    }
    if (values.empty()) throw UsageError("the list is empty");
    return values;
}

size_t position_in(const std::vector<std::string>& names, const std::string& name) {
    const auto found = std::ranges::find(names, CLI::detail::to_lower(name));
    if (found == names.end()) throw UsageError(fmt::format("'{}' is not one of {}", name, fmt::join(names, ", ")));
    return static_cast<size_t>(found - names.begin());
}

/// The engines' flags that have a meaning here. Left to themselves, they would ignore some others and still pass.
bool is_engine_flag(const std::string& argument) {
    constexpr std::array known{"--gtest_list_tests",
                               "--gtest_filter",
                               "--gtest_repeat",
                               "--gtest_shuffle",
                               "--gtest_random_seed",
                               "--gtest_output",
                               "--gtest_fail_fast",
                               "--gtest_break_on_failure",
                               "--benchmark_list_tests",
                               "--benchmark_out",
                               "--benchmark_out_format=json",
                               "--benchmark_format=json",
                               "--benchmark_context",
                               "--benchmark_time_unit",
                               "--benchmark_report_aggregates_only"};
    return std::ranges::any_of(
        known, [&](const char* flag) { return argument == flag || argument.substr(0, argument.find('=')) == flag; });
}

/// Declares flags in ACL's syntax: any case, --no- forms, and the last repeat wins.
class Flags {
public:
    explicit Flags(CLI::App& app) : app_(app) {
        app.option_defaults()->ignore_case()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    }

    void heading(const std::string& title) { app_.option_defaults()->group(title); }

    void custom(const std::string& names, const std::string& type, const std::string& help,
                const std::function<void(const std::string&)>& set) {
        const auto named = [set, name = names.substr(0, names.find(','))](const std::string& text) {
            try {
                set(text);
            } catch (const UsageError& error) {
                throw UsageError(fmt::format("{}: {}", name, error.what()));
            }
        };
        app_.add_option_function<std::string>(names, named, help)->type_name(type);
    }
    void text(const std::string& names, const std::string& type, std::string& value, const std::string& help) {
        custom(names, type, help, [&value](const std::string& text) { value = text; });
    }
    void list(const std::string& names, std::vector<std::string>& values, const std::string& help) {
        custom(names, "LIST", help, [&values](const std::string& text) { values = split(text, ','); });
    }
    void repeated(const std::string& name, const std::string& type, std::vector<std::string>& values,
                  const std::string& help) {
        app_.add_option(name, values, help + "; may be repeated")
            ->type_name(type)
            ->allow_extra_args(false)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
    void count(const std::string& names, size_t& value, size_t least, size_t most, const std::string& help) {
        custom(names, "N", help,
               [&value, least, most](const std::string& text) { value = whole_number(text, least, most); });
    }
    void seconds(const std::string& names, double& value, const std::string& help) {
        custom(names, "SECONDS", help, [&value](const std::string& text) {
            value = parse_real(text).value_or(-1);
            if (value < 0 || value > 1e7)
                throw UsageError(fmt::format("'{}' is not a number of seconds from 0 to 10^7", text));
        });
    }
    /// `names` follow the order of the enum.
    template <class Enum>
    void one_of(const std::string& name, Enum& value, const std::vector<std::string>& names, const std::string& help) {
        custom(name, fmt::to_string(fmt::join(names, "|")), help,
               [&value, names](const std::string& text) { value = static_cast<Enum>(position_in(names, text)); });
    }
    void toggle(const std::string& name, bool& value, const std::string& help) {
        app_.add_flag(fmt::format("--{0},!--no-{0}", name), value, help);
    }

private:
    CLI::App& app_;
};

void set_shard(Options& o, size_t index, size_t count) {
    if (index < 1 || index > count)
        throw UsageError(fmt::format("there is no shard {} of {}; they count from 1", index, count));
    o.shard_index = index;
    o.shard_count = count;
}

void declare_selection(Flags& flags, Options& o) {
    flags.heading("Selecting cases");
    flags.one_of("--mode", o.mode, {"precommit", "nightly", "all", "disabled"}, "Which datasets to take [precommit]");
    flags.text(o.runner == RunnerKind::Benchmark ? "--filter,--benchmark_filter" : "--filter", "REGEX", o.filter,
               "Cases whose name contains a match");
    flags.text("--filter-id", "LIST", o.filter_id, "Cases by id: 3,7 or 10,...,20 or 1...5 or 1-5 or 100,...");
    flags.custom("--shard", "I/N", "Every Nth selected case, starting with the Ith", [&o](const std::string& text) {
        const auto parts = split(text, '/');
        if (parts.size() != 2) throw UsageError(fmt::format("'{}' is not of the form 2/4", text));
        set_shard(o, whole_number(parts[0], 0, 1'000'000), whole_number(parts[1], 1, 1'000'000));
    });
    flags.seconds("--random", o.random_seconds, "Instead of datasets, run randomly drawn cases for this long");
    flags.toggle("list-tests", o.list_tests, "List the selected cases and exit");
    flags.repeated("--case", "NAME", o.cases, "Any parameters, as in NEON/GEMM@M=100:N=7:K=33");
    flags.repeated("--model", "FILE", o.models, "Instead of datasets, an ONNX model on each implementation");
    flags.text("--model-keys", "KEYS", o.model_keys, "For --model, as in Batches=4:Size=224:Convert=F16:FastMath=true");
}

void declare_running(Flags& flags, Options& o) {
    flags.heading("Running");
    flags.custom("--seed", "N|random", "Seed of the input data [1]", [&o](const std::string& text) {
        o.seed = CLI::detail::to_lower(text) == "random" ? std::random_device()() : whole_number(text, 0, UINT64_MAX);
    });
    flags.custom("--threads", "LIST", "CPU threads; several counts run each case with each [1]",
                 [&o](const std::string& text) { o.threads = whole_numbers(text, 1, Scheduler::max_threads); });
    flags.text("--isa", fmt::to_string(fmt::join(Scheduler::available_isas(), "|")), o.isa,
               "Instruction set of the NEON back end [the first]");
    flags.text("--device", "TEXT", o.device.name, "Part of the GPU device's name [a GPU, if there is one]");
    flags.toggle("minimum-limits", o.device.minimum_limits, "Use no more of the GPU than the smallest ones offer");
    flags.toggle("enable-tuner", o.tuner.enabled, "Choose GPU work-group and tile sizes by measurement");
    flags.one_of("--tuner-mode", o.tuner.mode, {"exhaustive", "normal", "rapid"}, "How far the tuner looks [normal]");
    flags.text("--tuner-file", "PATH", o.tuner.file, "The tuner's choices: loaded, and when tuning also saved");
    flags.custom("--tuner-variant", "N", "Take the tuner's Nth candidate everywhere, to check or time it",
                 [&o](const std::string& text) { o.tuner.variant = whole_number(text, 0, 1'000'000); });
    flags.custom("--require", "LIST", "Back ends (CL, GC) whose absence is a failure, not a skip",
                 [&o](const std::string& text) {
                     for (const std::string& name : split(text, ','))
                         o.required.push_back(static_cast<Backend>(position_in({"neon", "cl", "gc"}, name)));
                 });
    flags.count("--jobs", o.jobs, 0, 256, "Worker processes; 0 runs cases in this one, for a debugger [1]");
    flags.seconds("--timeout", o.timeout, "Limit for one case; 0 for none [300]");
    flags.seconds("--delay", o.delay, "Pause before each case");
    flags.custom("--worker-launcher", "COMMAND", "Starts workers through this, such as qemu-aarch64 or oclgrind",
                 [&o](const std::string& text) { o.worker_launcher = CLI::detail::split_up(text); });
    flags.toggle("stop-on-error", o.stop_on_error, "End the run at the first case that does not pass");
    flags.toggle("throw-errors", o.throw_errors, "Let exceptions escape; implies --jobs=0");
    flags.toggle("error-on-missing-assets", o.error_on_missing_assets,
                 "Fail a case whose image is missing, instead of skipping it");
    flags.toggle("configure-only", o.configure_only,
                 "Configure each case, which compiles its kernels, but run nothing");
    flags.toggle("shrink", o.shrink, "Search for the smallest case that fails like a failed one [on]");
    flags.text("--dump-dir", "DIR", o.dump_directory, "Write a failed case's tensors here, as .npy");
}

void declare_measuring(Flags& flags, Options& o) {
    flags.heading("Measuring");
    flags.list("--instruments", o.instruments, "See the list below [wall_clock_timer]");
    flags.list("--pmu-events", o.instrument_settings.pmu_events, "Further libpfm4 events for the pmu instrument");
    flags.toggle("test-instruments", o.test_instruments, "Print one reading of each chosen instrument and exit");
    flags.count("--iterations", o.iterations, 1, 10'000'000,
                "Measured samples, after warm-up [validation: 1; benchmark: as the noise needs]");
    if (o.runner != RunnerKind::Benchmark) return;
    flags.seconds("--time-budget,--benchmark_min_time", o.time_budget,
                  "Most time to sample one case in one round [0.2]");
    flags.count("--rounds,--benchmark_repetitions", o.rounds, 1, 1000,
                "Measure each case afresh this often, taking turns with its other implementations [1]");
    flags.count("--batch", o.batch, 1, 1'000'000'000,
                "Runs per sample; on a GPU, more than 1 measures throughput [CPU: enough to time; GPU: 1]");
    flags.one_of("--cache", o.cold_cache, {"warm", "cold"}, "cold evicts the caches before each sample [warm]");
    flags.custom("--pin", "LIST", "The core for each thread, in order",
                 [&o](const std::string& text) { o.pinned_cores = whole_numbers(text, 0, CPU_SETSIZE - 1); });
    flags.toggle("roofline", o.roofline, "Measure the device's limits, and each case's share of them [on]");
    flags.toggle("prepare", o.prepare, "Call prepare(), so that weights are packed ahead of the timed runs [on]");
}

void declare_logs(Flags& flags, Options& o) {
    flags.heading("Logs");
    flags.one_of("--log-format", o.log_format, {"pretty", "json", "none"}, "Format of the main log [pretty]");
    flags.text("--log-file", "PATH", o.log_file, "Where the main log goes [stdout]");
    flags.one_of("--log-level", o.log_level, {"none", "config", "tests", "errors", "debug", "measurements", "all"},
                 "Detail of pretty logs [all]");
    flags.text("--json-file", "PATH", o.json_file, "A further JSON log");
    flags.text("--pretty-file", "PATH", o.pretty_file, "A further pretty log");
    flags.text("--junit-file", "PATH", o.junit_file, "JUnit XML");
    flags.text("--trace-file", "PATH", o.trace_file, "A time line of threads and GPU queues, for Perfetto");
    flags.toggle("pretty-console", o.pretty_console, "A pretty log on stdout, besides the main one");
    flags.toggle("color-output", o.color, "Colour on the console [if it is a terminal]");
    flags.toggle("accuracy", o.accuracy_table, "End with each operator's worst error, as a share of its bound");
}

/// GoogleTest's way of sharding, for schedulers that know it. The variables are then hidden from GoogleTest itself.
void take_sharding_variables(Options& o) {
    const char *total = std::getenv("GTEST_TOTAL_SHARDS"), *index = std::getenv("GTEST_SHARD_INDEX");
    if (!total && !index) return;
    if (!total || !index) throw UsageError("GTEST_TOTAL_SHARDS and GTEST_SHARD_INDEX must be set together");
    if (o.shard_count > 1) throw UsageError("--shard and GTEST_TOTAL_SHARDS are both set; choose one");
    set_shard(o, whole_number(index, 0, 1'000'000) + 1, whole_number(total, 1, 1'000'000));
    unsetenv("GTEST_TOTAL_SHARDS");
    unsetenv("GTEST_SHARD_INDEX");
}

} // namespace

std::string_view to_string(Mode mode) {
    return std::array{"PRECOMMIT", "NIGHTLY", "ALL", "DISABLED"}.at(static_cast<size_t>(mode));
}

bool Options::has_engine_flag(std::string_view prefix) const {
    return std::ranges::any_of(engine_flags, [&](const std::string& flag) { return flag.starts_with(prefix); });
}

void with_engine_flags(const Options& options, const std::function<void(int& argc, char** argv)>& initialise) {
    static std::vector<std::string> words; // Google Benchmark keeps argv[0].
    words = options.engine_flags;
    words.insert(words.begin(), options.command_line[0]);
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
    auto argc = static_cast<int>(words.size());
    initialise(argc, argv.data());
    if (argc > 1) throw UsageError(fmt::format("{} is not a known flag", argv[1]));
}

std::optional<Options> parse_options(RunnerKind runner, const std::vector<std::string>& command_line) {
    const bool validation = runner == RunnerKind::Validation;
    Options o{.runner = runner, .command_line = command_line};
    o.color = isatty(STDOUT_FILENO) != 0;
    CLI::App app(validation ? "Checks each implementation against the scalar reference."
                            : "Times each implementation, after checking its output.",
                 command_line.at(0));
    Flags flags(app);
    app.add_option("assets", o.assets, "Directory of PNG, JPEG, PPM and PGM photographs for the image cases");
    declare_selection(flags, o);
    declare_running(flags, o);
    declare_measuring(flags, o);
    declare_logs(flags, o);
    // A worker gets the supervisor's command line, and here the seed that --seed=random came to.
    std::optional<uint64_t> worker_seed;
    app.add_option("--worker", worker_seed)->group("");
    const std::string engine_prefix = validation ? "--gtest_" : "--benchmark_";
    app.footer(fmt::format("Instruments: all, none, {}.\n\nFlags for selecting, repeating and reporting that start "
                           "with {} go to {}.\nExit status: 0 if a case passed "
                           "and none failed; 1 for a "
                           "failure, crash or time-out; 2 for bad usage, or if nothing ran.",
                           fmt::join(instrument_names(), ", "), engine_prefix,
                           validation ? "GoogleTest" : "Google Benchmark"));

    std::vector<std::string> own;
    for (const std::string& argument : std::span(command_line).subspan(1)) {
        const bool foreign = argument.starts_with(engine_prefix) && is_engine_flag(argument);
        (foreign ? o.engine_flags : own).push_back(argument);
        // An empty value, as from an unset shell variable, must not swallow the next argument.
        if (!foreign && argument.starts_with("--") && argument.find('=') == argument.size() - 1)
            throw UsageError(fmt::format("{} needs a value", argument));
    }
    std::ranges::reverse(own);
    try {
        app.parse(own);
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", app.help());
        return {};
    } catch (const CLI::ParseError& error) {
        throw UsageError(fmt::format("{}; see --help", error.what()));
    }
    o.is_worker = worker_seed.has_value();
    o.seed = worker_seed.value_or(o.seed);
    take_sharding_variables(o);
    if (!o.is_worker) check_tuner_options(o.tuner);
    if (o.throw_errors) o.jobs = 0;
    if (!o.cases.empty() && o.random_seconds > 0) throw UsageError("--case and --random exclude each other");
    if (!o.models.empty() && o.random_seconds > 0) throw UsageError("--model and --random exclude each other");
    if (o.models.empty() && !o.model_keys.empty()) throw UsageError("--model-keys needs --model");
    return o;
}

} // namespace arm_compute::test
