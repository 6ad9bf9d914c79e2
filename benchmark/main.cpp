// arm_compute_benchmark. Each selected case is a Google Benchmark with one repetition per round, so that its JSON
// output and tools apply; the benchmark's body waits for the worker that measures the case.
#include "benchmark/benchmark_case.h"
#include "benchmark/table.h"
#include "validation/framework/runner/session.h"

#include <benchmark/benchmark.h>

namespace arm_compute::test {
namespace {

class SilentReporter : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

/// Gives each run our name for it, and the worker's CPU time in place of this process's.
class JsonReporter : public benchmark::JSONReporter {
public:
    void ReportRuns(const std::vector<Run>& runs) override {
        std::vector<Run> ours = runs;
        for (Run& run : ours) {
            run.run_name = {.function_name = run.run_name.function_name};
            const bool is_share = run.aggregate_unit == benchmark::kPercentage;
            run.cpu_accumulated_time =
                run.counters["cpu_seconds"] * (is_share ? 1 : static_cast<double>(run.iterations));
            run.counters.erase("cpu_seconds");
        }
        JSONReporter::ReportRuns(ours);
    }
};

void report_round(benchmark::State& state, const CaseResult* result, size_t round) {
    if (!result || !result->performance) {
        state.SkipWithError(!result ? "the run was stopped"
                                    : (result->is_bad() ? result->errors : result->infos).at(0).c_str());
        return;
    }
    const Performance& p = *result->performance;
    while (state.KeepRunning()) state.SetIterationTime(p.round_medians_us.at(round) / 1e6);
    state.counters["cpu_seconds"] = p.round_cpu_us.at(round) / 1e6;
    state.SetBytesProcessed(static_cast<int64_t>(p.bytes));
}

/// The cases of one workload, on each implementation.
std::vector<std::vector<size_t>> group_by_workload(const std::vector<SelectedCase>& cases) {
    std::vector<std::vector<size_t>> groups;
    std::map<std::string_view, size_t> group_of;
    for (size_t index = 0; index < cases.size(); ++index) {
        const auto [entry, is_new] = group_of.try_emplace(workload_of(cases[index].name), groups.size());
        (is_new ? groups.emplace_back() : groups[entry->second]).push_back(index);
    }
    return groups;
}

bool drive_with_google_benchmark(Session& session) {
    const Options& options = session.options();
    with_engine_flags(options, [](int& argc, char** argv) { benchmark::Initialize(&argc, argv); });
    const bool listing = options.has_engine_flag("--benchmark_list_tests");
    for (const std::vector<size_t>& group : group_by_workload(session.cases())) {
        // Implementations take turns, so that a slow minute hits them alike.
        for (size_t round = 0; round < options.rounds; ++round)
            for (const size_t index : group) session.schedule(index);
        for (const size_t index : group) {
            const auto body = [&session, index, round = std::make_shared<size_t>(0)](benchmark::State& state) {
                report_round(state, session.await(index), (*round)++);
            };
            benchmark::RegisterBenchmark(session.cases()[index].name.c_str(), body)
                ->UseManualTime()
                ->Iterations(1)
                ->Repetitions(static_cast<int>(options.rounds));
        }
    }
    if (session.cases().empty()) return true;
    SilentReporter silent;
    JsonReporter to_console, to_file;
    const bool json_file = options.has_engine_flag("--benchmark_out=");
    benchmark::RunSpecifiedBenchmarks(
        options.engine_owns_stdout() ? static_cast<benchmark::BenchmarkReporter*>(&to_console) : &silent,
        json_file ? &to_file : nullptr);
    return !listing;
}

} // namespace
} // namespace arm_compute::test

int main(int argc, char** argv) {
    using namespace arm_compute::test;
    return run_main(
        {RunnerKind::Benchmark, benchmark_case, drive_with_google_benchmark, merge_rounds, side_by_side_table}, argc,
        argv);
}
