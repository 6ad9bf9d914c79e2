#pragma once

#include "arm_compute/graph.h"
#include "library/tests/support.h"

#include <map>
#include <random>

namespace arm_compute::test {

using graph::EltwiseOperation;
using graph::EmptyNodeID;
using graph::Executor;
using graph::Graph;
using graph::GraphConfig;
using graph::NodeID;
using graph::Pass;
using graph::TensorDescriptor;
namespace node = graph::node;
using Function = ActivationLayerInfo::ActivationFunction;

template <class T>
NodeID add_values(Graph& graph, const TensorDescriptor& descriptor, std::vector<T> values) {
    const auto kept = std::make_shared<std::vector<T>>(std::move(values));
    return graph.add_constant({}, descriptor, {kept, kept->data()});
}

inline std::vector<float> uniform(std::mt19937& random, size_t count, float low, float high) {
    std::vector<float> values(count);
    for (float& value : values) value = low + (high - low) * static_cast<float>(random() % 4096) / 4096;
    return values;
}

/// An F32 tensor's values, or an 8-bit one's integers.
inline std::vector<float> numbers_in(const ITensor& dense) {
    const size_t count = dense.info()->tensor_shape().total_size();
    const auto from = [&]<class T>(const T* elements) { return std::vector<float>(elements, elements + count); };
    const DataType type = stored_type(dense.info()->data_type());
    if (type == DataType::F32) return from(reinterpret_cast<const float*>(dense.buffer()));
    return type == DataType::U8 ? from(dense.buffer()) : from(reinterpret_cast<const int8_t*>(dense.buffer()));
}

/// What an observer is shown when the F32 inputs are seeded noise.
inline std::map<NodeID, std::vector<float>> observe(Executor& executor, const Graph& built) {
    std::mt19937 random(7);
    for (size_t i = 0; i < executor.num_inputs(); ++i) {
        ITensor& input = executor.input(i);
        const Mapped mapped(input);
        std::ranges::copy(uniform(random, input.info()->tensor_shape().total_size(), -1, 1),
                          reinterpret_cast<float*>(input.buffer()));
    }
    std::map<NodeID, std::vector<float>> seen;
    executor.run([&](NodeID id, const ITensor& tensor) {
        EXPECT_TRUE(tensor.info()->tensor_shape() == built.descriptor(id).shape) << built.node(id).name;
        EXPECT_EQ(tensor.info()->data_layout(), built.descriptor(id).layout) << built.node(id).name;
        EXPECT_TRUE(seen.emplace(id, numbers_in(tensor)).second) << built.node(id).name;
    });
    return seen;
}

inline float largest_difference(const std::vector<float>& a, const std::vector<float>& b) {
    float largest = 0;
    for (size_t i = 0; i < a.size(); ++i)
        if (const float difference = std::abs(a[i] - b.at(i)); !(difference <= largest))
            largest = std::isnan(difference) ? INFINITY : difference;
    return largest;
}

inline GraphConfig without_passes() {
    return {.disabled_passes{graph::all_passes.begin(), graph::all_passes.end()}};
}

/// The kinds of the nodes that are neither constants nor views.
inline std::vector<std::string_view> working_kinds(const Graph& graph) {
    std::vector<std::string_view> kinds;
    for (const graph::Node& n : graph.nodes())
        if (!n.inputs.empty() &&
            !(n.placement && (n.is<node::Reshape>() || n.is<node::Flatten>() || n.is<node::Output>())))
            kinds.push_back(graph::kind_of(n.operation));
    return kinds;
}

} // namespace arm_compute::test
