// Small inputs with answers worked out by hand, and misuse that the fixtures do not reach.
#include "arm_compute/operators/Filters.h"
#include "arm_compute/runtime/NEON/functions/NEConvolution.h"
#include "arm_compute/runtime/SubTensor.h"
#include "arm_compute/runtime/Tensor.h"
#include "library/tests/support.h"

#include <cmath>
#include <numeric>

namespace arm_compute::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using Pixels = std::vector<uint8_t>;

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(Filters);

TEST_P(Filters, AViewsOwnEdgeIsItsBorder) {
    TensorInfo inner;
    inner.init({3, 3}, 1, DataType::U8, Strides(1, 5), 6, 25);
    const auto input = make_tensor(GetParam(), inner);
    {
        const Mapped mapped(*input);
        std::fill_n(input->buffer(), 25, 5);
    }
    write<uint8_t>(*input, {0});
    const auto gx = tensor<int16_t>({3, 3}, DataType::S16, {-1});
    op::Sobel3x3 sobel;
    sobel.configure(input.get(), gx.get(), nullptr, BorderMode::REPLICATE);
    sobel.run();
    EXPECT_THAT(read<int16_t>(*gx), Each(0));
}

TEST_P(Filters, GradientsAreRightMinusLeftAndBelowMinusAbove) {
    const auto input = tensor<uint8_t>({3, 3}, DataType::U8, {20, 21, 22, 10, 11, 12, 0, 1, 2});
    const auto gx = tensor<int16_t>({3, 3}, DataType::S16, {0}), gy = tensor<int16_t>({3, 3}, DataType::S16, {0});
    op::Sobel3x3 sobel;
    sobel.configure(input.get(), gx.get(), gy.get(), BorderMode::REPLICATE);
    sobel.run();
    EXPECT_THAT(read<int16_t>(*gx), ElementsAre(4, 8, 4, 4, 8, 4, 4, 8, 4));
    EXPECT_THAT(read<int16_t>(*gy), ElementsAre(-40, -40, -40, -80, -80, -80, -40, -40, -40));
}

TEST_P(Filters, TheSteepestStepsDoNotOverflow) {
    const auto input = tensor<uint8_t>({7, 7}, DataType::U8, {255, 255, 255, 0, 0, 0, 0});
    const auto gx = tensor<int32_t>({7, 7}, DataType::S32, {0}), gy = tensor<int32_t>({7, 7}, DataType::S32, {1});
    op::Sobel7x7 sobel;
    sobel.configure(input.get(), gx.get(), gy.get(), BorderMode::REPLICATE);
    sobel.run();
    EXPECT_EQ(read<int32_t>(*gx)[24], -255 * 10 * 64);
    EXPECT_THAT(read<int32_t>(*gy), Each(0));
}

TEST_P(Filters, ASinglePixelHasNoGradient) {
    const auto input = tensor<uint8_t>({1, 1}, DataType::U8, {200});
    const auto gx = tensor<int16_t>({1, 1}, DataType::S16, {1}), gy = tensor<int16_t>({1, 1}, DataType::S16, {1});
    op::Sobel5x5 sobel;
    sobel.configure(input.get(), gx.get(), gy.get(), BorderMode::CONSTANT, 9);
    sobel.run();
    EXPECT_THAT(read<int16_t>(*gx), ElementsAre(0));
    EXPECT_THAT(read<int16_t>(*gy), ElementsAre(0));
}

TEST_P(Filters, BoxTruncatesEverySum) {
    // Block n of 3x3 pixels sums to n.
    constexpr size_t sums = 9 * 255 + 1, width = 3 * sums;
    Pixels pixels(3 * width);
    for (size_t n = 0; n < sums; ++n)
        for (size_t k = 0; k < 9; ++k) pixels[k / 3 * width + 3 * n + k % 3] = static_cast<uint8_t>((n + k) / 9);
    const auto input = tensor({width, 3}, DataType::U8, pixels),
               output = tensor<uint8_t>({width, 3}, DataType::U8, {0});
    op::Box3x3 box;
    box.configure(input.get(), output.get(), BorderMode::REPLICATE);
    box.run();
    const Pixels result = read<uint8_t>(*output);
    for (size_t n = 0; n < sums; ++n) ASSERT_EQ(result[width + 3 * n + 1], n / 9) << "the sum " << n;
}

TEST_P(Filters, ConvolutionCorrelatesAndTruncatesTowardZero) {
    const auto input = tensor<uint8_t>({3, 1}, DataType::U8, {1, 10, 101});
    const auto output = tensor<int16_t>({3, 1}, DataType::S16, {0});
    const std::array<int16_t, 9> matrix{0, 0, 0, 2, 0, -1, 0, 0, 0};
    op::Convolution3x3 convolution;
    convolution.configure(input.get(), output.get(), matrix.data(), 4, BorderMode::CONSTANT, 0);
    convolution.run();
    EXPECT_THAT(read<int16_t>(*output), ElementsAre(-2, -24, 5)); // -10, -99 and 20, over 4.
}

TEST_P(Filters, ConvolutionDividesExactlyByAnyScale) {
    Pixels ramp(256);
    std::iota(ramp.begin(), ramp.end(), 0);
    const auto input = tensor({256, 1}, DataType::U8, ramp), output = tensor<int16_t>({256, 1}, DataType::S16, {0});
    // The largest weights whose sums fit 16 bits, that F32 divides exactly, and of all.
    for (const int weight : {14, -14, 1827, -1827, 32767, -32768})
        for (const uint32_t scale :
             {1U, 2U, 3U, 7U, 41U, 126U, 609U, 16443U, 65536U, 294903U, 75200265U, 1U << 30, UINT32_MAX}) {
            const std::vector matrix(9, static_cast<int16_t>(weight));
            op::Convolution3x3 convolution;
            convolution.configure(input.get(), output.get(), matrix.data(), scale, BorderMode::REPLICATE);
            convolution.run();
            const std::vector<int16_t> result = read<int16_t>(*output);
            for (int64_t x = 1; x < 255; ++x)
                ASSERT_EQ(result[x], std::clamp<int64_t>(9 * x * weight / scale, INT16_MIN, INT16_MAX))
                    << "weight " << weight << ", scale " << scale << ", pixel " << x;
        }
}

TEST_P(Filters, ConvolutionDividesSumsOfAll16Bits) {
    // At odd x the sum is y + 256 * (x / 2), so that it takes every value up to 65535.
    Pixels pixels(512 * 256);
    for (size_t i = 0; i < pixels.size(); ++i) pixels[i] = static_cast<uint8_t>(i % 2 == 0 ? i / 512 : i % 512 / 2);
    const auto input = tensor({512, 256}, DataType::U8, pixels);
    const auto output = tensor<uint8_t>({512, 256}, DataType::U8, {0});
    const std::array<int16_t, 9> matrix{0, 86, 0, 1, 85, 0, 0, 85, 0};
    for (const uint32_t scale : {256U, 257U, 259U, 273U, 511U, 1000U, 32769U, 65535U, 65537U}) {
        op::Convolution3x3 convolution;
        convolution.configure(input.get(), output.get(), matrix.data(), scale, BorderMode::REPLICATE);
        convolution.run();
        const Pixels result = read<uint8_t>(*output);
        for (size_t i = 1; i < pixels.size(); i += 2)
            ASSERT_EQ(result[i], (pixels[i - 1] + 256U * pixels[i]) / scale) << "scale " << scale << ", pixel " << i;
    }
}

TEST_P(Filters, RectanglesTakeTheWidthFirst) {
    const auto input = tensor<uint8_t>({9, 5}, DataType::U8, {1, 2, 3, 4, 5, 6, 7, 8, 9});
    const auto output = tensor<uint8_t>({9, 5}, DataType::U8, {0});
    std::array<int16_t, 21> matrix{};
    matrix[6] = 5; // The top right corner.
    op::ConvolutionRectangle convolution;
    convolution.configure(input.get(), output.get(), matrix.data(), 7, 3, 0, BorderMode::UNDEFINED);
    matrix = {};
    convolution.run();
    EXPECT_EQ(read<uint8_t>(*output)[2 * 9 + 4], 8);
    EXPECT_EQ(output->info()->valid_region().anchor, Coordinates(3, 1));
    EXPECT_EQ(output->info()->valid_region().shape, TensorShape(3, 3));
}

TEST_P(Filters, TheMedianOfAnEvenCountIsTheUpperOne) {
    const auto input = tensor<uint8_t>({3, 3}, DataType::U8, {40, 10, 0, 0, 30, 0, 0, 0, 20});
    const auto output = tensor<uint8_t>({3, 3}, DataType::U8, {0});
    const std::array<uint8_t, 9> mask{255, 255, 1, 0, 255, 0, 0, 0, 255};
    op::NonLinearFilter filter;
    filter.configure(input.get(), output.get(), NonLinearFilterFunction::MEDIAN, 3, MatrixPattern::OTHER, mask.data(),
                     BorderMode::REPLICATE);
    filter.run();
    EXPECT_EQ(read<uint8_t>(*output)[4], 30);
}

TEST_P(Filters, SuppressionKeepsTheLastOfATie) {
    const auto input = floats({5}, {2, 2, 1, -3, 4}), output = floats({5});
    op::NonMaximaSuppression3x3 suppression;
    suppression.configure(input.get(), output.get(), BorderMode::REPLICATE);
    suppression.run();
    EXPECT_THAT(read(*output), ElementsAre(0, 2, 0, 0, 4));
}

TEST_P(Filters, SuppressionSeesNanInEveryDirection) {
    if (GetParam() == Backend::GC) GTEST_SKIP() << "GLSL ES need not have NaN";
    const auto input = floats({3, 3}), output = floats({3, 3});
    op::NonMaximaSuppression3x3 suppression;
    suppression.configure(input.get(), output.get(), BorderMode::CONSTANT);
    for (size_t position = 0; position <= 9; ++position) {
        std::vector<float> pixels{1, 1, 1, 1, 5, 1, 1, 1, 1, 1};
        pixels[position] = NAN;
        write(*input, pixels);
        suppression.run();
        EXPECT_EQ(read(*output)[4], position < 9 ? 0 : 5) << "NaN at " << position;
    }
}

TEST_P(Filters, FillBorderKeepsToItsWidthAndToThePadding) {
    TensorInfo info({2, 1}, 1, DataType::S8);
    info.extend_padding({0, 1, 0, 3});
    const auto padded = make_tensor(GetParam(), info);
    {
        const Mapped mapped(*padded);
        std::iota(padded->buffer(), padded->buffer() + 6, 1);
    }
    op::FillBorder fill;
    fill.configure(padded.get(), 2, BorderMode::CONSTANT, PixelValue(-1));
    fill.run();
    const Mapped mapped(*padded);
    EXPECT_THAT(Pixels(padded->buffer(), padded->buffer() + padded->info()->total_size()),
                ElementsAre(1, 255, 255, 4, 5, 255));
}

TEST(FillBorder, LeavesTheParentOfAViewAlone) {
    Tensor parent;
    parent.allocator()->init(TensorInfo(3, 1, Format::U8));
    parent.info()->extend_padding({0, 1, 0, 1});
    parent.allocator()->allocate();
    std::iota(parent.buffer(), parent.buffer() + 5, 1);
    SubTensor view(&parent, {2, 1}, Coordinates(1, 0));
    op::FillBorder fill;
    fill.configure(&view, 1, BorderMode::REPLICATE);
    fill.run();
    EXPECT_THAT(Pixels(parent.buffer(), parent.buffer() + 5), ElementsAre(1, 2, 3, 4, 4));
}

TEST(FilterMisuse, ArgumentsAreNamed) {
    const TensorInfo image(8, 8, Format::U8), volume({8, 8, 2}, Format::U8), doubles({8, 8}, 1, DataType::F64);
    const auto mode = BorderMode::REPLICATE;
    const auto non_linear = [&](int function, MatrixPattern pattern) {
        return op::NonLinearFilter::validate(&image, &image, static_cast<NonLinearFilterFunction>(function), 3, pattern,
                                             nullptr, mode);
    };
    EXPECT_TRUE(non_linear(0, MatrixPattern::CROSS));
    for (const auto& [status, text] : std::vector<std::pair<Status, const char*>>{
             {non_linear(0, MatrixPattern::OTHER), "mask is null"},
             {non_linear(3, MatrixPattern::BOX), "function 3 is unknown"},
             {non_linear(0, static_cast<MatrixPattern>(4)), "pattern 4 is unknown"},
             {NEConvolution5x5::validate(&image, &image, nullptr, 0, mode), "conv is null"},
             {op::Sobel3x3::validate(&image, nullptr, nullptr, mode), "are both null"},
             {op::Erode::validate(&volume, &volume, mode), "at most 2 dimensions"},
             {op::Erode::validate(&image, &image, static_cast<BorderMode>(3)), "border_mode 3 is unknown"},
             {op::FillBorder::validate(nullptr, 1, mode), "input is null"},
             {op::FillBorder::validate(&doubles, 1, mode), "input is F64"}})
        EXPECT_THAT(status.error_description(), HasSubstr(text));
}

TEST_P(Filters, NothingRunsInPlace) {
    const auto image = tensor<uint8_t>({4, 4}, DataType::U8, {0});
    const auto gradient = tensor<int16_t>({4, 4}, DataType::S16, {0});
    op::Erode erode;
    erode.configure(image.get(), image.get(), BorderMode::REPLICATE);
    EXPECT_THAT([&] { erode.run(); }, FailsWith("output cannot share its memory with input"));
    op::Sobel3x3 sobel;
    sobel.configure(image.get(), gradient.get(), gradient.get(), BorderMode::REPLICATE);
    EXPECT_THAT([&] { sobel.run(); }, FailsWith("output_x cannot share its memory with output_y"));
}

} // namespace
} // namespace arm_compute::test
