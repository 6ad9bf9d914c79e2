#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace arm_compute::test {

struct SamplingPlan {
    double seconds;        ///< The budget.
    size_t iterations = 0; ///< If not 0, exactly this many samples, whatever the budget.
    size_t batch = 0;      ///< Runs in a sample; 0 for as many as the clock needs.
    std::function<void()> before_each{};
};

struct Samples {
    std::vector<double> nanoseconds; ///< Per run.
    size_t batch = 1;
    std::string stop_reason;
    double cpu_nanoseconds = 0; ///< Per run, over all threads.
};

/// Warms up, then times run(batch) until the median is known to within 0.5%, or the budget is spent.
Samples take_samples(const std::function<void(size_t runs)>& run, const SamplingPlan& plan);

double median(std::span<const double> values);
/// The 95% interval of the median, from order statistics, so for any distribution. NaNs for fewer than 6 values.
std::vector<double> median_interval(std::span<const double> values);

} // namespace arm_compute::test
