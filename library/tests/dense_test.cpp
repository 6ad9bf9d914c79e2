#include "arm_compute/operators/Convolution.h"
#include "arm_compute/operators/Dense.h"
#include "arm_compute/runtime/Observer.h"
#include "arm_compute/runtime/Tensor.h"
#include "runtime/view.h"
#include "support.h"

#include <random>

namespace arm_compute::test {
namespace {

using enum DataType;
using testing::ElementsAre;

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(Dense);

template <class T>
T quantized(T tensor, const QuantizationInfo& quantization) {
    tensor->info()->set_quantization_info(quantization);
    return tensor;
}

TEST_P(Dense, FlatteningFollowsTheTrainedLayout) {
    const auto planar = floats({2, 1, 2}, {1, 2, 3, 4}),
               interleaved = floats({2, 2, 1}, {1, 3, 2, 4}, DataLayout::NHWC);
    const auto weights = floats(4, {1, 10, 100, 1000}), output = floats(1);
    for (const ITensor* input : {planar.get(), interleaved.get()})
        for (const auto& [trained, sum] : {std::pair{DataLayout::NCHW, 4321}, {DataLayout::NHWC, 4231}}) {
            op::FullyConnectedLayer layer;
            layer.configure(input, weights.get(), nullptr, output.get(), {.weights_trained_layout = trained});
            layer.run();
            EXPECT_THAT(read(*output), ElementsAre(sum));
        }
}

TEST_P(Dense, LayersSubtractOffsetsAndTheCoreAddsThem) {
    const auto a = quantized(tensor<uint8_t>(2, QASYMM8, {130, 126}), {1, 128});
    const auto weights = quantized(tensor<uint8_t>(2, QASYMM8, {3, 7}), {1, 5});
    const auto output = quantized(tensor<uint8_t>(1, QASYMM8, {0}), {1, 100});
    op::FullyConnectedLayer layer;
    layer.configure(a.get(), weights.get(), nullptr, output.get());
    layer.run();
    EXPECT_THAT(read<uint8_t>(*output), ElementsAre(92));

    a->info()->set_quantization_info({1, -128});
    const auto b = quantized(tensor<uint8_t>({1, 2}, QASYMM8, {3, 7}), {1, -5});
    const auto sum = tensor<int32_t>(1, S32, {0});
    op::GEMMLowpMatrixMultiplyCore core;
    core.configure(a.get(), b.get(), nullptr, sum.get());
    core.run();
    EXPECT_THAT(read<int32_t>(*sum), ElementsAre(-8));
}

TEST_P(Dense, PairsOfBytesDoNotSaturate) {
    const auto a = tensor<uint8_t>(2, QASYMM8, {255}), b = tensor<int8_t>({1, 2}, QASYMM8_SIGNED, {127}),
               sum = tensor<int32_t>(1, S32, {0});
    op::GEMMLowpMatrixMultiplyCore core;
    core.configure(a.get(), b.get(), nullptr, sum.get());
    core.run();
    EXPECT_THAT(read<int32_t>(*sum), ElementsAre(64770));
}

TEST_P(Dense, QuantizedPaddingIsRealZeroAndTheResidualMayBeTheOutput) {
    const auto input = quantized(tensor<uint8_t>({2, 1}, QASYMM8, {12, 14}), {0.5F, 10});
    const auto weights =
        quantized(tensor<int8_t>({3, 1, 1, 2}, QSYMM8_PER_CHANNEL, {1, 2, 3}), std::vector{1.0F, 2.0F});
    const auto biases = tensor<int32_t>(2, S32, {2, -2});
    const auto output = quantized(tensor<uint8_t>({2, 1, 2}, QASYMM8, {7, 8, 9, 10}), {1, 7});
    op::ResidualConvolutionLayer layer;
    layer.configure(input.get(), weights.get(), biases.get(), output.get(), output.get(), {.conv_info = {1, 1, 1, 0}});
    layer.run();
    EXPECT_THAT(read<uint8_t>(*output), ElementsAre(7 + 8 + 1, 8 + 5 + 1, 9 + 16 - 2, 10 + 10 - 2));
}

TEST_P(Dense, BiasesAreNeverFrozen) {
    const auto input = floats({1, 1, 2}, {1, 2}), weights = floats({1, 1, 2}, {3, 4}), biases = floats(1),
               output = floats(1);
    op::DirectConvolutionLayer layer;
    layer.configure(input.get(), weights.get(), biases.get(), output.get(), {});
    layer.prepare();
    layer.run();
    write<float>(*biases, {100});
    layer.run();
    EXPECT_THAT(read(*output), ElementsAre(111));
}

TEST(DenseOnCpu, ScalesAndOffsetsAreChecked) {
    const auto refusal = [](const QuantizationInfo& of_input, DataType type, const QuantizationInfo& of_weights) {
        const TensorInfo input(4, 1, QASYMM8, of_input), weights({4, 3}, 1, type, of_weights), output;
        return op::FullyConnectedLayer::validate(&input, &weights, nullptr, &output).error_description();
    };
    EXPECT_EQ(refusal({1, 3}, QASYMM8, {1, 255}), "");
    EXPECT_THAT(refusal({}, QASYMM8, 1), testing::HasSubstr("input is QASYMM8 with 0 scale(s)"));
    EXPECT_THAT(refusal(-1, QASYMM8, 1), testing::HasSubstr("input has a scale of -1"));
    EXPECT_THAT(refusal(1, QASYMM8_SIGNED, {1, 128}), testing::HasSubstr("weights has an offset of 128"));
    EXPECT_THAT(refusal(1, QSYMM8_PER_CHANNEL, std::vector{1.0F, 2.0F}), testing::HasSubstr("2 scale(s), but needs 3"));
}

TEST(DenseOnCpu, PackedWeightsMayBeFreedAndLayersShareOneWorkspace) {
    const size_t before = memory_usage(Backend::NEON).bytes_in_use;
    {
        const auto map = [] { return make_tensor(Backend::NEON, TensorInfo({8, 20, 20}, 1, F32, DataLayout::NHWC)); };
        const auto input = map(), output = map();
        Tensor weights;
        weights.allocator()->init(TensorInfo({8, 3, 3, 8}, 1, F32, DataLayout::NHWC));
        weights.allocator()->allocate();
        op::DirectConvolutionLayer first, second;
        first.configure(input.get(), &weights, nullptr, output.get(), {1, 1, 1, 1});
        const size_t allocations = memory_usage(Backend::NEON).allocations;
        second.configure(input.get(), &weights, nullptr, output.get(), {1, 1, 1, 1});
        second.run();
        EXPECT_EQ(memory_usage(Backend::NEON).allocations, allocations);

        first.prepare();
        ASSERT_FALSE(weights.is_used());
        weights.allocator()->free();
        first.run();
        EXPECT_THAT([&] { second.run(); }, FailsWith("weights is not allocated"));
    }
    EXPECT_EQ(memory_usage(Backend::NEON).bytes_in_use, before);
}

TEST(Views, AReshapedViewKeepsTheLinearOrder) {
    std::mt19937 random(1);
    const auto offset = [](const TensorInfo& info, size_t position) {
        Coordinates at;
        for (size_t d = 0; d < 4; position /= info.dimension(d++))
            at.set(d, static_cast<int>(position % info.dimension(d)));
        return info.offset_element_in_bytes(at);
    };
    size_t expressed = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        TensorShape from(1, 1), to(1, 1), parent;
        for (const size_t factor : {2, 2, 3, 5})
            for (TensorShape* shape : {&from, &to}) {
                const size_t d = random() % 4;
                shape->set(d, (*shape)[d] * factor);
            }
        for (size_t d = 0; d < 4; ++d) parent.set(d, from[d] + (random() % 4 == 0));
        const TensorInfo view = TensorInfo(parent, 1, F32).view(from, {});
        const std::optional<TensorInfo> result = reshaped(view, to);
        ASSERT_TRUE(result || parent != from) << to_string(from) << " to " << to_string(to);
        for (size_t i = 0; result && i < 60; ++i) ASSERT_EQ(offset(*result, i), offset(view, i));
        expressed += result && parent != from;
    }
    EXPECT_GT(expressed, 100U);
}

} // namespace
} // namespace arm_compute::test
