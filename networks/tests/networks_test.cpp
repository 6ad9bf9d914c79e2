#include "arm_compute/graph/Executor.h"
#include "networks/networks.h"
#include "utils/GraphUtils.h"

#include <gmock/gmock.h>

#include <cmath>

namespace arm_compute::networks {
namespace {

using namespace graph;

/// Those of the usual implementations; batch normalisation counts with its gamma and beta.
TEST(Networks, HaveTheKnownNumbersOfParameters) {
    const std::map<std::string_view, size_t> known{
        {"LeNet5", 431'080},       {"AlexNet", 60'965'224},  {"VGG16", 138'357'544},     {"GoogLeNet", 6'998'552},
        {"SqueezeNet", 1'235'496}, {"ResNet50", 25'557'032}, {"MobileNetV1", 4'231'976}, {"MobileNetV2", 3'504'872}};
    for (const Definition& network : definitions()) {
        const Graph graph = network.build({});
        size_t parameters = 0;
        for (const Node& node : graph.nodes())
            for (size_t i = node.is<node::BatchNormalization>() ? 3 : 0; i < node.inputs.size(); ++i)
                if (node.input(i) != EmptyNodeID && graph.node(node.input(i)).is<node::Constant>())
                    parameters += graph.descriptor(node.input(i)).shape.total_size();
        EXPECT_EQ(parameters, known.at(network.name)) << network.name;
    }
}

TEST(Networks, SeededActivationsNeitherVanishNorGrow) {
    for (const Definition& network : definitions()) {
        const Graph graph = network.build({.size = 67, .thinning = 8});
        Executor executor(graph, Target::NEON);
        graph_utils::RandomAccessor(-2, 2).access_tensor(executor.input());
        executor.run([&](NodeID id, const ITensor& result) {
            if (graph.node(id).is<node::Softmax>() || graph.node(id).is<node::Output>()) return;
            const reference::Array values = test::read_tensor(result);
            double squares = 0;
            for (size_t i = 0; i < values.size(); ++i) squares += values[i] * values[i];
            EXPECT_THAT(std::sqrt(squares / static_cast<double>(values.size())),
                        testing::AllOf(testing::Gt(0.01), testing::Lt(30)))
                << network.name << ' ' << graph.node(id).name;
        });
    }
}

} // namespace
} // namespace arm_compute::networks
