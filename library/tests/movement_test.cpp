// What the fixtures of movement, detection and the LSTM do not reach. Expected values are worked out by hand.
#include "arm_compute/operators/Detection.h"
#include "arm_compute/operators/Movement.h"
#include "arm_compute/operators/Recurrent.h"
#include "library/tests/support.h"

#include <cmath>

namespace arm_compute::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(Movement);

TEST_P(Movement, PixelsOfSeveralChannelsMoveWholeAndKeepTheirFormat) {
    const auto image = make_tensor(GetParam(), TensorInfo(2, 2, Format::RGB888));
    write<uint8_t>(*image, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
    const auto inferred = make_tensor(GetParam(), TensorInfo(), false);
    op::Transpose transpose;
    transpose.configure(image.get(), inferred.get());
    EXPECT_EQ(inferred->info()->format(), Format::RGB888);
    const auto result = make_tensor(GetParam(), *inferred->info());
    transpose.configure(image.get(), result.get());
    transpose.run();
    EXPECT_THAT(read<uint8_t>(*result), ElementsAre(1, 2, 3, 7, 8, 9, 4, 5, 6, 10, 11, 12));
}

TEST_P(Movement, ElementsOfEightBytesMove) {
    const auto input = tensor<int64_t>({3, 2}, DataType::S64, {1, -2, 3, INT64_MAX, INT64_MIN, 6});
    const auto output = tensor<int64_t>({2, 3}, DataType::S64, {0});
    op::Transpose transpose;
    transpose.configure(input.get(), output.get());
    transpose.run();
    EXPECT_THAT(read<int64_t>(*output), ElementsAre(1, INT64_MAX, -2, INT64_MIN, 3, 6));
}

TEST_P(Movement, WeightsTrainedChannelFirstAreConvertedForChannelLast) {
    // For the channels [1, 2] and [3, 4], which NHWC stores as 1, 3, 2, 4, these then still give 4321.
    const auto weights = floats({1, 4}, {1, 10, 100, 1000}), converted = floats({1, 4});
    op::ConvertFullyConnectedWeights convert;
    convert.configure(weights.get(), converted.get(), {2, 2, 1}, DataLayout::NCHW);
    convert.run();
    EXPECT_THAT(read(*converted), ElementsAre(1, 100, 10, 1000));
}

TEST_P(Movement, Im2ColTakesBatchesInDimension2) {
    const auto images = floats({3, 1, 1, 2}, {1, 2, 3, 4, 5, 6}), columns = floats({3, 2, 2});
    op::Im2Col im2col;
    im2col.configure(images.get(), columns.get(), {2, 1}, {}, true);
    im2col.run();
    EXPECT_THAT(read(*columns), ElementsAre(1, 2, 1, 2, 3, 1, 4, 5, 1, 5, 6, 1));
}

TEST_P(Movement, AnOutputCannotBeItsInput) {
    const auto square = floats({4, 4});
    op::Transpose transpose;
    transpose.configure(square.get(), square.get());
    EXPECT_THAT([&] { transpose.run(); }, FailsWith("output cannot share its memory with input"));
}

TEST(MovementChecks, RefusalsNameTheirCause) {
    const TensorInfo bytes({4, 4}, 1, DataType::QASYMM8, QuantizationInfo(0.5F, 3)),
        rescaled({4, 4}, 1, DataType::QASYMM8, QuantizationInfo(0.25F, 3)), q3({4, 4}, 1, DataType::QS8, 3),
        q4({4, 4}, 1, DataType::QS8, 4), rgb(4, 4, Format::RGB888), empty;
    EXPECT_THAT(op::Copy::validate(&bytes, &rescaled).error_description(), HasSubstr("scale and offset of input"));
    EXPECT_THAT(op::ReshapeLayer::validate(&bytes, &empty).error_description(), HasSubstr("needs a shape of 16"));
    EXPECT_THAT(op::ConcatenateLayer::validate({}, &empty, 0).error_description(), HasSubstr("inputs is empty"));
    EXPECT_THAT(op::ConcatenateLayer::validate({&q3, &q4}, &empty, 0).error_description(),
                HasSubstr("inputs[1] must have the scale"));
    EXPECT_THAT(op::GEMMTranspose1xW::validate(&rgb, &empty).error_description(), HasSubstr("elements of 3 bytes"));
    EXPECT_THAT(op::TensorShift::validate(nullptr).error_description(), HasSubstr("input is null"));
}

TEST(MovementChecks, CountsPastTwoToThe31DoNotWrap) {
    const TensorInfo huge({4864, 4864, 120}, 1, DataType::U8),
        flat(TensorShape(size_t{2'839'019'520}), 1, DataType::U8);
    EXPECT_TRUE(op::FlattenLayer::validate(&huge, &flat));
}

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(Detection);

TEST_P(Detection, DeltasAreDividedByTheWeightsAndSizesIncludeBothEnds) {
    // The box is 10 by 20 around (15, 30). It moves by a tenth of its width, and its height doubles.
    const auto boxes = floats(4, {10, 20, 19, 39}), deltas = floats(4, {1, 0, 0, 5 * std::log(2.0F)}),
               result = floats(4);
    op::BoundingBoxTransform transform;
    transform.configure(boxes.get(), result.get(), deltas.get(), {100, 45, 1, false, {10, 10, 5, 5}, true});
    transform.run();
    EXPECT_THAT(read(*result), Pointwise(FloatNear(1e-4F), std::vector<float>{11, 10, 20, 44}));
}

TEST_P(Detection, EachImageUsesItsOwnRows) {
    // All four boxes are the same, so each image keeps only its best.
    const auto scores = floats({1, 4}, {0.5, 0.9, 0.6, 0.7}), boxes = floats({4, 4}, {0, 0, 9, 9});
    const auto splits = floats(3), best = floats(3), kept = floats({4, 3}), classes = floats(3), counts = floats(3),
               rows = floats(3);
    op::BoxWithNonMaximaSuppressionLimit suppress;
    suppress.configure(scores.get(), boxes.get(), splits.get(), best.get(), kept.get(), classes.get(), counts.get(),
                       rows.get());
    write<float>(*splits, {2, -5, 1e30F}); // Counts are clamped to the rows that are left.
    suppress.run();
    EXPECT_THAT(read(*best), ElementsAre(0.9F, 0.7F, 0));
    EXPECT_THAT(read(*rows), ElementsAre(1, 3, 0));
    EXPECT_THAT(read(*counts), ElementsAre(1, 0, 1));
}

TEST_P(Detection, LongListsAreNotCutShort) {
    // Enough picks for several launches on a GPU. The boxes come in equal pairs, of which the second is better.
    constexpr size_t count = 2600;
    std::vector<float> values, corners, expected;
    for (size_t i = 0; i < count; ++i) {
        const auto x = static_cast<float>(i - i % 2);
        values.push_back(static_cast<float>(i + 1));
        corners.insert(corners.end(), {x, 0, x, 0});
        if (i % 2 == 0) expected.push_back(static_cast<float>(count - i));
    }
    const auto scores = floats({1, count}, values), boxes = floats({4, count}, corners);
    const auto best = floats(count / 2), kept = floats({4, count / 2}), classes = floats(count / 2);
    op::BoxWithNonMaximaSuppressionLimit suppress;
    suppress.configure(scores.get(), boxes.get(), nullptr, best.get(), kept.get(), classes.get(), nullptr, nullptr,
                       nullptr, {0, 0.5F, 0});
    suppress.run();
    EXPECT_EQ(read(*best), expected);
}

TEST(DetectionChecks, InputPastTheLimitsIsRefused) {
    const TensorInfo scores({1, (1 << 20) + 1}, 1, DataType::F32), boxes({4, (1 << 20) + 1}, 1, DataType::F32), empty;
    EXPECT_THAT(op::BoxWithNonMaximaSuppressionLimit::validate(&scores, &boxes, nullptr, &empty, &empty, &empty)
                    .error_description(),
                HasSubstr("1048577 rows, but the limit is 1048576"));
}

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(Lstm);

TEST_P(Lstm, ClipsClampBothWaysAndStatesUpdateInPlace) {
    // With no weights every gate is 1/2. The candidate is its bias, so c' = (c + bias) / 2 and h' = c' / 2.
    const auto x = floats(1), w = floats({1, 3}), r = floats({3, 3}), no_bias = floats(3), bias = floats(3, {-8, 1, 8});
    const auto identity = floats({3, 3}, {1, 0, 0, 0}), h = floats(3), c = floats(3), scratch = floats(9);
    op::LSTMLayer lstm;
    lstm.configure(x.get(), w.get(), w.get(), w.get(), r.get(), r.get(), r.get(), no_bias.get(), bias.get(),
                   no_bias.get(), h.get(), c.get(), scratch.get(), h.get(), c.get(), h.get(),
                   LSTMParams<ITensor>().set_projection_params(identity.get(), nullptr), {}, 3, 1);
    lstm.run();
    lstm.run();
    EXPECT_THAT(read(*c), Pointwise(FloatNear(1e-6F), std::vector<float>{-3, 0.75, 3}));
    EXPECT_THAT(read(*h), Pointwise(FloatNear(1e-6F), std::vector<float>{-1, 0.375, 1}));
}

} // namespace
} // namespace arm_compute::test
