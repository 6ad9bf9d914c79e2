// Small inputs with answers worked out by hand, so that they check the references' conventions too.
#include "arm_compute/operators/Convolution.h"
#include "arm_compute/operators/Dense.h"
#include "arm_compute/operators/Filters.h"
#include "arm_compute/operators/Pointwise.h"
#include "library/tests/support.h"

#include <cmath>

namespace arm_compute::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using Activation = ActivationLayerInfo::ActivationFunction;

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(Pitfalls);

TEST_P(Pitfalls, RowsHaveNoHiddenGaps) {
    const auto input = floats({6, 5}), weights = floats({3, 3}, {1}), output = floats({4, 3});
    op::ConvolutionLayer convolution;
    convolution.configure(input.get(), weights.get(), nullptr, output.get(), {});
    ASSERT_EQ(input->info()->total_size(), 30 * sizeof(float));
    {
        const Mapped mapped(*input);
        std::fill_n(reinterpret_cast<float*>(input->buffer()), 30, 1.0F);
    }
    convolution.run();
    EXPECT_EQ(read(*output), std::vector<float>(12, 9));
}

TEST_P(Pitfalls, PaddedConvolutionInBothLayouts) {
    for (const DataLayout layout : {DataLayout::NCHW, DataLayout::NHWC}) {
        const auto shape = [&](int side, int channels, int count) {
            return layout == DataLayout::NCHW ? TensorShape(side, side, channels, count)
                                              : TensorShape(channels, side, side, count);
        };
        const auto input = floats(shape(35, 48, 1), {1}, layout), weights = floats(shape(5, 48, 64), {1}, layout),
                   output = floats(shape(35, 64, 1), {0}, layout);
        op::ConvolutionLayer convolution;
        convolution.configure(input.get(), weights.get(), nullptr, output.get(), {1, 1, 2, 2});
        convolution.run();
        const std::vector<float> result = read(*output);
        const size_t pixel = layout == DataLayout::NCHW ? 1 : 64;
        EXPECT_EQ(result.front(), 432);
        EXPECT_EQ(result.back(), 432);
        EXPECT_EQ(result[17 * pixel], 720);
        EXPECT_EQ(result[(17 * 35 + 17) * pixel], 1200);
    }
}

TEST_P(Pitfalls, ConvolutionCorrelatesWithoutFlipping) {
    const auto input = floats({3}, {1, 10, 100}), weights = floats({2}, {1, 2}), output = floats({2});
    op::ConvolutionLayer convolution;
    convolution.configure(input.get(), weights.get(), nullptr, output.get(), {});
    convolution.run();
    EXPECT_THAT(read(*output), ElementsAre(21, 210));
}

TEST_P(Pitfalls, ConvolutionSaysWhichMethodItPicked) {
    const auto method_for = [&](int channels, unsigned stride) {
        const auto input = floats({56, 56, channels}), weights = floats({3, 3, channels, 256}),
                   output = make_tensor(GetParam(), {}, false);
        op::ConvolutionLayer convolution;
        convolution.configure(input.get(), weights.get(), nullptr, output.get(), {stride, stride, 1, 1});
        return convolution.method();
    };
    EXPECT_EQ(method_for(256, 1), ConvolutionMethod::WINOGRAD);
    EXPECT_THAT((std::array{method_for(256, 2), method_for(3, 1)}),
                testing::Each(testing::AnyOf(ConvolutionMethod::GEMM, ConvolutionMethod::DIRECT)));
}

TEST_P(Pitfalls, WeightsAreReadAfreshUnlessFrozen) {
    const auto a = floats({2}, {1, 2}), b = floats({1, 2}, {3, 4}), d = floats({1});
    op::GEMM unprepared, never_frozen;
    unprepared.configure(a.get(), b.get(), nullptr, d.get(), 1, 0);
    never_frozen.configure(a.get(), b.get(), nullptr, d.get(), 1, 0, GEMMInfo(false, false, false));
    never_frozen.prepare();
    for (op::GEMM* gemm : {&unprepared, &never_frozen}) {
        write<float>(*b, {3, 4});
        gemm->run();
        EXPECT_THAT(read(*d), ElementsAre(11));
        write<float>(*b, {5, 6});
        gemm->run();
        EXPECT_THAT(read(*d), ElementsAre(17));
    }
}

TEST_P(Pitfalls, SharedWeightsStayAsTheyAre) {
    const auto a = floats({2}, {1, 10}), b = floats({2, 2}, {1, 2, 3, 4});
    for (int layer = 0; layer < 2; ++layer) {
        const auto d = floats({2});
        op::GEMM gemm;
        gemm.configure(a.get(), b.get(), nullptr, d.get(), 1, 0);
        gemm.prepare();
        gemm.run();
        EXPECT_THAT(read(*d), ElementsAre(31, 42));
    }
    EXPECT_THAT(read(*b), ElementsAre(1, 2, 3, 4));
}

TEST_P(Pitfalls, BetaOfZeroIgnoresNanInC) {
    const auto a = floats({3, 5}, {1}), b = floats({7, 3}, {1}), c = floats({7, 5}, {NAN}), d = floats({7, 5}, {NAN});
    op::GEMM gemm;
    gemm.configure(a.get(), b.get(), c.get(), d.get(), 1, 0);
    gemm.run();
    EXPECT_THAT(read(*d), Each(3));
}

TEST_P(Pitfalls, LongSumsAreWhole) {
    const auto a = floats({70000}, {1}), b = floats({1, 70000}, {1}), d = floats({1});
    op::GEMM gemm;
    gemm.configure(a.get(), b.get(), nullptr, d.get(), 1, 0);
    gemm.run();
    EXPECT_THAT(read(*d), ElementsAre(70000));
}

TEST_P(Pitfalls, ActivationsOfExtremeValues) {
    const auto activate = [&](Activation function, const std::vector<float>& values) {
        const auto tensor = floats({values.size()}, values);
        op::ActivationLayer layer;
        layer.configure(tensor.get(), nullptr, function);
        layer.run();
        return read(*tensor);
    };
    EXPECT_THAT(activate(Activation::LOGISTIC, {-120, 0, 120}), ElementsAre(0, testing::FloatEq(0.5), 1));
    EXPECT_THAT(activate(Activation::SOFT_RELU, {100}), ElementsAre(100));
    EXPECT_THAT(activate(Activation::TANH, {3}), ElementsAre(0));
    EXPECT_THAT(activate(Activation::RELU, {-2, 3, INFINITY}), ElementsAre(0, 3, INFINITY));
    if (GetParam() == Backend::GC) return;
    EXPECT_THAT(activate(Activation::RELU, {NAN}), ElementsAre(testing::IsNan()));
}

TEST_P(Pitfalls, GaussianTruncatesAndShrinksTheValidRegion) {
    std::vector<uint8_t> pixels(49);
    pixels[24] = 255;
    const auto input = tensor({7, 7}, DataType::U8, pixels), output = tensor<uint8_t>({7, 7}, DataType::U8, {0});
    op::Gaussian5x5 blur;
    blur.configure(input.get(), output.get(), BorderMode::UNDEFINED);
    blur.run();
    EXPECT_EQ(read<uint8_t>(*output)[24], 35); // 255 * 36 / 256 = 35.86
    EXPECT_EQ(output->info()->valid_region().anchor, Coordinates(2, 2));
    EXPECT_EQ(output->info()->valid_region().shape, TensorShape(3, 3));
}

} // namespace
} // namespace arm_compute::test
