#include "validation/framework/runner/execute.h"

#include "datasets/assets.h"
#include "validation/framework/logs/machine.h"

#include <fmt/core.h>

#include <thread>

namespace arm_compute::test {
namespace {

/// A driver that failed once is not asked again for each case.
const DeviceInfo& device_for(Backend backend, const DeviceOptions& options) {
    static std::map<Backend, std::string> failures;
    try {
        if (!failures.contains(backend)) return open_device(backend, options);
    } catch (const BackendUnavailable& error) {
        failures[backend] = error.what();
    }
    throw BackendUnavailable(failures[backend]);
}

void check_size(const Options& options, const Problem& problem, const std::optional<DeviceInfo>& device) {
    // The tensors, the copies they are checked against, and in validation those of each trial.
    const double needed = problem.bytes() * (options.runner == RunnerKind::Validation ? 7 : 3);
    static const double usable = usable_memory_bytes();
    const double share = usable / static_cast<double>(std::max<size_t>(options.jobs, 1));
    if (needed > share)
        throw LimitExceeded(fmt::format("the case needs {:.4g} GiB of memory, but a worker may use {:.4g}",
                                        needed / 0x1p30, share / 0x1p30));
    for (const TensorSpec& spec : problem.tensors())
        if (const size_t bytes = spec.shape.total_size() * data_size_from_type(spec.type);
            device && bytes > device->max_buffer_bytes)
            throw LimitExceeded(fmt::format("{} needs {} bytes, but a buffer on {} holds {}", spec.name, bytes,
                                            device->name, device->max_buffer_bytes));
}

void run_body(const Options& options, const Case& c, CaseBody body, CaseResult& result,
              const std::function<void(const std::string&)>& announce) {
    const Implementation& implementation = *c.implementation;
    const CaseRun run{options,    c,           implementation,
                      c.params(), c.problem(), c.threads > 0 ? c.threads : options.threads.at(0),
                      result,     announce};
    if (!run.problem.invalid.empty() &&
        (!implementation.validate || options.runner != RunnerKind::Validation || options.configure_only))
        throw Unsupported("the parameters are invalid: " + run.problem.invalid);
    if (implementation.backend != Backend::NEON) {
        announce("opening the device");
        result.device = device_for(implementation.backend, options.device);
        start_tuner(options.tuner);
    }
    check_size(options, run.problem, result.device);
    run.set_threads(run.threads);
    if (!options.configure_only) return body(run);
    const Rig rig(run, Placement::Plain);
    save_tuner(options.tuner);
    throw Unsupported(std::string(configured_only));
}

} // namespace

CaseResult execute_case(const Options& options, const std::string& name, CaseBody body,
                        const std::function<void(const std::string&)>& on_stage) {
    std::this_thread::sleep_for(std::chrono::duration<double>(options.delay));
    const int64_t start = now_ns();
    const Case c = Case::parse(name);
    CaseResult result;
    std::string stage = "setting up";
    const auto announce = [&](const std::string& next) {
        stage = next;
        if (on_stage) on_stage(stage);
    };
    const auto fail_if = [](bool condition) { return condition ? Outcome::Failed : Outcome::Skipped; };
    try {
        run_body(options, c, body, result, announce);
        save_tuner(options.tuner);
    } catch (const Failure& failure) {
        if (options.throw_errors) throw;
        result.end_as(Outcome::Failed, fmt::format("In {}: {}", stage, failure.what()));
    } catch (const Unsupported& reason) {
        result.end_as(Outcome::Skipped, reason.what());
    } catch (const LimitExceeded& reason) {
        result.end_as(Outcome::Skipped, reason.what());
    } catch (const BackendUnavailable& reason) {
        result.end_as(fail_if(std::ranges::count(options.required, c.implementation->backend) > 0), reason.what());
    } catch (const MissingAsset& reason) {
        result.end_as(fail_if(options.error_on_missing_assets), reason.what());
    } catch (const UsageError& error) {
        result.end_as(Outcome::Failed, error.what());
    } catch (const std::exception& error) {
        if (options.throw_errors) throw;
        result.end_as(Outcome::Crashed, fmt::format("In {}: exception: {}", stage, error.what()));
    }
    if (result.outcome == Outcome::Passed && result.accuracy && result.accuracy->checked < result.accuracy->elements &&
        options.runner == RunnerKind::Validation)
        result.infos.push_back(
            fmt::format("The reference is too slow for all {} elements; {} were compared in each run.",
                        result.accuracy->elements, result.accuracy->checked));
    result.seconds = static_cast<double>(now_ns() - start) / 1e9;
    return result;
}

} // namespace arm_compute::test
