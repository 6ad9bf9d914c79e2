// Small inputs with answers worked out by hand, so that they check the references' conventions too.
#include "arm_compute/operators/Deconvolution.h"
#include "arm_compute/operators/Windows.h"
#include "arm_compute/runtime/Array.h"
#include "library/tests/support.h"

#include <cmath>
#include <numeric>

namespace arm_compute::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::FloatEq;
using testing::HasSubstr;
using enum DataType;

class WindowLayers : public OnEachBackend {
protected:
    /// Configures the function with an output that it infers, and runs it.
    template <class T = float, class Configure>
    std::vector<T> result_of(Operator& function, const Configure& configure, const TensorInfo& given = {}) const {
        const auto inferred = make_tensor(GetParam(), given, false);
        configure(inferred.get());
        const auto output = make_tensor(GetParam(), *inferred->info());
        configure(output.get());
        function.run();
        return read<T>(*output);
    }
    template <class T = float>
    std::vector<T> pooled(const ITensor& input, const PoolingLayerInfo& info) const {
        op::PoolingLayer layer;
        return result_of<T>(layer, [&](ITensor* output) { layer.configure(&input, output, info); });
    }
    std::vector<float> deconvolved(const ITensor& input, const ITensor& weights, const PadStrideInfo& info,
                                   unsigned right = 0, unsigned top = 0) const {
        op::DeconvolutionLayer layer;
        return result_of(
            layer, [&](ITensor* output) { layer.configure(&input, &weights, nullptr, output, info, right, top); });
    }
    template <class T>
    std::unique_ptr<ITensor> quantized(const TensorShape& shape, DataType type, const QuantizationInfo& quantization,
                                       const std::vector<T>& values) const {
        auto result = tensor(shape, type, values);
        result->info()->set_quantization_info(quantization);
        return result;
    }
};
INSTANTIATE_TEST_SUITE_P(, WindowLayers, testing::ValuesIn(built_backends()),
                         [](const auto& info) { return std::string(to_string(info.param)); });

std::vector<float> counting(size_t count) {
    std::vector<float> values(count);
    std::iota(values.begin(), values.end(), 0.0F);
    return values;
}

TEST_P(WindowLayers, NoWindowLiesWhollyInPaddingAndPaddingNeverWins) {
    const PoolingLayerInfo info(PoolingType::MAX, Size2D(2, 1), {2, 1, 1, 0, DimensionRoundingType::CEIL});
    EXPECT_THAT(pooled(*floats({5}, {-1, -2, -3, -4, -5}), info), ElementsAre(-1, -2, -4));
}

TEST_P(WindowLayers, TheCallerChoosesWhetherPaddingCounts) {
    const auto input = floats({2, 2}, {1, 2, 3, 4});
    EXPECT_THAT(pooled(*input, {PoolingType::AVG, 3, {1, 1, 1, 1}, false}), Each(FloatEq(10.0F / 9)));
    EXPECT_THAT(pooled(*input, {PoolingType::AVG, 3, {1, 1, 1, 1}, true}), Each(FloatEq(2.5F)));
}

TEST_P(WindowLayers, CeilsOverhangNeverCounts) {
    const auto input = floats({3}, {1, 7, 5});
    const PadStrideInfo ceil(2, 1, 0, 0, DimensionRoundingType::CEIL);
    EXPECT_THAT(pooled(*input, {PoolingType::AVG, Size2D(2, 1), ceil}), ElementsAre(FloatEq(4), FloatEq(5)));
    EXPECT_THAT(pooled(*input, {PoolingType::L2, Size2D(2, 1), ceil}), ElementsAre(FloatEq(5), FloatEq(5)));
}

TEST_P(WindowLayers, MaxPoolingKeepsNaN) {
    if (GetParam() == Backend::GC) GTEST_SKIP() << "GLSL ES need not have NaN";
    const auto input = floats({6}, {0, NAN, NAN, 0, NAN, NAN});
    EXPECT_THAT(pooled(*input, {PoolingType::MAX, Size2D(2, 1), {2, 1}}), Each(testing::IsNan()));
}

TEST_P(WindowLayers, QuantisedPaddingIsARealZero) {
    const auto input = quantized<uint8_t>({1}, QASYMM8, {0.5F, 100}, {130});
    EXPECT_THAT(pooled<uint8_t>(*input, {PoolingType::AVG, Size2D(3, 1), {1, 1, 1, 0}}), ElementsAre(110));
}

TEST_P(WindowLayers, TheMeanOfALargePlaneIsNotCutShort) {
    EXPECT_THAT(pooled(*floats({700, 300}, {1, 3}), PoolingLayerInfo(PoolingType::AVG)), ElementsAre(FloatEq(2)));
}

TEST_P(WindowLayers, AHugeStrideNeedsNoMemory) {
    EXPECT_THAT(pooled(*floats({3, 3}, counting(9)), {PoolingType::MAX, 2, {4'000'000'000, 4'000'000'000}}),
                ElementsAre(4));
}

TEST_P(WindowLayers, DepthwiseAlongOneRow) {
    const auto input = floats({256}, counting(256)), weights = floats({5}, {1});
    op::DepthwiseConvolutionLayer layer;
    const auto result =
        result_of(layer, [&](ITensor* output) { layer.configure(input.get(), weights.get(), nullptr, output, {}); });
    std::vector<float> expected = counting(252);
    for (float& value : expected) value = 5 * value + 10;
    EXPECT_EQ(result, expected);
}

TEST_P(WindowLayers, DepthwiseReadsItsWeightsUntilPreparedAndItsBiasesAlways) {
    const auto input = floats({1, 1, 2}, {1, 10}), weights = floats({1, 1, 4}, {1}), biases = floats({4}),
               output = floats({1, 1, 4});
    op::DepthwiseConvolutionLayer layer;
    layer.configure(input.get(), weights.get(), biases.get(), output.get(), {}, 2);
    layer.run();
    write<float>(*weights, {1, 2, 3, 4});
    layer.run();
    EXPECT_THAT(read(*output), ElementsAre(1, 2, 30, 40));
    layer.prepare();
    write<float>(*weights, {0});
    write<float>(*biases, {100});
    layer.run();
    EXPECT_THAT(read(*output), ElementsAre(101, 102, 130, 140));
}

TEST_P(WindowLayers, QuantisedDepthwiseSumsAreExact) {
    // The bias cancels all but 7 of a sum that is just within, and then far past, the integers of F32.
    for (const int taps : {256, 1001}) {
        const auto input = quantized<uint8_t>({taps}, QASYMM8, {1, 0}, {255}),
                   weights = quantized<uint8_t>({taps}, QASYMM8, {1, 0}, {255});
        const auto biases = tensor<int32_t>({1}, S32, {7 - taps * 255 * 255});
        op::DepthwiseConvolutionLayer layer;
        const auto configure = [&](ITensor* output) {
            layer.configure(input.get(), weights.get(), biases.get(), output, {});
        };
        EXPECT_THAT(result_of<uint8_t>(layer, configure), ElementsAre(7)) << taps;
    }
}

TEST_P(WindowLayers, NormalisationKeepsItsCoefficientAtTheEdges) {
    const auto input = floats({1, 1, 3}, {1, 2, 3});
    op::NormalizationLayer layer;
    const NormalizationLayerInfo info(NormType::CROSS_MAP, 3, 3, 1, 2);
    EXPECT_THAT(result_of(layer, [&](ITensor* output) { layer.configure(input.get(), output, info); }),
                testing::Pointwise(testing::FloatNear(1e-6F), {1 / 7.0F, 2 / 16.0F, 3 / 15.0F}));
}

TEST_P(WindowLayers, DeconvolutionScattersWithoutFlipping) {
    const auto input = floats({2}, {1, 10}), weights = floats({3}, {1, 2, 3});
    EXPECT_THAT(deconvolved(*input, *weights, {2, 1}), ElementsAre(1, 2, 13, 20, 30));
    EXPECT_THAT(deconvolved(*input, *weights, {2, 1, 1, 0, 0, 0, DimensionRoundingType::FLOOR}),
                ElementsAre(2, 13, 20, 30));
}

TEST_P(WindowLayers, InnerBordersAddColumnsAtTheRightAndRowsAtTheTop) {
    EXPECT_THAT(deconvolved(*floats({1}, {2}), *floats({1}, {3}), {2, 2}, 1, 1), ElementsAre(0, 0, 6, 0));
}

TEST_P(WindowLayers, UpsamplingFillsWithRealZerosWhateverTheOutputsSize) {
    const auto input = quantized<uint8_t>({2}, QASYMM8, {1, 9}, {1, 2});
    op::DeconvolutionLayerUpsample layer;
    const auto configure = [&](ITensor* output) { layer.configure(input.get(), output, {2, 1, 1, 0}); };
    EXPECT_THAT(result_of<uint8_t>(layer, configure), ElementsAre(9, 1, 9, 2, 9));
    EXPECT_THAT(result_of<uint8_t>(layer, configure, {{4, 2}, 1, QASYMM8}), ElementsAre(9, 1, 9, 2, 9, 9, 9, 9));
    EXPECT_THAT([&] { result_of<uint8_t>(layer, configure, {{3}, 1, QASYMM8}); }, FailsWith("but needs 4"));
}

TEST_P(WindowLayers, LocalWeightsFollowThePositionsRowByRow) {
    const auto input = floats({2, 2}, {1, 10, 100, 1000}), weights = floats({1, 1, 1, 1, 4}, {1, 2, 3, 4}),
               biases = floats({1, 4}, counting(4));
    op::LocallyConnectedLayer layer;
    EXPECT_THAT(
        result_of(layer,
                  [&](ITensor* output) { layer.configure(input.get(), weights.get(), biases.get(), output, {}); }),
        ElementsAre(1, 21, 302, 4003));
}

/// An array on any back end.
class Regions final : public IROIArray {
public:
    Regions(Backend backend, size_t capacity)
        : IROIArray(capacity), storage_(make_tensor(backend, storage_info(capacity, sizeof(ROI)))) {
        clear();
    }
    ITensor* storage() const override { return storage_.get(); }

private:
    std::unique_ptr<ITensor> storage_;
};

TEST_P(WindowLayers, RegionsAsATensorAndAsAnArray) {
    const auto input = floats({6, 2, 1, 2}, counting(24));
    const ROIPoolingLayerInfo info(2, 1, 0.5F);
    // Columns 1 to 3 of row 0; one pixel, which leaves the first bin empty; past the edge; in no image.
    const std::vector<float> expected{1, 3, 0, 20, 11, 0, 0, 0};
    const auto table = tensor<uint16_t>({5, 4}, U16, {0, 1, 0, 7, 2, 1, 4, 2, 4, 2, 0, 8, 0, 20, 9, 2, 0, 0, 8, 4});
    op::ROIPoolingLayer layer;
    EXPECT_THAT(result_of(layer, [&](ITensor* output) { layer.configure(input.get(), table.get(), output, info); }),
                ElementsAreArray(expected));

    Regions array(GetParam(), 7);
    const auto configure = [&](ITensor* output) { layer.configure(input.get(), &array, output, info); };
    EXPECT_THAT([&] { result_of(layer, configure); }, FailsWith("rois is empty"));
    for (const ROI& roi : {ROI{{1, 0, 6, 2}, 0}, ROI{{4, 2, 0, 0}, 1}, ROI{{8, 0, 12, 9}, 0}, ROI{{0, 0, 8, 4}, 2}})
        array.push_back(roi);
    EXPECT_THAT(result_of(layer, configure), ElementsAreArray(expected));
}

TEST(WindowLayerChecks, NameTheCause) {
    const TensorInfo input({8, 8, 4}, 1, F32), empty, weights({3, 3, 4}, 1, F32), filters({3, 3, 5, 2}, 1, F32),
        local({3, 3, 4, 2, 35}, 1, F32), rois({4, 3}, 1, U16), unscaled({8, 8, 4}, 1, QASYMM8);
    const auto expect = [](const Status& status, const char* text) {
        EXPECT_THAT(status.error_description(), HasSubstr(text));
    };
    expect(op::PoolingLayer::validate(&input, &empty, {PoolingType::MAX, 2, DataLayout::NHWC}),
           "pool_info is for NHWC");
    expect(op::PoolingLayer::validate(&input, &empty, {}), "empty window");
    expect(op::PoolingLayer::validate(&unscaled, &empty, {PoolingType::MAX, 2}), "0 scale(s)");
    expect(op::DepthwiseConvolutionLayer::validate(&input, &weights, nullptr, &empty, {}, 0), "depth_multiplier is 0");
    expect(op::DepthwiseConvolutionLayer::validate(&input, &weights, nullptr, &empty, {}, 2),
           "weights have 4 channels");
    expect(op::NormalizationLayer::validate(&input, &empty, {NormType::CROSS_MAP, 5, 1, NAN}), "beta");
    expect(op::DeconvolutionLayer::validate(&input, &filters, nullptr, &empty, {}), "weights have 5 channels");
    expect(op::DeconvolutionLayer::validate(&input, &weights, nullptr, &empty, {65, 64}), "at most 4096");
    expect(op::LocallyConnectedLayer::validate(&input, &local, nullptr, &empty, {}), "35 positions");
    expect(op::ROIPoolingLayer::validate(&input, &rois, &empty, {2, 2, 1}), "rois is");
}

} // namespace
} // namespace arm_compute::test
