// Softmax and reductions on inputs whose answers follow from the definitions.
#include "arm_compute/operators/Reduction.h"
#include "library/tests/support.h"

#include <cmath>

namespace arm_compute::test {
namespace {

using enum ReductionOperation;
using testing::Each;
using testing::ElementsAre;
using testing::FloatEq;
using testing::FloatNear;

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(Reductions);

TEST_P(Reductions, SoftmaxOfExtremeValues) {
    const auto softmax = [&](const std::vector<float>& values) {
        const auto data = floats(values.size(), values);
        op::SoftmaxLayer layer;
        layer.configure(data.get(), data.get());
        layer.run();
        return read(*data);
    };
    const std::vector<float> steep = softmax({8, 18, 28, 38, 48});
    EXPECT_THAT(steep[3], FloatNear(4.5398e-5F, 1e-9F));
    EXPECT_THAT(steep[4], FloatNear(0.9999546F, 3e-7F));
    EXPECT_THAT(softmax({0, -INFINITY, 0}), ElementsAre(FloatEq(0.5F), 0, FloatEq(0.5F)));
    std::vector<float> masked(70001, -INFINITY); // Whole stretches of it have no finite value.
    masked.back() = -5;
    EXPECT_THAT(softmax(masked).back(), FloatEq(1));
    if (GetParam() == Backend::GC) return;
    EXPECT_THAT(softmax({1, NAN, 2}), Each(testing::IsNan()));
    EXPECT_THAT(softmax({-INFINITY, -INFINITY, -INFINITY}), Each(testing::IsNan()));
}

TEST_P(Reductions, QuantizedSoftmaxGivesStepsOf1In256) {
    for (const auto& [type, offset] : {std::pair(DataType::QASYMM8, 0), {DataType::QASYMM8_SIGNED, -128}}) {
        const auto input = make_tensor(GetParam(), {TensorShape(5), 1, type, QuantizationInfo(0.1F, 7)}),
                   output = make_tensor(GetParam(), {}, false);
        op::SoftmaxLayer().configure(input.get(), output.get());
        EXPECT_EQ(output->info()->quantization_info(), QuantizationInfo(1.0F / 256, offset));
    }
}

TEST_P(Reductions, LongSumsLoseNoElement) {
    for (const unsigned axis : {0, 1}) {
        const TensorShape shape = axis == 0 ? TensorShape(70000, 3) : TensorShape(3, 70000);
        const auto input = floats(shape, {1}), output = floats(3);
        op::ReductionOperation sum;
        sum.configure(input.get(), output.get(), axis, SUM, false);
        sum.run();
        EXPECT_THAT(read(*output), Each(70000));
    }
}

TEST_P(Reductions, TheFirstExtremeWinsAndNaNLoses) {
    const auto input = floats({5, 2}, {NAN, 7, -3, 7, -3, NAN, NAN, NAN, NAN, NAN}),
               output = tensor<int32_t>({1, 2}, DataType::S32, {9});
    for (const auto& [operation, index] : {std::pair(ARG_IDX_MAX, 1), {ARG_IDX_MIN, 2}}) {
        op::ReductionOperation search;
        search.configure(input.get(), output.get(), 0, operation);
        search.run();
        EXPECT_THAT(read<int32_t>(*output), ElementsAre(index, 0));
    }
}

TEST_P(Reductions, EpsilonIsAFloorAndTheLastAxisIsTheThird) {
    const auto data = floats({3, 1, 2}, {3, 0.3F, 0, 4, 0.4F, 0});
    op::L2NormalizeLayer layer;
    layer.configure(data.get(), data.get(), -1, 4);
    layer.run();
    EXPECT_THAT(read(*data), ElementsAre(FloatEq(0.6F), FloatEq(0.15F), 0, FloatEq(0.8F), FloatEq(0.2F), 0));
}

TEST(ReductionChecks, NameTheCause) {
    const TensorInfo input(TensorShape(4, 3), 1, DataType::F32), huge(TensorShape(size_t{1} << 31), 1, DataType::F32),
        empty;
    const auto expect = [](const Status& status, const char* cause) {
        EXPECT_THAT(status.error_description(), testing::HasSubstr(cause));
    };
    expect(op::SoftmaxLayer::validate(&input, &empty, NAN), "beta is nan");
    expect(op::L2NormalizeLayer::validate(&input, &empty, -4), "axis is -4");
    expect(op::ReductionOperation::validate(&huge, &empty, 0, ARG_IDX_MAX), "an index is under 2^31");
    EXPECT_TRUE(op::ReductionOperation::validate(&huge, &empty, 0, MAX));
}

} // namespace
} // namespace arm_compute::test
