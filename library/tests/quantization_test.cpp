// Quantised pointwise operators on inputs whose answers follow from the definitions, and misuse that no fixture
// reaches.
#include "arm_compute/operators/BatchNormalization.h"
#include "arm_compute/operators/Pixel.h"
#include "arm_compute/operators/Pointwise.h"
#include "arm_compute/operators/Quantization.h"
#include "arm_compute/runtime/NEON/functions/NEGEMMLowpOutputStage.h"
#include "library/tests/support.h"

namespace arm_compute::test {
namespace {

using enum DataType;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(Quantization);

std::unique_ptr<ITensor> with(const QuantizationInfo& quantization, std::unique_ptr<ITensor> tensor) {
    tensor->info()->set_quantization_info(quantization);
    return tensor;
}

TEST_P(Quantization, TiesGoToEvenBeforeTheOffsetInBodyAndTail) {
    for (const int count : {17, 83})
        for (const auto& [value, step] : {std::pair(2.5F, 5), {3.5F, 7}, {-0.5F, 3}, {1e30F, 255}, {-1e30F, 0}}) {
            const auto input = floats(count, {value}), output = with({1, 3}, tensor<uint8_t>(count, QASYMM8, {9}));
            op::QuantizationLayer layer;
            layer.configure(input.get(), output.get());
            layer.run();
            EXPECT_THAT(read<uint8_t>(*output), Each(step)) << value;
        }
}

TEST_P(Quantization, EachOperandHasItsOwnScaleAndOffset) {
    const auto a = with({0.5F, 10}, tensor<uint8_t>(3, QASYMM8, {14, 0, 255})),
               b = with({2, 100}, tensor<uint8_t>(3, QASYMM8, {101, 99, 255})),
               output = with({0.25F, 40}, tensor<uint8_t>(3, QASYMM8, {0}));
    op::ArithmeticAddition addition;
    addition.configure(a.get(), b.get(), output.get(), ConvertPolicy::WRAP);
    addition.run();
    EXPECT_THAT(read<uint8_t>(*output), ElementsAre(56, 12, 255));
}

TEST_P(Quantization, TheRangeFormSpansEachItem) {
    const auto input = floats({3, 1, 1, 2}, {-1, 0.1F, 3, 0.3F, 0.3F, 0.3F}),
               output = tensor<uint8_t>({3, 1, 1, 2}, U8, {0});
    op::QuantizationLayer layer;
    layer.configure(input.get(), output.get());
    layer.run();
    EXPECT_THAT(read<uint8_t>(*output), ElementsAre(0, 70, 255, 76, 76, 76));
}

TEST_P(Quantization, TheFixedPointStageRoundsTwice) {
    // Halving 5 rounds up to 3, and halving that away from zero gives 2, where 5 / 4 would give 1.
    const auto input = tensor<int32_t>(3, S32, {5, -6, -5}), output = tensor<uint8_t>(3, QASYMM8, {0});
    op::GEMMLowpQuantizeDownInt32ToUint8ScaleByFixedPoint stage;
    stage.configure(input.get(), nullptr, output.get(), 1 << 30, 1, 100);
    stage.run();
    EXPECT_THAT(read<uint8_t>(*output), ElementsAre(102, 98, 99));
}

TEST_P(Quantization, TheIntegerStageAddsItsOffsetFirstAndRoundsDown) {
    const auto input = tensor<int32_t>(3, S32, {5, -20, 900}), bias = tensor<int32_t>(3, S32, {1}),
               output = tensor<uint8_t>(3, QASYMM8, {9});
    op::GEMMLowpQuantizeDownInt32ToUint8Scale stage;
    stage.configure(input.get(), bias.get(), output.get(), 3, 3, 2);
    stage.run();
    EXPECT_THAT(read<uint8_t>(*output), ElementsAre(6, 0, 255));
}

TEST_P(Quantization, BatchStatisticsAreFrozenOnlyByPrepare) {
    const auto input = floats(3, {5}), output = floats(3), mean = floats(1, {1}), var = floats(1, {4}),
               beta = floats(1, {10}), gamma = floats(1, {3});
    op::BatchNormalizationLayer layer;
    layer.configure(input.get(), output.get(), mean.get(), var.get(), beta.get(), gamma.get(), 0);
    layer.run();
    EXPECT_THAT(read(*output), Each(testing::FloatEq(16)));
    write<float>(*mean, {3});
    layer.run();
    EXPECT_THAT(read(*output), Each(testing::FloatEq(13)));
    layer.prepare();
    write<float>(*mean, {100});
    layer.run();
    EXPECT_THAT(read(*output), Each(testing::FloatEq(13)));
}

TEST_P(Quantization, DropoutDrawsANewMaskAtEachRunAndTheSameOnEveryBackEnd) {
    const auto masks = [](Backend backend, std::optional<uint32_t> seed) {
        const TensorInfo info(TensorShape(67, 3), 1, F32);
        const auto data = make_tensor(backend, info), mask = make_tensor(backend, info);
        op::DropoutLayer layer;
        layer.configure(data.get(), mask.get(), data.get(), 0.5F, true, seed);
        std::array<std::vector<float>, 2> drawn;
        for (auto& values : drawn) {
            layer.run();
            values = read(*mask);
        }
        return drawn;
    };
    const auto seeded = masks(GetParam(), 5);
    EXPECT_NE(seeded[0], seeded[1]);
    EXPECT_EQ(seeded, masks(Backend::NEON, 5));
    EXPECT_NE(seeded, masks(GetParam(), 6));
    EXPECT_NE(masks(GetParam(), {}), masks(GetParam(), {}));
}

TEST(QuantizationChecks, NameTheCause) {
    const auto info = [](const TensorShape& shape, DataType type, const QuantizationInfo& quantization = {}) {
        return TensorInfo(shape, 1, type, quantization);
    };
    const TensorInfo reals = info({4, 3}, F32), unscaled = info({4, 3}, QASYMM8), sums = info({4, 3}, S32),
                     bytes = info({4, 3}, U8), short_vector = info(3, F32), short_bias = info(3, S32),
                     fixed = info({4, 3}, QS8),
                     by_channel = info({4, 3, 5}, QSYMM8_PER_CHANNEL, std::vector<float>{1, 2}), empty;
    const auto expect = [](const Status& status, const char* cause) {
        EXPECT_THAT(status.error_description(), HasSubstr(cause));
    };
    expect(op::QuantizationLayer::validate(&reals, &unscaled), "output is QASYMM8 with 0 scale(s)");
    expect(op::ActivationLayer::validate(&unscaled, nullptr, {}), "input is QASYMM8 with 0 scale(s)");
    expect(op::DepthConvertLayer::validate(&reals, &fixed, ConvertPolicy::SATURATE), "output is QS8 with 0 scale(s)");
    expect(op::DequantizationLayer::validate(&by_channel, &empty), "2 scale(s), but needs 5");
    expect(op::DequantizationLayer::validate(&bytes, &empty), "min_max is null");
    expect(op::DequantizationLayer::validate(&bytes, &empty, &reals), "min_max is 4x3, but must be 2");
    expect(op::BatchNormalizationLayer::validate(&reals, nullptr, &short_vector, &short_vector),
           "mean is 3, but must be 1");
    expect(op::DropoutLayer::validate(&reals, &reals, &reals, 1, true), "ratio is 1");
    expect(op::DropoutLayer::validate(&reals, &empty, &reals, 0.5F, false), "mask has no elements");
    expect(op::DropoutLayer::validate(&reals, &short_vector, &reals, 0.5F, true), "mask is 3");
    expect(op::GEMMLowpOutputStage::validate(&sums, nullptr, &empty, {}), "the stage's type");
    expect(NEGEMMLowpQuantizeDownInt32ToUint8Scale::validate(&sums, &short_bias, &empty), "bias is 3, but must be 4");
    expect(NEGEMMLowpQuantizeDownInt32ToUint8ScaleByFixedPoint::validate(&sums, nullptr, &empty, 9, 8), "min is 9");
    EXPECT_TRUE(NEGEMMLowpQuantizeDownInt32ToUint8ScaleByFixedPoint::validate(&sums, nullptr, &unscaled));
    const auto stage = [&](int offset, int multiplier, int shift) {
        return op::GEMMLowpOutputStage::validate(
            &sums, nullptr, &empty, {GEMMLowpOutputStageType::QUANTIZE_DOWN_FIXEDPOINT, offset, multiplier, shift});
    };
    expect(stage(INT32_MAX, 1, 0), "offset is");
    expect(stage(0, INT32_MIN, 0), "multiplier is");
    expect(stage(0, 1, 32), "shift is 32");
}

} // namespace
} // namespace arm_compute::test
