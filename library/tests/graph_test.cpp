#include "arm_compute/runtime/Observer.h"
#include "library/tests/graph_support.h"

#include <filesystem>
#include <sstream>

namespace arm_compute::test {
namespace {

using namespace graph::frontend;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

class Calls : public graph::ITensorAccessor {
public:
    explicit Calls(std::function<bool(ITensor&)> body) : body_(std::move(body)) {}
    bool access_tensor(ITensor& tensor) override { return body_(tensor); }

private:
    std::function<bool(ITensor&)> body_;
};

graph::ITensorAccessorUPtr calls(std::function<bool(ITensor&)> body) {
    return std::make_unique<Calls>(std::move(body));
}

/// Fewer values than elements repeat.
graph::ITensorAccessorUPtr fill(const std::vector<float>& values) {
    return calls([values](ITensor& tensor) {
        for (size_t i = 0; i < tensor.info()->tensor_shape().total_size(); ++i)
            reinterpret_cast<float*>(tensor.buffer())[i] = values[i % values.size()];
        return true;
    });
}

graph::ITensorAccessorUPtr keep(std::vector<float>& values) {
    return calls([&values](ITensor& tensor) {
        values = numbers_in(tensor);
        return false;
    });
}

ConvolutionLayer pointwise(unsigned filters, float weight) {
    return {1, 1, filters, fill({weight}), nullptr, PadStrideInfo()};
}

/// From ones: relu((2 * 4 - 2) / 2 * 3 + 1 + 1) = 11, averaged, and summed over four channels.
void add_residual_network(Stream& stream, std::vector<float>& result) {
    stream << InputLayer({TensorShape(6, 6, 4), DataType::F32}, fill({1}));
    SubStream left(stream), right(stream);
    left << pointwise(4, 2).set_name("conv")
         << BatchNormalizationLayer(fill({2}), fill({4}), fill({3}), fill({1}), 0).set_name("norm");
    stream << EltwiseLayer(std::move(left), std::move(right), EltwiseOperation::Add).set_name("sum")
           << ActivationLayer(Function::RELU).set_name("relu")
           << PoolingLayer(PoolingLayerInfo(PoolingType::AVG)).set_name("pool") << FlattenLayer()
           << FullyConnectedLayer(2, fill({1}), fill({0, 100})).set_name("dense") << OutputLayer(keep(result));
}

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(Graphs);

TEST_P(Graphs, AResidualBlockBecomesOneLayer) {
    Stream stream(0, "residual");
    std::vector<float> result;
    std::vector<std::string> log;
    add_residual_network(stream, result);
    stream.finalize(graph::target_of(GetParam()), {.log = [&](const std::string& line) { log.push_back(line); }});
    stream.run();
    EXPECT_THAT(result, ElementsAre(testing::FloatNear(44, 1e-4F), testing::FloatNear(144, 1e-4F)));
    EXPECT_THAT(working_kinds(stream.executor().graph()),
                ElementsAre("Permute", "Convolution", "Pooling", "FullyConnected"));
    EXPECT_THAT(log, Contains("fold-batch-normalization: norm is folded into conv"));
    EXPECT_THAT(log, Contains(HasSubstr("configure: conv is a Convolution by ")));
    EXPECT_THAT(read(stream.executor().input()), Each(1));
}

TEST_P(Graphs, BranchesAreComputedInsideTheirConcatenation) {
    Stream stream(0, "branches");
    std::vector<float> result;
    stream << graph::target_of(GetParam()) << InputLayer({TensorShape(2, 1, 1), DataType::F32}, fill({1, 2}));
    SubStream a(stream), b(stream);
    a << pointwise(1, 3);
    b << pointwise(2, 5);
    stream << ConcatLayer(std::move(a), std::move(b)) << OutputLayer(keep(result));
    stream.finalize(Target::UNSPECIFIED, {});
    stream.run();
    EXPECT_THAT(result, ElementsAre(3, 6, 5, 10, 5, 10));
    EXPECT_EQ(stream.executor().output().backend(), GetParam());
    EXPECT_EQ(stream.executor().memory_plan().blocks.size(), 1U);
}

TEST_P(Graphs, LiveTensorsMayExceedTheLargestBuffer) {
    if (GetParam() != Backend::GC) GTEST_SKIP() << "only GLES has a limit this low";
    Graph graph;
    const NodeID rows = graph.add_input({}, {TensorShape(1, 4096), DataType::F32});
    const NodeID columns = graph.add_input({}, {TensorShape(4100), DataType::F32});
    // Each is a little more than half of the 128 MiB that GLES guarantees.
    const NodeID sums = graph.add({}, node::Eltwise{EltwiseOperation::Add}, {rows, columns});
    const NodeID products = graph.add({}, node::Eltwise{EltwiseOperation::Mul}, {rows, columns});
    const NodeID differences = graph.add({}, node::Eltwise{EltwiseOperation::Sub}, {products, sums});
    graph.add_output({}, graph.add({}, node::Reduction{ReductionOperation::MAX, 0}, {differences}));
    Executor executor(graph, graph::target_of(GetParam()));
    write<float>(executor.input(0), {3});
    write<float>(executor.input(1), {5});
    executor.run();
    EXPECT_THAT(read(executor.output()), Each(7));
}

TEST_P(Graphs, TheTunerWritesItsFileOnAGpuAndDetaches) {
    Graph graph;
    graph.add_output({},
                     graph.add({}, node::Activation{Function::RELU}, {graph.add_input({}, {1 << 16, DataType::F32})}));
    const std::string file = testing::TempDir() + "graph_tuner_" + std::to_string(getpid());
    const Executor executor(graph, graph::target_of(GetParam()),
                            {.use_tuner = true, .tuner_mode = CLTunerMode::RAPID, .tuner_file = file});
    EXPECT_EQ(std::filesystem::remove(file), GetParam() != Backend::NEON);
    EXPECT_EQ(attached_tuner(GetParam()), nullptr);
}

TEST(Graph, FlatteningKeepsTheOrderThatTheWeightsWereTrainedIn) {
    Stream stream(0, "order");
    std::vector<float> result;
    stream << InputLayer({TensorShape(2, 1, 2), DataType::F32}, fill({1, 2, 3, 4}))
           << DepthwiseConvolutionLayer(1, 1, fill({1}), nullptr, {}) << FlattenLayer()
           << FullyConnectedLayer(1, fill({1, 10, 100, 1000}), nullptr) << OutputLayer(keep(result));
    stream.finalize(Target::NEON, {});
    stream.run();
    EXPECT_THAT(result, ElementsAre(4321));
}

TEST(Graph, RunLoopsUntilAnAccessorSaysNoAndLoadsConstantsOnce) {
    Stream stream(0, "loop");
    int inputs = 0, outputs = 0, loads = 0;
    stream << InputLayer({TensorShape(3), DataType::F32}, calls([&](ITensor&) { return ++inputs <= 3; }))
           << FullyConnectedLayer(2, calls([&](ITensor&) { return ++loads < 0; }), nullptr)
           << OutputLayer(calls([&](ITensor&) { return ++outputs > 0; }));
    const Executor other(stream.graph(), Target::NEON);
    stream.finalize(Target::NEON, {});
    stream.run();
    EXPECT_THAT((std::array{inputs, outputs, loads}), ElementsAre(4, 3, 1));
}

TEST(Graph, WeightsAreFreedLayerByLayer) {
    Graph graph;
    NodeID x = graph.add_input({}, {TensorShape(4, 4, 64), DataType::F32});
    std::vector<std::weak_ptr<const void>> loaded;
    for (int layer = 0; layer < 4; ++layer) {
        const NodeID weights = graph.add_lazy_constant({}, {TensorShape(1, 1, 64, 64), DataType::F32}, [&] {
            for (const auto& earlier : loaded) EXPECT_TRUE(earlier.expired());
            const std::shared_ptr<const void> elements = std::make_shared<std::array<float, 4096>>();
            loaded.push_back(elements);
            return elements;
        });
        x = graph.add({}, node::Convolution{}, {x, weights});
    }
    graph.add_output({}, x);
    Executor executor(std::move(graph), Target::NEON);
    executor.run();
    ASSERT_EQ(loaded.size(), 4U);
    EXPECT_TRUE(loaded.back().expired());
}

TEST(Graph, KernelsCarryTheirLayersName) {
    struct Names : IObserver {
        void on_cpu_kernel(const CpuKernelRecord& record) override { seen.emplace(record.layer); }
        std::set<std::string> seen;
    } names;
    Stream stream(0, "labels");
    std::vector<float> result;
    add_residual_network(stream, result);
    stream.finalize(Target::NEON, {});
    set_observer(&names);
    stream.run();
    set_observer(nullptr);
    EXPECT_THAT(names.seen, testing::IsSupersetOf({"conv", "pool", "dense"}));
}

TEST(Graph, ConvertsToF16) {
    Stream stream(0, "halves");
    std::vector<float> unused;
    add_residual_network(stream, unused);
    Executor executor(to_f16(stream.graph()), Target::NEON);
    std::fill_n(reinterpret_cast<uint16_t*>(executor.input().buffer()), 6 * 6 * 4, 0x3C00); // 1
    executor.run();
    const auto* const bits = reinterpret_cast<const uint16_t*>(executor.output().buffer());
    EXPECT_THAT((std::array{bits[0], bits[1]}), ElementsAre(0x5180, 0x5880)); // 44 and 144
}

TEST(Graph, NamesStayTextInDot) {
    Graph graph("a\"b");
    graph.add_output("out", graph.add_input("x\\\"];\n&lt;", {TensorShape(3, 2), DataType::F32}));
    std::ostringstream dot;
    graph::DotGraphPrinter::print(graph, dot);
    EXPECT_EQ(dot.str(), R"(digraph "a\"b" {
  n0 [label="x\\\"]; &amp;lt;\nInput", shape=box];
  n1 [label="out\nOutput", shape=box];
  n0 -> n1 [label="3x2 F32 NCHW"];
}
)");
}

TEST(Graph, MisuseNamesTheNodeAndLeavesTheGraphAsItWas) {
    Graph graph("bad");
    const NodeID x = graph.add_input("x", {TensorShape(4, 4, 3), DataType::F32});
    const NodeID weights = add_values(graph, {TensorShape(1, 1, 2, 1), DataType::F32}, std::vector<float>(2));
    const auto adding = [&](const graph::Operation& operation, const std::vector<NodeID>& inputs) {
        return [=, &graph] { graph.add("layer", operation, inputs); };
    };
    EXPECT_THAT(adding(node::Convolution{}, {x}), FailsWith("layer: input 1 is missing"));
    EXPECT_THAT(adding(node::Convolution{}, {x, weights}), FailsWith("weights have 2 channels"));
    EXPECT_THAT(adding(node::Softmax{}, {x, x}), FailsWith("takes at most 1"));
    EXPECT_THAT(adding(node::Softmax{}, {9}), FailsWith("no node 9"));
    EXPECT_THAT(adding(node::Pooling{{PoolingType::MAX, 5U}}, {x}), FailsWith("windows span 5"));
    EXPECT_THAT(adding(node::Reshape{47}, {x}), FailsWith("layer: ReshapeLayer"));
    EXPECT_THAT(adding(node::Permute{{0, 0}}, {x}), FailsWith("each of its dimensions once"));
    EXPECT_THAT(adding(node::Concatenate{6}, {x}), FailsWith("the axis is 6"));
    EXPECT_THAT(adding(node::Quantize{}, {weights}), FailsWith("0 scales"));
    EXPECT_THAT([&] { graph.add_constant("w", {1, DataType::F32}, nullptr); }, FailsWith("w: the source"));
    EXPECT_THAT([&] { graph.add_input("y", {}); }, FailsWith("needs elements"));
    EXPECT_EQ(graph.nodes().size(), 2U);
    EXPECT_THAT([&] { Executor(graph, Target::NEON); }, FailsWith("bad has no output"));

    Stream stream(0, "empty");
    EXPECT_THAT([&] { stream << SoftmaxLayer(); }, FailsWith("input 0 is missing"));
    EXPECT_THAT([&] { stream.run(); }, FailsWith("finalize() has not been called"));
}

} // namespace
} // namespace arm_compute::test
