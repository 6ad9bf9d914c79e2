#include "validation/framework/checks/validate_case.h"

#include "arm_compute/runtime/Scheduler.h"
#include "validation/framework/checks/comparison.h"
#include "validation/framework/checks/misuse.h"
#include "validation/framework/measuring.h"

#include <fmt/core.h>

namespace arm_compute::test {
namespace {

/// About two seconds of the reference.
constexpr double reference_budget = 3e8;

/// Splits even the smallest case among `count` threads, for as long as it lives.
class ForcedThreads {
public:
    ForcedThreads(const CaseRun& run, unsigned count) : run_(run), usual_(Scheduler::get().min_work_per_thread()) {
        Scheduler::get().set_min_work_per_thread({});
        run.set_threads(count);
    }
    ~ForcedThreads() {
        Scheduler::get().set_min_work_per_thread(usual_);
        run_.set_threads(run_.threads);
    }
    ForcedThreads(const ForcedThreads&) = delete;
    ForcedThreads& operator=(const ForcedThreads&) = delete;

private:
    const CaseRun& run_;
    std::chrono::nanoseconds usual_;
};

void check_thread_counts(const CaseRun& run, Rig& rig, const Trial& trial, const Arrays& first) {
    for (const unsigned count : {run.threads == 2 ? 1U : 2U, 5U}) {
        run.announce(fmt::format("{} threads", count));
        const ForcedThreads forced(run, count);
        // Where the reference leaves an element undefined, it keeps its poison or gets the same value.
        if (rig.check(trial) != first)
            throw Failure(fmt::format("the result differs from that of {} thread(s)", run.threads));
    }
}

void check_placements(const CaseRun& run, const Trial& trial) {
    for (const auto& [placement, name] : {std::pair{Placement::AtStart, "tensors that start at a page"},
                                          {Placement::OddView, "unaligned views"},
                                          {Placement::AlignedView, "aligned views"}}) {
        run.announce(name);
        Rig rig(run, placement);
        rig.check(trial);
        if (placement != Placement::OddView || !rig.kernel().prepare) continue;
        run.announce("unaligned views after prepare()");
        rig.kernel().prepare();
        rig.check(trial);
    }
    const TensorSpec& output = run.problem.outputs.at(0).tensor;
    for (const TensorSpec& input : run.problem.inputs) {
        if (!input.may_be_output || input.shape != output.shape || input.type != output.type) continue;
        run.announce("a run in place on " + input.name);
        Rig(run, Placement::AtEnd, input.name).check(trial);
    }
}

} // namespace

void validate_case(const CaseRun& run) {
    if (!run.problem.invalid.empty()) return check_refused(run);
    const bool strict = !run.implementation.is_peer;
    // A network has tensors of its own, and one NaN would soon fill them all. Its operators meet these by themselves.
    const bool is_operator = !run.problem.network;
    if (run.implementation.validate) {
        run.announce("misuse");
        check_misuse(run);
    }

    std::vector<Trial> trials;
    trials.reserve(3);
    const auto new_trial = [&](const char* name, FillKind kind) -> const Trial& {
        run.announce(name);
        return trials.emplace_back(run.problem, kind, run.c.data_seed(run.options.seed) + trials.size(),
                                   reference_budget);
    };
    Measuring measuring(run);
    {
        const Trial& ordinary = new_trial("the first run", FillKind::Ordinary);
        Rig rig(run, Placement::AtEnd);
        const Arrays first = rig.check(ordinary);
        const bool sums_floats =
            is_operator && run.problem.terms > 1 && is_data_type_float(run.problem.inputs.at(0).type);
        rig.check(sums_floats ? new_trial("a second run, on inputs whose sums are exact", FillKind::SmallIntegers)
                              : new_trial("a second run, on new inputs", FillKind::Noise));
        if (strict && is_operator) rig.check(new_trial("special values", FillKind::Special));
        if (strict && run.implementation.backend == Backend::NEON) check_thread_counts(run, rig, ordinary, first);

        run.announce("the measured runs, after prepare()");
        rig.load(ordinary);
        if (rig.kernel().prepare) rig.kernel().prepare();
        rig.run();
        measuring.sample(rig, std::max<size_t>(run.options.iterations, 1));
        rig.verify_repeated(ordinary);
    }
    measuring.finish();
    if (strict && is_operator) check_placements(run, trials.front());
    check_evidence(run.problem, trials);
}

} // namespace arm_compute::test
