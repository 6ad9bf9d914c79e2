#include "validation/framework/checks/network.h"

#include "arm_compute/graph/Executor.h"
#include "reference/network.h"
#include "utils/host_arrays.h"

#include <fmt/format.h>

namespace arm_compute::test {
namespace {

using graph::Graph;
using graph::NodeID;

std::string described(const Graph& graph, const std::vector<NodeID>& fused) {
    std::vector<std::string> parts;
    parts.reserve(fused.size());
    for (const NodeID id : fused)
        parts.push_back(fmt::format("'{}' ({})", graph.node(id).name, graph::kind_of(graph.node(id).operation)));
    return fmt::to_string(fmt::join(parts, ", run together with "));
}

} // namespace

Accuracy check_layers(const Problem& problem, const Trial& trial, const Arrays& outputs,
                      std::map<NodeID, Array> results, const Allowances& allowances) {
    const Graph graph = problem.network->build();
    // The ends are those of the plain run, which thereby has to agree with the one that showed its layers.
    for (size_t i = 0; i < problem.inputs.size(); ++i)
        results.insert_or_assign(graph.inputs().at(i), trial.inputs.at(problem.inputs[i].name));
    for (size_t i = 0; i < problem.outputs.size(); ++i)
        results.insert_or_assign(graph.outputs().at(i), outputs.at(problem.outputs[i].tensor.name));

    Accuracy accuracy;
    for (const auto& [id, got] : results) {
        if (graph.node(id).is<graph::node::Input>()) continue;
        const reference::LayerReference layer(graph, results, id, problem.network->fast_math);
        const Expectations expected = expectations(got.shape(), layer.oracle(), layer.terms(),
                                                   trial.budget / static_cast<double>(results.size()), id);
        try {
            Array unwritten = got; // No poison was there to be left behind.
            for (uint8_t& byte : unwritten.bytes()) byte = ~byte;
            accuracy.worst_share =
                std::max(accuracy.worst_share, compare("its result", got, unwritten, expected, allowances));
            // With fast math, a result lies at one end of its bound or at the other.
            if (!problem.network->fast_math) check_bias("its result", got, expected);
        } catch (const Failure& failure) {
            throw Failure(fmt::format("the first layer that diverges is {}.\n{}", described(graph, layer.fused()),
                                      failure.what()));
        }
        accuracy.checked += expected.values.size();
        accuracy.elements += got.size();
    }
    return accuracy;
}

void check_against_library(const Problem& problem, const Trial& trial, const Arrays& outputs) {
    Graph graph = problem.network->build();
    // No bound can be derived for a whole network. These tell another function from other roundings, and no more.
    const bool coarse = problem.network->fast_math || std::ranges::any_of(graph.nodes(), [](const graph::Node& node) {
                            return node.output.data_type != DataType::F32;
                        });
    const double allowed = coarse ? 0.2 : 1e-3;
    graph::Executor executor(std::move(graph), graph::Target::NEON);
    for (size_t i = 0; i < problem.inputs.size(); ++i)
        write_tensor(executor.input(i), trial.inputs.at(problem.inputs[i].name));
    executor.run();
    for (size_t i = 0; i < problem.outputs.size(); ++i) {
        const std::string& name = problem.outputs[i].tensor.name;
        const Array ours = read_tensor(executor.output(i));
        double difference = 0, size = 0;
        for (size_t e = 0; e < ours.size(); ++e) {
            difference += std::pow(outputs.at(name)[e] - ours[e], 2);
            size += std::pow(ours[e], 2);
        }
        if (!(difference <= allowed * allowed * size))
            throw Failure(fmt::format("{} differs from NEON's by {:.3g} of its root mean square; allowed {}", name,
                                      std::sqrt(difference / size), allowed));
    }
}

} // namespace arm_compute::test
