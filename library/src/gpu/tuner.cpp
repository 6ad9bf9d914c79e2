#include "gpu/tuner.h"

#include "arm_compute/runtime/GpuTuner.h"
#include "gpu/device.h"

#include <cstring>
#include <limits>

namespace arm_compute::gpu {
namespace {

using Maker = std::function<PlanPtr(size_t)>;

thread_local Rehearsal* current_rehearsal = nullptr;
/// How many searches on this thread are making their candidates.
thread_local int open_searches = 0;

struct Effort {
    size_t variants, rounds;
    double sample_microseconds;
};

Effort effort_of(CLTunerMode mode) {
    if (mode == CLTunerMode::RAPID) return {3, 3, 300};
    return mode == CLTunerMode::NORMAL ? Effort{SIZE_MAX, 5, 500} : Effort{SIZE_MAX, 11, 2000};
}

struct Candidate {
    size_t variant;
    PlanPtr plan;
    size_t runs = 1;
    double microseconds = std::numeric_limits<double>::infinity();
};

/// The first variant from `start` on, going round, that the device does not refuse.
PlanPtr first_accepted(size_t start, size_t count, const Maker& make) {
    std::exception_ptr refusal;
    for (size_t i = 0; i < count; ++i) try {
            return make((start + i) % count);
        } catch (const LimitExceeded&) {
            if (!refusal) refusal = std::current_exception();
        }
    std::rethrow_exception(refusal);
}

double microseconds_per_run(Device& gpu, Plan& plan, size_t runs) {
    const int64_t start = now_ns();
    for (size_t i = 0; i < runs; ++i) plan.run();
    gpu.finish();
    return static_cast<double>(now_ns() - start) / 1e3 / static_cast<double>(runs);
}

std::vector<Candidate> make_candidates(size_t count, const Maker& make) {
    struct Searching {
        Searching() { ++open_searches; }
        ~Searching() { --open_searches; }
    } const searching;
    std::vector<Candidate> candidates;
    for (size_t variant = 0; variant < count; ++variant) try {
            candidates.push_back({variant, make(variant)});
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): some drivers refuse a variant by failing to build it.
        }
    return candidates;
}

/// Takes turns, so that a clock that speeds up favours none, and keeps each one's best sample.
void time_candidates(Backend backend, std::vector<Candidate>& candidates, const Effort& effort) {
    Device& gpu = device(backend);
    gpu.finish();
    const Rehearsal rehearsal(backend);
    std::erase_if(candidates, [&](const Candidate& candidate) {
        try {
            candidate.plan->prepare();
            microseconds_per_run(gpu, *candidate.plan, 1);
            return false;
        } catch (const LimitExceeded&) {
            return true;
        }
    });
    for (size_t round = 0; round <= effort.rounds; ++round)
        for (auto& [variant, plan, runs, best] : candidates) {
            best = std::min(best, microseconds_per_run(gpu, *plan, runs));
            runs = static_cast<size_t>(std::clamp(effort.sample_microseconds / best, 1.0, 200.0));
        }
}

std::optional<GpuTuner::Choice> search(Backend backend, std::span<const std::string> variants, const Maker& make,
                                       const Effort& effort) {
    std::vector<Candidate> candidates = make_candidates(std::min(variants.size(), effort.variants), make);
    time_candidates(backend, candidates, effort);
    if (candidates.empty()) return {};
    // A later variant has to win by more than noise, so that tuning twice chooses alike.
    constexpr double margin = 1.02;
    const double fastest = std::ranges::min_element(candidates, {}, &Candidate::microseconds)->microseconds;
    const Candidate& chosen =
        *std::ranges::find_if(candidates, [&](const Candidate& c) { return c.microseconds <= fastest * margin; });
    return GpuTuner::Choice{variants[chosen.variant], chosen.microseconds, candidates.front().microseconds};
}

} // namespace

struct Rehearsal::StandIn {
    std::tuple<std::string_view, size_t, size_t> key;
    std::shared_ptr<Buffer> buffer;
};

Rehearsal::Rehearsal(Backend backend) : backend_(backend) {
    current_rehearsal = this;
}

Rehearsal::~Rehearsal() {
    current_rehearsal = nullptr;
}

Rehearsal* Rehearsal::current() {
    return current_rehearsal;
}

Buffer* Rehearsal::stand_in(const char* kernel, size_t binding, size_t bytes) {
    const std::tuple key(std::string_view(kernel), binding, bytes);
    const auto found = std::ranges::find(stand_ins_, key, &StandIn::key);
    if (found != stand_ins_.end()) return found->buffer.get();
    const std::shared_ptr<Buffer> buffer = device(backend_).allocate(bytes);
    buffer->map();
    std::memset(buffer->mapped(), 0, bytes);
    buffer->unmap();
    stand_ins_.push_back({key, buffer});
    return buffer.get();
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): callers pass temporaries.
PlanPtr plan_tuned(Backend backend, std::string key, std::vector<std::string> variants, Maker make) {
    GpuTuner* const tuner = attached_tuner(backend);
    if (variants.size() <= 1) return make(0);
    if (!tuner || Rehearsal::current()) return first_accepted(0, variants.size(), make);
    if (const auto forced = tuner->forced_variant())
        return first_accepted(*forced % variants.size(), variants.size(), make);

    const std::string owner = device(backend).identity();
    std::optional<GpuTuner::Choice> choice = tuner->find(owner, key);
    if (choice && std::ranges::count(variants, choice->variant) == 0) choice.reset();
    const CLTunerMode mode = tuner->get_tuner_mode();
    if (!choice && tuner->tune_new_kernels() && (open_searches == 0 || mode == CLTunerMode::EXHAUSTIVE)) {
        choice = search(backend, variants, make, effort_of(mode));
        if (choice) tuner->record(owner, key, *choice);
    }
    // The plans that were timed believe that they have prepared their weights, so the winner is made afresh.
    const auto chosen = choice ? std::ranges::find(variants, choice->variant) - variants.begin() : 0;
    return first_accepted(static_cast<size_t>(chosen), variants.size(), make);
}

} // namespace arm_compute::gpu
