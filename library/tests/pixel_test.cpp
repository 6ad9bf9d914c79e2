// The pixel-wise operators on inputs worked out by hand, and on every input where there are few enough.
#include "arm_compute/operators/Pixel.h"
#include "arm_compute/operators/Pointwise.h"
#include "library/tests/tables.h"

#include <cmath>

namespace arm_compute::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using enum DataType;

class PixelWise : public OnEachBackend {
protected:
    auto bytes(const std::vector<uint8_t>& values) const { return tensor(values.size(), U8, values); }
    auto shorts(const std::vector<int16_t>& values) const { return tensor(values.size(), S16, values); }

    /// Runs a function of two inputs, and reads its output.
    template <class Function, class Out, class... Options>
    std::vector<Out> result_of(const std::unique_ptr<ITensor>& a, const std::unique_ptr<ITensor>& b,
                               Options... options) const {
        const auto output = tensor<Out>(a->info()->tensor_shape(), sizeof(Out) == 1 ? U8 : S16, {0});
        Function function;
        function.configure(a.get(), b.get(), output.get(), options...);
        function.run();
        return read<Out>(*output);
    }

    /// Every pair of bytes.
    static std::pair<std::vector<uint8_t>, std::vector<uint8_t>> all_pairs() {
        std::vector<uint8_t> a, b;
        for (int i = 0; i < 65536; ++i) {
            a.push_back(i % 256);
            b.push_back(i / 256);
        }
        return {a, b};
    }
};
INSTANTIATE_TEST_SUITE_P(, PixelWise, testing::ValuesIn(built_backends()),
                         [](const auto& info) { return std::string(to_string(info.param)); });

TEST_P(PixelWise, DifferencesSaturateOrWrap) {
    EXPECT_THAT((result_of<op::AbsoluteDifference, int16_t>(shorts({-32768, 5, -3}), shorts({32767, 9, -10}))),
                ElementsAre(32767, 4, 7));
    const auto a = bytes({3, 200}), b = bytes({5, 100});
    EXPECT_THAT((result_of<op::ArithmeticSubtraction, uint8_t>(a, b, ConvertPolicy::SATURATE)), ElementsAre(0, 100));
    EXPECT_THAT((result_of<op::ArithmeticSubtraction, uint8_t>(a, b, ConvertPolicy::WRAP)), ElementsAre(254, 100));
    EXPECT_THAT((result_of<op::ArithmeticSubtraction, int16_t>(a, b, ConvertPolicy::WRAP)), ElementsAre(-2, 100));
}

TEST_P(PixelWise, EveryProductOfBytesIsInItsPlace) {
    const auto [a, b] = all_pairs();
    const auto products = result_of<op::PixelWiseMultiplication, uint8_t>(
        bytes(a), bytes(b), 1.0F / 255, ConvertPolicy::SATURATE, RoundingPolicy::TO_NEAREST_UP);
    for (size_t i = 0; i < a.size(); ++i) ASSERT_EQ(products[i], std::lround(a[i] * b[i] / 255.0)) << i;
}

TEST_P(PixelWise, NegativeProductsRoundTowardZero) {
    EXPECT_THAT((result_of<op::PixelWiseMultiplication, int16_t>(shorts({-7, 7, -32768}), shorts({1, 1, 32767}), 0.25F,
                                                                 ConvertPolicy::SATURATE, RoundingPolicy::TO_ZERO)),
                ElementsAre(-1, 1, -32768));
}

TEST_P(PixelWise, ASquareMayExceedWhatTheAccumulatorHolds) {
    const auto input = bytes({255, 255, 3}), accum = shorts({-32768, 0, 10});
    op::AccumulateSquared accumulate;
    accumulate.configure(input.get(), 0, accum.get());
    accumulate.run();
    EXPECT_THAT(read<int16_t>(*accum), ElementsAre(32257, 32767, 19));
}

TEST_P(PixelWise, WeightsInHundredthsGiveTheExactResult) {
    const auto [x, mean] = all_pairs();
    for (const int percent : {1, 10, 30, 57, 99}) {
        const auto input = bytes(x), accum = bytes(mean);
        op::AccumulateWeighted accumulate;
        accumulate.configure(input.get(), static_cast<float>(percent) / 100, accum.get());
        accumulate.run();
        const auto result = read<uint8_t>(*accum);
        for (size_t i = 0; i < x.size(); ++i)
            ASSERT_EQ(result[i], (percent * x[i] + (100 - percent) * mean[i]) / 100) << percent << "% at " << i;
    }
}

TEST_P(PixelWise, NarrowingShiftsBeforeItSaturates) {
    const auto input = shorts({-1, 1023, 1024}), output = bytes({0, 0, 0});
    op::DepthConvertLayer convert;
    convert.configure(input.get(), output.get(), ConvertPolicy::SATURATE, 2);
    convert.run();
    EXPECT_THAT(read<uint8_t>(*output), ElementsAre(0, 255, 255));
    convert.configure(input.get(), output.get(), ConvertPolicy::WRAP, 2);
    convert.run();
    EXPECT_THAT(read<uint8_t>(*output), ElementsAre(255, 255, 0));
}

TEST_P(PixelWise, ThresholdTakesTheFalseValueFirst) {
    const auto input = bytes({9, 10, 20, 21, 255}), output = bytes({0, 0, 0, 0, 0});
    const auto result = [&](auto... arguments) {
        op::Threshold threshold;
        threshold.configure(input.get(), output.get(), arguments...);
        threshold.run();
        return read<uint8_t>(*output);
    };
    EXPECT_THAT(result(10, 1, 2), ElementsAre(1, 1, 2, 2, 2));
    EXPECT_THAT(result(10, 1, 2, ThresholdType::RANGE, 20), ElementsAre(1, 2, 2, 1, 1));
    EXPECT_THAT(result(255, 1, 2), Each(1));
    EXPECT_THAT(result(20, 1, 2, ThresholdType::RANGE, 10), Each(1));
}

TEST_P(PixelWise, ASignedTableIsCentredAndReadAtEachRun) {
    const auto lut = make_for<ILut, Lut, CLLut, GCLut>(GetParam(), 4, S16);
    const auto input = shorts({-3, -2, 0, 1, 2}), output = shorts({1, 1, 1, 1, 1});
    op::TableLookup lookup;
    lookup.configure(input.get(), lut.get(), output.get());
    lookup.run();
    EXPECT_THAT(read<int16_t>(*output), Each(0));
    write<int16_t>(*lut->storage(), {10, 20, 30, 40});
    lookup.run();
    EXPECT_THAT(read<int16_t>(*output), ElementsAre(10, 10, 30, 40, 40));
    EXPECT_EQ(lut->index_offset(), 2);
    EXPECT_EQ(lut->size_in_bytes(), 8);
}

TEST_P(PixelWise, MagnitudesRoundExactlyAndSaturate) {
    // 32400^2 + 180^2 is 32400 * 32401, whose root is four millionths short of 32400.5.
    const auto x = shorts({3, 1, 2, 32400, 32400, -32768}), y = shorts({-4, 1, 3, 180, 181, -32768});
    EXPECT_THAT((result_of<op::Magnitude, int16_t>(x, y)), ElementsAre(5, 1, 4, 32400, 32401, 32767));
    EXPECT_THAT((result_of<op::Magnitude, int16_t>(x, y, MagnitudeType::L1NORM)),
                ElementsAre(7, 2, 5, 32580, 32581, 32767));
}

TEST_P(PixelWise, PhaseAroundTheCompass) {
    const auto x = shorts({0, 5, 5, 0, -5, -5, -32768, 0, 5, 1000}), y = shorts({0, 0, 5, 5, 5, 0, -32768, -5, -5, -1});
    EXPECT_THAT((result_of<op::Phase, uint8_t>(x, y)), ElementsAre(0, 0, 32, 64, 96, 128, 160, 192, 224, 0));
    EXPECT_THAT((result_of<op::Phase, uint8_t>(x, y, PhaseType::UNSIGNED)),
                ElementsAre(0, 0, 45, 90, 135, 180, 45, 90, 135, 180));
}

TEST(PixelWiseMisuse, ErrorsNameTheirCause) {
    const TensorInfo image(8, 4, Format::U8), row(8, 1, Format::U8), shorts(8, 4, Format::S16), empty;
    EXPECT_THAT(op::BitwiseAnd::validate(&image, &row, &image).error_description(),
                HasSubstr("input2 is 8, but must be 8x4"));
    EXPECT_THAT(op::AbsoluteDifference::validate(&image, &shorts, &image).error_description(),
                HasSubstr("output is U8, but must be S16"));
    EXPECT_THAT(op::Accumulate::validate(&row, &shorts).error_description(), HasSubstr("accum is 8x4, but must be 8"));
    EXPECT_THAT(op::AccumulateWeighted::validate(&image, NAN, &image).error_description(), HasSubstr("alpha is nan"));
    EXPECT_THAT(op::DepthConvertLayer::validate(&image, &empty, ConvertPolicy::WRAP).error_description(),
                HasSubstr("U8 converts to U16, S16 or S32"));
    const Lut unset, of_shorts(16, S16);
    EXPECT_THAT(op::TableLookup::validate(&image, &unset, &image).error_description(),
                HasSubstr("lut has no elements"));
    EXPECT_THAT(op::TableLookup::validate(&image, &of_shorts, &image).error_description(),
                HasSubstr("lut is S16, but must be U8"));
    EXPECT_THAT([] { return Lut(257, U8).type(); }, FailsWith("num_elements is 257"));
    EXPECT_THAT([] { return Lut(4, F32).type(); }, FailsWith("data_type is F32"));
}

TEST(LutTest, CanBeGivenANewSize) {
    Lut lut(2, U8);
    lut.buffer()[1] = 7;
    lut.init(256, U8);
    EXPECT_THAT(std::vector(lut.buffer(), lut.buffer() + lut.num_elements()),
                testing::AllOf(testing::SizeIs(256), Each(0)));
}

} // namespace
} // namespace arm_compute::test
