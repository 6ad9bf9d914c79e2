// The same cases under Google Benchmark's own timing loop: the baseline of scripts/repeatability.py.
// usage: plain_google_benchmark [--benchmark_...] CASE...
#include "validation/framework/checks/rig.h"

#include <benchmark/benchmark.h>

int main(int argc, char** argv) {
    using namespace arm_compute::test;
    benchmark::Initialize(&argc, argv);
    for (const char* name : std::span(argv + 1, argv + argc))
        benchmark::RegisterBenchmark(name,
                                     [name](benchmark::State& state) {
                                         const Options options;
                                         const Case c = Case::parse(name);
                                         CaseResult result;
                                         const CaseRun run{options, c, *c.implementation, c.params(), c.problem(), 1,
                                                           result,  {}};
                                         run.set_threads(1);
                                         Rig rig(run, Placement::Plain);
                                         rig.load(Trial(run.problem, FillKind::Ordinary, c.data_seed(options.seed), 0));
                                         rig.kernel().prepare();
                                         while (state.KeepRunning()) rig.run();
                                     })
            ->UseRealTime()
            ->Unit(benchmark::kMicrosecond);
    benchmark::RunSpecifiedBenchmarks();
}
