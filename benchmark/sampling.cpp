#include "benchmark/sampling.h"

#include "arm_compute/runtime/Observer.h"

#include <cmath>
#include <ctime>

namespace arm_compute::test {
namespace {

double cpu_time_ns() {
    timespec time{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
}

std::vector<double> sorted(std::span<const double> values) {
    std::vector<double> copy(values.begin(), values.end());
    std::ranges::sort(copy);
    return copy;
}

bool has_converged(std::span<const double> samples) {
    const std::vector<double> interval = median_interval(samples);
    return interval[1] - interval[0] <= 2 * 0.005 * median(samples);
}

} // namespace

double median(std::span<const double> values) {
    const std::vector<double> order = sorted(values);
    return (order.at((order.size() - 1) / 2) + order[order.size() / 2]) / 2;
}

std::vector<double> median_interval(std::span<const double> values) {
    // The number of values below the true median is Binomial(n, 1/2): cut off up to 2.5% at each end.
    const auto n = static_cast<double>(values.size());
    size_t cut = 0;
    for (double tail = 0;; ++cut) {
        const auto k = static_cast<double>(cut);
        tail += std::exp(std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1) - n * std::log(2));
        if (tail > 0.025) break;
    }
    if (cut == 0) return {NAN, NAN};
    const std::vector<double> order = sorted(values);
    return {order[cut - 1], order[order.size() - cut]};
}

Samples take_samples(const std::function<void(size_t runs)>& run, const SamplingPlan& plan) {
    const double budget = plan.seconds * 1e9;
    const auto since = [](int64_t start) { return static_cast<double>(now_ns() - start); };
    const auto time_batch = [&](size_t batch) {
        const int64_t start = now_ns();
        run(batch);
        return since(start);
    };

    // A sample outlasts the clock's own cost a thousandfold, and the budget holds some hundreds, so the log stays
    // small.
    const double shortest_sample = std::max(2e4, budget / 1000);
    Samples samples{.batch = std::max<size_t>(plan.batch, 1)};
    for (const int64_t start = now_ns();;) {
        if (time_batch(samples.batch) < shortest_sample && plan.batch == 0)
            samples.batch *= 2;
        else if (since(start) >= budget / 10)
            break;
    }

    // Neighbouring samples share their noise, so even a steady case is watched for half of its budget.
    constexpr size_t fewest = 3, plenty = 2000;
    std::vector<double>& times = samples.nanoseconds;
    size_t next_test = 0;
    for (const int64_t start = now_ns(); samples.stop_reason.empty();) {
        if (plan.before_each) plan.before_each();
        const double cpu_before = cpu_time_ns();
        times.push_back(time_batch(samples.batch) / static_cast<double>(samples.batch));
        samples.cpu_nanoseconds += cpu_time_ns() - cpu_before;
        if (plan.iterations > 0) {
            if (times.size() == plan.iterations) samples.stop_reason = "iterations";
        } else if (times.size() >= next_test && (since(start) >= budget / 2 || times.size() >= plenty)) {
            next_test = times.size() + times.size() / 10;
            if (has_converged(times)) samples.stop_reason = "converged";
        }
        if (plan.iterations == 0 && samples.stop_reason.empty() && times.size() >= fewest && since(start) >= budget)
            samples.stop_reason = "time_budget";
    }
    samples.cpu_nanoseconds /= static_cast<double>(times.size() * samples.batch);
    return samples;
}

} // namespace arm_compute::test
