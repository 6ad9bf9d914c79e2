// Small inputs with answers worked out by hand, so that they check the references' conventions too.
#include "arm_compute/operators/Features.h"
#include "library/tests/feature_support.h"

#include <cmath>

namespace arm_compute::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(Features);

std::vector<std::pair<int, int>> places(const IKeyPointArray& points) {
    std::vector<std::pair<int, int>> result;
    for (const KeyPoint& point : contents(points)) result.emplace_back(point.x, point.y);
    return result;
}

/// A step of `height` whose middle is column 3. Its Sobel magnitudes are 2, 4 and 2 times the height.
int soft_step(int x, int height) {
    return x < 3 ? 0 : x == 3 ? height / 2 : height;
}

TEST_P(Features, CannyThresholdsAreStrict) {
    const auto image = painted(GetParam(), 7, 1, [](int x, int) { return soft_step(x, 50); }),
               edges = make_tensor(GetParam(), *image->info());
    op::CannyEdge canny;
    canny.configure(image.get(), edges.get(), 199, 0, 3, 1, BorderMode::REPLICATE);
    canny.run();
    EXPECT_THAT(read<uint8_t>(*edges), ElementsAre(0, 0, 0, 255, 0, 0, 0));
    canny.configure(image.get(), edges.get(), 200, 0, 3, 1, BorderMode::REPLICATE);
    canny.run();
    EXPECT_THAT(read<uint8_t>(*edges), Each(0));
}

TEST_P(Features, CannyDropsBothSidesOfAPerfectStep) {
    const auto image = painted(GetParam(), 8, 3, [](int x, int) { return x < 4 ? 0 : 200; }),
               edges = make_tensor(GetParam(), *image->info());
    op::CannyEdge canny;
    canny.configure(image.get(), edges.get(), 10, 5, 3, 1, BorderMode::REPLICATE);
    canny.run();
    EXPECT_THAT(read<uint8_t>(*edges), Each(0));
}

// Longer than the 65,535 iterations after which llvmpipe ends a loop.
TEST_P(Features, CannyFollowsAWeakEdgeOfAnyLength) {
    constexpr int length = 70000;
    for (const bool upright : {true, false})
        for (const int strong : {0, length - 1, -1}) {
            const auto shade = [&](int x, int y) {
                return soft_step(upright ? x : y, (upright ? y : x) == strong ? 52 : 50);
            };
            const auto image = painted(GetParam(), upright ? 7 : length, upright ? length : 7, shade),
                       edges = make_tensor(GetParam(), *image->info());
            op::CannyEdge canny;
            canny.configure(image.get(), edges.get(), 200, 150, 3, 2, BorderMode::REPLICATE);
            canny.run();
            const Mapped mapped(*edges);
            EXPECT_EQ(std::count(edges->buffer(), edges->buffer() + 7 * length, 255), strong < 0 ? 0 : length);
        }
}

TEST_P(Features, CannyShrinksTheValidRegionWithoutABorder) {
    const auto image = make_tensor(GetParam(), TensorInfo(20, 10, Format::U8)),
               edges = make_tensor(GetParam(), {}, false);
    op::CannyEdge().configure(image.get(), edges.get(), 2, 1, 5, 1, BorderMode::UNDEFINED);
    EXPECT_EQ(edges->info()->valid_region().start(1), 3);
    EXPECT_EQ(edges->info()->valid_region().shape, TensorShape(14, 4));
}

TEST_P(Features, FastStrengthIsTheLargestThresholdThatPasses) {
    const auto image = painted(GetParam(), 12, 9, [](int x, int y) { return x == 5 && y == 4 ? 110 : 10; });
    const auto corners = make_array<KeyPoint>(GetParam(), 4);
    unsigned count = 0;
    op::FastCorners fast;
    fast.configure(image.get(), 99, true, corners.get(), &count, BorderMode::UNDEFINED);
    fast.run();
    fast.run();
    EXPECT_THAT(contents(*corners), ElementsAre(KeyPoint{.x = 5, .y = 4, .strength = 99, .tracking_status = 1}));
    EXPECT_EQ(count, 1);
    fast.configure(image.get(), 100, true, corners.get(), BorderMode::UNDEFINED);
    fast.run();
    EXPECT_THAT(contents(*corners), IsEmpty());
}

/// Around one bright pixel, the 3x3 sums of gx^2 and of gy^2 are 12 * value^2, and that of gx * gy is 0.
double harris_of_dot(double value, double sensitivity) {
    return std::pow(12 * std::pow(value / (255 * 4 * 3), 2), 2) * (1 - 4 * sensitivity);
}

TEST_P(Features, HarrisListsTheStrongestFirstAndReplacesTheList) {
    const auto image = painted(GetParam(), 40, 11, [](int x, int y) {
        return y != 5 ? 0 : x == 5 || x == 30 ? 100 : x == 15 ? 200 : 0;
    });
    const auto corners = make_array<KeyPoint>(GetParam(), 9);
    op::HarrisCorners harris;
    harris.configure(image.get(), 1e-6F, 10, 0.04F, 3, 3, corners.get(), BorderMode::UNDEFINED);
    harris.run();
    harris.run();
    ASSERT_THAT(places(*corners), ElementsAre(std::pair(15, 5), std::pair(5, 5), std::pair(30, 5)));
    EXPECT_NEAR(contents(*corners)[0].strength, harris_of_dot(200, 0.04), 1e-8);
    harris.configure(image.get(), 1e-6F, 10.5, 0.04F, 3, 3, corners.get(), BorderMode::UNDEFINED);
    harris.run();
    EXPECT_THAT(places(*corners), ElementsAre(std::pair(15, 5), std::pair(30, 5)));
}

TEST_P(Features, HarrisKeepsTheLastOfEqualNeighbours) {
    const auto image =
        painted(GetParam(), 12, 12, [](int x, int y) { return (x == 5 || x == 6) && (y == 5 || y == 6) ? 4 : 0; });
    const auto corners = make_array<KeyPoint>(GetParam(), 9);
    op::HarrisCorners harris;
    harris.configure(image.get(), 0, 0, 0, 3, 3, corners.get(), BorderMode::UNDEFINED);
    harris.run();
    EXPECT_THAT(places(*corners), ElementsAre(std::pair(6, 6)));
}

class PyramidOn final : public IPyramid {
public:
    /// A round blob at (x, y) of level 0.
    PyramidOn(Backend backend, size_t levels, double x, double y)
        : info_(levels, SCALE_PYRAMID_HALF, 96, 64, Format::U8) {
        for (size_t i = 0; i < levels; ++i)
            levels_.push_back(painted(backend, 96 >> i, 64 >> i, [&](int u, int v) {
                return 250 * std::exp(-std::pow(std::hypot((u << i) - x, (v << i) - y) / 6, 2));
            }));
    }
    const PyramidInfo* info() const override { return &info_; }
    ITensor* get_pyramid_level(size_t index) const override { return levels_.at(index).get(); }

private:
    PyramidInfo info_;
    std::vector<std::unique_ptr<ITensor>> levels_;
};

TEST_P(Features, FlowFollowsABlobInPlaceAndLosesFlatAndOutsidePoints) {
    const PyramidOn before(GetParam(), 3, 30, 32), after(GetParam(), 3, 37, 28);
    const auto points = make_array<KeyPoint>(GetParam(), 5);
    op::OpticalFlow flow;
    flow.configure(&before, &after, points.get(), points.get(), points.get(), Termination::TERM_CRITERIA_BOTH, 1e-4F,
                   20, 9, true, BorderMode::REPLICATE);
    for (const int x : {30, 80, 3}) points->push_back({.x = x, .y = 32, .tracking_status = 1});
    flow.run();
    EXPECT_THAT(contents(*points), ElementsAre(KeyPoint{.x = 37, .y = 28, .tracking_status = 1},
                                               KeyPoint{.x = 80, .y = 32}, KeyPoint{.x = 3, .y = 32}));
}

TEST_P(Features, FlowRefusesMisuse) {
    const PyramidOn two(GetParam(), 2, 0, 0), three(GetParam(), 3, 0, 0);
    const auto points = make_array<KeyPoint>(GetParam(), 1);
    const auto configuring = [&](const IPyramid* next, float epsilon, size_t window, bool estimates) {
        return [=, &two, &points] {
            op::OpticalFlow().configure(&two, next, points.get(), nullptr, points.get(),
                                        Termination::TERM_CRITERIA_BOTH, epsilon, 5, window, estimates,
                                        BorderMode::REPLICATE);
        };
    };
    EXPECT_THAT(configuring(nullptr, 0, 9, false), FailsWith("new_pyramid is null"));
    EXPECT_THAT(configuring(&three, 0, 9, false), FailsWith("new_pyramid has 3 levels"));
    EXPECT_THAT(configuring(&two, NAN, 9, false), FailsWith("epsilon"));
    EXPECT_THAT(configuring(&two, 0, 53, false), FailsWith("window_dimension is 53"));
    EXPECT_THAT(configuring(&two, 0, 9, true), FailsWith("new_points_estimates is null"));
}

} // namespace
} // namespace arm_compute::test
