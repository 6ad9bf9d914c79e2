// The statistics operators on inputs worked out by hand, and on those that their fixtures cannot make.
#include "arm_compute/operators/Statistics.h"
#include "arm_compute/runtime/CL/CLArray.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCArray.h"
#include "library/tests/tables.h"

#include <cmath>

namespace arm_compute::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using enum DataType;
using Point = Coordinates2D;

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(Statistics);

auto distribution_on(Backend backend, size_t bins, int32_t offset, uint32_t range) {
    return make_for<IDistribution1D, Distribution1D, CLDistribution1D, GCDistribution1D>(backend, bins, offset, range);
}

auto points_on(Backend backend, size_t capacity) {
    return make_for<ICoordinates2DArray, Coordinates2DArray, CLCoordinates2DArray, GCCoordinates2DArray>(backend,
                                                                                                         capacity);
}

std::vector<Point> points_of(const ICoordinates2DArray& array) {
    const Mapped mapped(*array.storage());
    return {array.buffer(), array.buffer() + array.num_values()};
}

TEST_P(Statistics, EachHistogramStartsFromZero) {
    const auto input = tensor<uint8_t>({7}, U8, {9, 10, 13, 14, 19, 19, 20});
    const auto bins = distribution_on(GetParam(), 3, 10, 10);
    op::Histogram histogram;
    histogram.configure(input.get(), bins.get());
    histogram.run();
    histogram.run();
    EXPECT_THAT(read<uint32_t>(*bins->storage()), ElementsAre(2, 1, 2));
    bins->clear();
    EXPECT_THAT(read<uint32_t>(*bins->storage()), Each(0));
}

TEST_P(Statistics, EqualizingSpreadsValuesButLeavesAFlatImage) {
    const auto image = tensor<uint8_t>({3, 2}, U8, {50, 50, 51, 60, 60, 61});
    op::EqualizeHistogram equalize;
    equalize.configure(image.get(), image.get());
    equalize.run();
    EXPECT_THAT(read<uint8_t>(*image), ElementsAre(0, 0, 64, 191, 191, 255));
    write<uint8_t>(*image, {77});
    equalize.run();
    EXPECT_THAT(read<uint8_t>(*image), Each(77));
}

TEST_P(Statistics, IntegralSumsAreInclusive) {
    const auto input = tensor<uint8_t>({3, 2}, U8, {1, 2, 3, 4, 5, 6}), output = tensor<uint32_t>({3, 2}, U32, {9});
    op::IntegralImage integral;
    integral.configure(input.get(), output.get());
    integral.run();
    EXPECT_THAT(read<uint32_t>(*output), ElementsAre(1, 3, 6, 5, 12, 21));
}

TEST_P(Statistics, DeviationDividesByTheNumberOfPixels) {
    const auto input = tensor<uint8_t>({4, 2}, U8, {2, 4, 4, 4, 5, 5, 7, 9});
    float mean = 0, deviation = 0;
    op::MeanStdDev moments;
    moments.configure(input.get(), &mean);
    moments.run();
    EXPECT_EQ(mean, 5);
    moments.configure(input.get(), &mean, &deviation);
    moments.run();
    EXPECT_EQ(deviation, 2);
}

TEST_P(Statistics, SquaresMayPass32Bits) {
    const auto input = tensor<uint8_t>({1000, 700}, U8, {255, 253});
    float mean = 0, deviation = 0;
    op::MeanStdDev moments;
    moments.configure(input.get(), &mean, &deviation);
    moments.run();
    EXPECT_EQ(std::pair(mean, deviation), std::pair(254.0F, 1.0F));
}

TEST_P(Statistics, AFullListKeepsTheFirstPlacesAndEachRunReplacesIt) {
    const auto input = tensor<int16_t>({3, 2}, S16, {4, -7, 9, -7, 4, -7});
    const auto lows = points_on(GetParam(), 2), highs = points_on(GetParam(), 2);
    int32_t low = 0, high = 0;
    uint32_t low_count = 0;
    op::MinMaxLocation extremes;
    extremes.configure(input.get(), &low, &high, lows.get(), highs.get(), &low_count);
    extremes.run();
    extremes.run();
    EXPECT_EQ(std::tuple(low, high, low_count), std::tuple(-7, 9, 3U));
    EXPECT_THAT(points_of(*lows), ElementsAre(Point{1, 0}, Point{0, 1}));
    EXPECT_THAT(points_of(*highs), ElementsAre(Point{2, 0}));
    EXPECT_TRUE(lows->overflow());
    EXPECT_FALSE(highs->overflow());
}

TEST_P(Statistics, ExtremesPassOverNaNAndTreatZerosAlike) {
    const auto input = floats({4}, {NAN, -0.0F, 1e-40F, 0});
    float low = 1, high = 1;
    uint32_t low_count = 0;
    op::MinMaxLocation extremes;
    extremes.configure(input.get(), &low, &high, nullptr, nullptr, &low_count);
    extremes.run();
    EXPECT_EQ(std::tuple(low, high, low_count), std::tuple(0.0F, 1e-40F, 2U));
    write<float>(*input, {NAN});
    extremes.run();
    EXPECT_TRUE(std::isnan(low) && std::isnan(high));
    EXPECT_EQ(low_count, 0);
}

TEST_P(Statistics, OnlyTheValidRegionIsMeasured) {
    const auto input = tensor<uint8_t>({4, 3}, U8, {0, 0, 0, 0, 255, 7, 3, 255, 255, 4, 6, 255});
    input->info()->set_valid_region({Coordinates(1, 1), TensorShape(2, 2)});
    const auto lows = points_on(GetParam(), 4);
    int32_t low = 0, high = 0;
    op::MinMaxLocation extremes;
    extremes.configure(input.get(), &low, &high, lows.get());
    extremes.run();
    EXPECT_EQ(std::pair(low, high), std::pair(3, 7));
    EXPECT_THAT(points_of(*lows), ElementsAre(Point{2, 1}));
    float mean = 0;
    op::MeanStdDev moments;
    moments.configure(input.get(), &mean);
    moments.run();
    EXPECT_EQ(mean, 5);
}

TEST_P(Statistics, OneListCannotServeBothExtremes) {
    const auto input = floats({4});
    const auto list = points_on(GetParam(), 4);
    float low = 0, high = 0;
    op::MinMaxLocation extremes;
    extremes.configure(input.get(), &low, &high, list.get(), list.get());
    EXPECT_THAT([&] { extremes.run(); }, FailsWith("min_loc cannot share its memory with max_loc"));
    EXPECT_THAT([&] { extremes.configure(input.get(), &low, nullptr); }, FailsWith("max is null"));
}

TEST(StatisticsMisuse, ErrorsNameTheirCause) {
    TensorInfo image(8, 4, Format::U8);
    const TensorInfo planes({8, 4, 2}, Format::U8), words(8, 4, Format::U16);
    const float result = 0;
    EXPECT_THAT(op::MeanStdDev::validate(&image, nullptr).error_description(), HasSubstr("mean is null"));
    EXPECT_THAT(op::MeanStdDev::validate(&planes, &result).error_description(), HasSubstr("at most 2 dimensions"));
    EXPECT_THAT(op::MinMaxLocation::validate(&words, &result, &result).error_description(), HasSubstr("input is U16"));
    image.set_valid_region({Coordinates(1, 0), TensorShape(8, 4)});
    EXPECT_THAT(op::MeanStdDev::validate(&image, &result).error_description(), HasSubstr("reaches outside"));
    image.set_valid_region({Coordinates(), TensorShape(0, 4)});
    EXPECT_THAT(op::MeanStdDev::validate(&image, &result).error_description(), HasSubstr("empty valid region"));
    EXPECT_THAT([] { return Distribution1D(0, 0, 256).size(); }, FailsWith("num_bins is 0"));
    EXPECT_THAT([] { return Distribution1D(4, 0, 0).size(); }, FailsWith("range is 0"));
}

#ifdef ARM_COMPUTE_WITH_OPENCL
TEST(GpuTables, HaveABufferOnlyWhileMapped) {
    CLDistribution1D bins(2, 0, 256);
    EXPECT_EQ(bins.buffer(), nullptr);
    bins.map();
    EXPECT_THAT(std::vector(bins.buffer(), bins.buffer() + bins.num_bins()), ElementsAre(0, 0));
    bins.unmap();
    EXPECT_EQ(bins.buffer(), nullptr);
}
#endif

} // namespace
} // namespace arm_compute::test
