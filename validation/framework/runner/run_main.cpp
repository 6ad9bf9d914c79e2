#include "arm_compute/runtime/Scheduler.h"
#include "datasets/assets.h"
#include "validation/framework/runner/session.h"
#include "validation/framework/runner/worker.h"

#include <iostream>

namespace arm_compute::test {
namespace {

void print_one_reading(const Options& options) {
    Readings readings;
    for (const auto& instrument : make_instruments(options.instruments, options.instrument_settings)) {
        instrument->begin_case(Backend::NEON);
        instrument->start();
        instrument->stop(readings);
        instrument->end_case(readings);
    }
    PrettyLog(std::cout, LogLevel::All, options.color).measurements(readings);
}

int run(const Runner& runner, const Options& options) {
    if (!options.isa.empty()) Scheduler::get().set_isa(options.isa);
    set_assets_directory(options.assets);
    make_instruments(options.instruments, options.instrument_settings); // A wrong name is found before any case runs.
    if (options.is_worker)
        serve_cases(options, runner.body);
    else if (options.test_instruments)
        print_one_reading(options);
    else
        return Session(runner, options).run();
    return 0;
}

} // namespace

int run_main(const Runner& runner, int argc, char** argv) {
    std::optional<Options> options;
    try {
        options = parse_options(runner.kind, {argv, argv + argc});
        if (!options) return 0;
        if (!options->throw_errors) return run(runner, *options);
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 2;
    }
    return run(runner, *options);
}

} // namespace arm_compute::test
