#include "library/tests/graph_support.h"

namespace arm_compute::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

/// Builds graphs as ONNX writes quantised ones: float nodes between pairs of Quantize and Dequantize.
class QuantisedPairs : public testing::TestWithParam<DataType> {
protected:
    QuantizationInfo steps(float scale, int offset) const {
        return {scale, GetParam() == DataType::QASYMM8 ? offset + 128 : offset};
    }
    NodeID quantize(NodeID x, const QuantizationInfo& quantization) {
        return graph_.add({}, node::Quantize{GetParam()}, {x}, quantization);
    }
    NodeID input(float scale = 1.0F / 100) {
        const NodeID reals = graph_.add_input({}, {TensorShape(6, 5, 4), DataType::F32});
        return graph_.add({}, node::Dequantize{}, {quantize(reals, steps(scale, 3))});
    }
    /// Float weights that the graph itself quantises, as after quantisation-aware training.
    NodeID weights(const TensorShape& shape, size_t axis) {
        const NodeID reals =
            add_values(graph_, {shape, DataType::F32}, uniform(random_, shape.total_size(), -0.4F, 0.4F));
        const NodeID stored = graph_.add({}, node::Quantize{DataType::QSYMM8_PER_CHANNEL, axis}, {reals},
                                         uniform(random_, shape[axis], 0.003F, 0.006F));
        return graph_.add({}, node::Dequantize{axis}, {stored});
    }
    NodeID integer_biases() {
        const NodeID stored = add_values<int32_t>(graph_, {4, DataType::S32, 0.001F}, {-300, 20, 0, 410});
        return graph_.add({}, node::Dequantize{}, {stored});
    }
    NodeID relu(NodeID x) { return graph_.add({}, node::Activation{Function::RELU}, {x}); }

    /// Ends the graph, checks that the passes move no result by more than a step, and returns what is left to run.
    std::vector<std::string_view> finish(NodeID x, const QuantizationInfo& quantization) {
        const NodeID output = graph_.add_output({}, quantize(x, quantization));
        Executor plain(graph_, graph::Target::NEON, without_passes()), fused(graph_, graph::Target::NEON);
        const std::vector<float> expected = observe(plain, graph_).at(output);
        EXPECT_GT(std::ranges::max(expected) - std::ranges::min(expected), 10);
        EXPECT_LE(largest_difference(observe(fused, graph_).at(output), expected), 1);
        std::vector<std::string_view> kinds = working_kinds(fused.graph());
        std::erase(kinds, "Permute");
        return kinds;
    }

    Graph graph_;
    std::mt19937 random_{3};
};

INSTANTIATE_TEST_SUITE_P(, QuantisedPairs, testing::Values(DataType::QASYMM8, DataType::QASYMM8_SIGNED),
                         [](const auto& info) { return std::string(to_string(info.param)); });

TEST_P(QuantisedPairs, ConvolutionWithIntegerBiasesAndActivation) {
    const NodeID x = graph_.add({}, node::Convolution{}, {input(), weights({3, 3, 4, 4}, 3), integer_biases()});
    EXPECT_THAT(finish(relu(x), steps(0.02F, -20)), ElementsAre("Quantize", "Convolution"));
}

TEST_P(QuantisedPairs, DepthwiseConvolutionWithFloatBiases) {
    const NodeID biases = add_values<float>(graph_, {4, DataType::F32}, {0.5F, -0.25F, 0, 0.1F});
    const NodeID x = graph_.add({}, node::DepthwiseConvolution{}, {input(), weights({3, 3, 4}, 2), biases});
    EXPECT_THAT(finish(x, steps(0.01F, 0)), ElementsAre("Quantize", "DepthwiseConvolution"));
}

TEST_P(QuantisedPairs, FullyConnected) {
    const NodeID x = graph_.add({}, node::FullyConnected{}, {input(), weights({120, 4}, 1), integer_biases()});
    EXPECT_THAT(finish(x, steps(0.03F, 5)), ElementsAre("Quantize", "FullyConnected"));
}

TEST_P(QuantisedPairs, AdditionWithActivation) {
    const NodeID x = graph_.add({}, node::Eltwise{}, {input(), input(0.02F)});
    EXPECT_THAT(finish(relu(x), steps(0.015F, -50)), ElementsAre("Quantize", "Quantize", "Eltwise"));
}

TEST_P(QuantisedPairs, PoolingThenActivation) {
    const NodeID x = graph_.add({}, node::Pooling{{PoolingType::AVG, 2U}}, {input()});
    EXPECT_THAT(finish(relu(x), steps(0.007F, 0)), ElementsAre("Quantize", "Pooling", "Activation"));
}

TEST_P(QuantisedPairs, ConcatenationOfTwoScales) {
    const NodeID x = graph_.add({}, node::Concatenate{2}, {input(), input(0.02F)});
    EXPECT_THAT(finish(x, steps(0.02F, 3)), ElementsAre("Quantize", "Quantize", "Concatenate"));
}

TEST_P(QuantisedPairs, APairWithOneScaleVanishes) {
    EXPECT_THAT(finish(graph_.add({}, node::Flatten{}, {input()}), steps(0.01F, 3)), ElementsAre("Quantize"));
}

TEST_P(QuantisedPairs, ScalesAlongAnotherAxisStayInFloat) {
    const NodeID x = graph_.add({}, node::Convolution{}, {input(), weights({3, 3, 4, 4}, 2)});
    EXPECT_THAT(finish(x, steps(0.02F, 0)), Contains("Dequantize"));
}

TEST_P(QuantisedPairs, ALayerWithoutAQuantisedFormStaysInFloat) {
    const NodeID x = graph_.add({}, node::Normalization{NormType::CROSS_MAP}, {input()});
    EXPECT_THAT(finish(x, steps(0.02F, 0)), Contains("Dequantize"));
}

} // namespace
} // namespace arm_compute::test
