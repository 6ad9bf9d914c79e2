#include "arm_compute/runtime/Observer.h"
#include "benchmark/sampling.h"
#include "datasets/random.h"

#include <gmock/gmock.h>

#include <cmath>

namespace arm_compute::test {
namespace {

using testing::ElementsAre;

void spin(double nanoseconds) {
    for (const int64_t start = now_ns(); static_cast<double>(now_ns() - start) < nanoseconds;) {
    }
}

TEST(Sampling, MedianOfOddAndEvenCounts) {
    EXPECT_EQ(median(std::vector<double>{9, 1, 5}), 5);
    EXPECT_EQ(median(std::vector<double>{9, 1, 5, 2}), 3.5);
}

TEST(Sampling, IntervalUsesTheTabulatedRanks) {
    const auto ranks = [](size_t count) {
        std::vector<double> values(count);
        std::iota(values.rbegin(), values.rend(), 1);
        return median_interval(values);
    };
    EXPECT_THAT(ranks(5), ElementsAre(testing::IsNan(), testing::IsNan()));
    EXPECT_THAT(ranks(6), ElementsAre(1, 6));
    EXPECT_THAT(ranks(20), ElementsAre(6, 15));
    EXPECT_THAT(ranks(100), ElementsAre(40, 61));
}

TEST(Sampling, IntervalCoversTheMedianOfASkewedDistribution) {
    Random random(1);
    int covered = 0;
    for (int experiment = 0; experiment < 1000; ++experiment) {
        std::vector<double> values(40);
        for (double& value : values) value = -std::log2(1 - random.unit());
        const auto interval = median_interval(values);
        covered += interval[0] <= 1 && 1 <= interval[1];
    }
    EXPECT_THAT(covered, testing::AllOf(testing::Ge(940), testing::Le(985)));
}

TEST(Sampling, NoisyWorkUsesUpTheBudget) {
    Random random(1);
    const Samples samples = take_samples([&](size_t) { spin(1e5 + 1e6 * random.unit()); }, {.seconds = 0.02});
    EXPECT_EQ(samples.stop_reason, "time_budget");
}

TEST(Sampling, SteadyWorkStopsEarly) {
    const Samples samples =
        take_samples([](size_t runs) { spin(5e4 * static_cast<double>(runs)); }, {.seconds = 3, .batch = 4});
    EXPECT_EQ(samples.stop_reason, "converged");
    EXPECT_GE(std::ranges::min(samples.nanoseconds), 5e4);
}

} // namespace
} // namespace arm_compute::test
