#include "benchmark/benchmark_case.h"

#include "arm_compute/runtime/Scheduler.h"
#include "benchmark/probes.h"
#include "benchmark/sampling.h"
#include "benchmark/start_up.h"
#include "cpu/parallel.h"
#include "runtime/files.h"
#include "validation/framework/checks/comparison.h"
#include "validation/framework/measuring.h"

#include <fmt/core.h>

#include <sched.h>
#include <unistd.h>

namespace arm_compute::test {
namespace {

/// A few hundredths of a second of the reference.
constexpr double reference_budget = 4e6;

void pin_threads(const std::vector<unsigned>& cores, size_t threads) {
    if (cores.empty()) return;
    std::atomic<unsigned> refused = CPU_SETSIZE;
    cpu::parallel_for("Pin", threads, threads, [&](size_t, size_t thread) {
        cpu_set_t set{};
        CPU_SET(cores[thread % cores.size()], &set);
        if (sched_setaffinity(0, sizeof(set), &set) != 0) refused = cores[thread % cores.size()];
    });
    if (refused != CPU_SETSIZE)
        throw UsageError(fmt::format("--pin: this process may not use core {}", refused.load()));
}

/// Copies through more memory than the last-level cache holds, on every thread in use.
std::function<void()> cache_evictor(Backend backend) {
    constexpr long gpu_cache = 64 << 20, usual_cache = 16 << 20;
    const long cache = backend == Backend::NEON ? std::max(sysconf(_SC_LEVEL3_CACHE_SIZE), usual_cache) : gpu_cache;
    return [backend, copy = copy_probes(backend, 3 * static_cast<size_t>(cache)).back()] {
        copy.run();
        sync(backend);
    };
}

/// Workers set up and check their GPU cases side by side, but take turns to time them.
std::unique_ptr<DirectoryLock> take_turn(const CaseRun& run) {
    if (run.implementation.backend == Backend::NEON || run.options.jobs <= 1) return nullptr;
    return std::make_unique<DirectoryLock>(std::filesystem::read_symlink("/proc/self/exe").parent_path());
}

/// In billions a second.
double rate_of(const Probe& probe, const CaseRun& case_run, const SamplingPlan& plan) {
    const Backend backend = case_run.implementation.backend;
    const auto turn = take_turn(case_run);
    const auto run = [&](size_t runs) {
        for (size_t i = 0; i < runs; ++i) probe.run();
        sync(backend);
    };
    return probe.amount / median(take_samples(run, plan).nanoseconds);
}

/// The limits are measured the way the case was, right after it, so that both see the same clock speed and noise.
Roofline measure_limits(const CaseRun& run, SamplingPlan plan) {
    const Backend backend = run.implementation.backend;
    plan.seconds /= 5;
    plan.iterations = 0;
    const DataType type = run.problem.inputs.empty() ? DataType::F32 : run.problem.inputs[0].type;
    const bool fast_math = run.params.find("FastMath") && run.params.flag("FastMath");
    Roofline limits{.peak_gflops = rate_of(arithmetic_probe(backend, type, fast_math), run, {plan.seconds})};
    for (const Probe& copy : copy_probes(backend, static_cast<size_t>(run.problem.bytes())))
        limits.copy_gbytes_per_second = std::max(limits.copy_gbytes_per_second, rate_of(copy, run, plan));
    return limits;
}

/// Fills in all that follows from the samples.
void summarise(Performance& p) {
    const double nanoseconds = median(p.samples_ns);
    p.median_us = nanoseconds / 1e3;
    p.interval_us = median_interval(p.samples_ns);
    for (double& end : p.interval_us) end /= 1e3;
    p.gflops = p.operations / nanoseconds;
    p.gbytes_per_second = p.bytes / nanoseconds;
    if (!p.roofline) return;
    const double of_peak = p.gflops / p.roofline->peak_gflops,
                 of_copy = p.gbytes_per_second / p.roofline->copy_gbytes_per_second;
    p.roofline->bound = of_peak > of_copy ? "compute" : "memory";
    p.roofline->share = std::max(of_peak, of_copy);
}

} // namespace

void benchmark_case(const CaseRun& run) {
    const Options& options = run.options;
    const Backend backend = run.implementation.backend;
    pin_threads(options.pinned_cores, run.threads);
    // A GPU's runs are timed singly, each with its wait for the queue.
    SamplingPlan plan{options.time_budget, options.iterations,
                      options.batch > 0 ? options.batch : size_t{backend != Backend::NEON}};
    if (options.cold_cache) plan = {options.time_budget, options.iterations, 1, cache_evictor(backend)};

    const Trial trial(run.problem, FillKind::Ordinary, run.c.data_seed(options.seed), reference_budget);
    check_evidence(run.problem, {&trial, 1}, 16);
    Performance p{.threads = run.threads,
                  .cache = options.cold_cache ? "cold" : "warm",
                  .operations = run.problem.operations,
                  .bytes = run.problem.bytes()};
    Measuring measuring(run);
    {
        run.announce("the first run");
        std::optional<StartUp> start_up;
        if (run.problem.network) start_up.emplace();
        Rig rig(run, Placement::Plain);
        p.configure_us = static_cast<double>(rig.configure_ns()) / 1e3;
        rig.load(trial);
        if (start_up) start_up->before_first_run();
        const int64_t start = now_ns();
        if (options.prepare && rig.kernel().prepare) rig.kernel().prepare();
        rig.run();
        p.first_run_us = static_cast<double>(now_ns() - start) / 1e3;
        if (start_up) start_up->after_first_run(p.configure_us + p.first_run_us, run.result.readings);
        rig.verify(trial);

        // The outputs are poisoned again, so that the timed runs must do the work themselves.
        run.announce("the timed runs");
        rig.load(trial);
        auto turn = take_turn(run);
        Samples samples = take_samples([&](size_t runs) { rig.run(runs); }, plan);
        constexpr size_t usual_count = 20;
        measuring.sample(
            rig, options.iterations > 0 ? options.iterations : std::min(usual_count, samples.nanoseconds.size()),
            samples.nanoseconds, plan.before_each);
        turn.reset();
        rig.verify_repeated(trial);
        p.batch = samples.batch;
        p.stop_reason = samples.stop_reason;
        p.cpu_us = samples.cpu_nanoseconds / 1e3;
        p.samples_ns = std::move(samples.nanoseconds);
    }
    measuring.finish();
    run.announce("measuring the roofline");
    if (options.roofline) p.roofline = measure_limits(run, plan);
    summarise(p);
    p.round_medians_us = {p.median_us};
    p.round_cpu_us = {p.cpu_us};
    run.result.performance = std::move(p);
}

CaseResult merge_rounds(std::vector<CaseResult> rounds) {
    const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
    CaseResult merged = rounds.at(0);
    Performance& p = merged.performance.value();
    std::vector<double> peaks, copies;
    for (const CaseResult& round : rounds) {
        const Performance& part = round.performance.value();
        peaks.push_back(part.roofline.value_or(Roofline()).peak_gflops);
        copies.push_back(part.roofline.value_or(Roofline()).copy_gbytes_per_second);
        if (&round == rounds.data()) continue;
        append(p.samples_ns, part.samples_ns);
        append(p.round_medians_us, part.round_medians_us);
        append(p.round_cpu_us, part.round_cpu_us);
        append(merged.readings.trace, round.readings.trace);
        if (part.stop_reason == "time_budget") p.stop_reason = part.stop_reason;
        merged.seconds += round.seconds;
        for (const auto& [key, measurement] : round.readings.measurements) {
            if (!measurement.unavailable.empty()) merged.readings.unavailable(key, measurement.unavailable);
            for (const double value : measurement.raw)
                merged.readings.add(key, value, measurement.unit).scaled |= measurement.scaled;
        }
    }
    p.cpu_us = median(p.round_cpu_us);
    if (p.roofline) p.roofline = {median(peaks), median(copies)};
    summarise(p);
    return merged;
}

} // namespace arm_compute::test
