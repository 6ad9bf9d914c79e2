#include "arm_compute/runtime/Observer.h"
#include "library/tests/graph_support.h"

#include <cmath>

namespace arm_compute::test {
namespace {

using enum DataLayoutDimension;

/// Makes small F32 networks with every pattern that a pass looks for, and with the shared tensors that forbid it.
class RandomNetwork {
public:
    explicit RandomNetwork(unsigned seed) : random_(seed), layout_(seed % 3 ? DataLayout::NCHW : DataLayout::NHWC) {
        const TensorShape shape = maps(1 + pick(8), 1 + pick(8), 1 + pick(8), 1 + pick(2));
        made_.push_back(graph.add_input({}, {shape, DataType::F32, {}, layout_}));
        for (size_t left = 4 + pick(24); left > 0; --left) made_.push_back(layer(any()));
        graph.add_output({}, pick(2) ? made_.back() : classifier(made_.back()));
        for (size_t left = pick(3); left > 0; --left) graph.add_output({}, made_[pick(made_.size())]);
    }

    Graph graph;

private:
    size_t pick(size_t count) { return random_() % count; }
    NodeID any() { return pick(4) ? made_.back() : made_[pick(made_.size())]; }
    TensorDescriptor of(NodeID id) const { return graph.descriptor(id); }
    TensorShape maps(size_t width, size_t height, size_t channels, size_t count = 1) const {
        return layout_ == DataLayout::NCHW ? TensorShape(width, height, channels, count)
                                           : TensorShape(channels, width, height, count);
    }
    NodeID constant(const TensorShape& shape, float low, float high) {
        return add_values(graph, {shape, DataType::F32, {}, layout_}, uniform(random_, shape.total_size(), low, high));
    }
    NodeID weights(const TensorShape& shape, size_t depth) {
        const float bound = 1.5F / std::sqrt(static_cast<float>(depth));
        const NodeID stored = constant(shape, -bound, bound);
        return pick(8) ? stored : graph.add({}, node::Activation{{Function::LINEAR, -1}}, {stored}); // Or computed.
    }
    NodeID maybe_vector(size_t count) { return pick(3) ? constant(count, -1, 1) : EmptyNodeID; }

    /// An earlier tensor of the same shape but for one axis, which may be the same tensor.
    NodeID partner(NodeID x, size_t free_axis) {
        std::vector<NodeID> found;
        for (const NodeID other : made_)
            if (TensorShape(of(other).shape).set(free_axis, 1) == TensorShape(of(x).shape).set(free_axis, 1))
                found.push_back(other);
        return found[pick(found.size())];
    }

    NodeID convolution(NodeID x, size_t filters) {
        const unsigned side = pick(2) ? 1 : 3;
        const size_t channels = of(x).extent(CHANNEL);
        const unsigned groups = channels % 2 == 0 && filters % 2 == 0 && pick(4) == 0 ? 2 : 1;
        return graph.add(
            {}, node::Convolution{{.conv_info{1, 1, side / 2, side / 2}, .num_groups = groups}},
            {x, weights(maps(side, side, channels / groups, filters), channels * side * side), maybe_vector(filters)});
    }

    NodeID concatenation(NodeID x) {
        const size_t axis = pick(4) ? of(x).index(CHANNEL) : pick(4);
        if (of(x).shape[axis] > 12) return x;
        std::vector parts{x, partner(x, axis), convolution(x, of(x).extent(CHANNEL)), constant(of(x).shape, -1, 1)};
        std::ranges::shuffle(parts, random_);
        parts.resize(1 + pick(3));
        return graph.add({}, node::Concatenate{axis}, parts);
    }

    NodeID eltwise(NodeID x, NodeID y, EltwiseOperation operation) {
        return graph.add({}, node::Eltwise{operation}, pick(2) ? std::vector{x, y} : std::vector{y, x});
    }

    NodeID layer(NodeID x) {
        const TensorDescriptor in = of(x);
        const size_t channels = in.extent(CHANNEL);
        const auto operation = static_cast<EltwiseOperation>(pick(3));
        const auto unary = [&](graph::Operation what) { return graph.add({}, std::move(what), {x}); };
        switch (pick(21)) {
        case 0:
        case 1:
        case 2: return convolution(x, 1 + pick(12));
        case 3:
            return graph.add({}, node::DepthwiseConvolution{{1, 1, 1, 1}},
                             {x, weights(maps(3, 3, channels), 9), maybe_vector(channels)});
        case 4:
            return graph.add({}, node::Deconvolution{{1, 1, 1, 1}},
                             {x, weights(maps(3, 3, channels, 4), 9 * channels), maybe_vector(4)});
        case 5:
        case 6:
            return graph.add({}, node::BatchNormalization{},
                             {x, constant(channels, -1, 1), constant(channels, 0.5F, 2), maybe_vector(channels),
                              maybe_vector(channels)});
        case 7:
        case 8: return unary(node::Activation{{pick(2) ? Function::LEAKY_RELU : Function::LU_BOUNDED_RELU, 0.75F, -2}});
        case 9:
        case 10: return eltwise(convolution(x, channels), partner(x, 5), EltwiseOperation::Add);
        case 11: return eltwise(x, partner(x, 5), pick(2) ? EltwiseOperation::Add : EltwiseOperation::Sub);
        case 12: return eltwise(x, constant(pick(3) ? maps(1, 1, channels) : in.shape, -1, 1), operation);
        case 13: {
            const NodeID means = unary(node::Pooling{PoolingLayerInfo(PoolingType::AVG)});
            const NodeID gates = graph.add({}, node::Activation{Function::LOGISTIC}, {convolution(means, channels)});
            return eltwise(x, gates, EltwiseOperation::Mul);
        }
        case 14:
        case 15: return concatenation(x);
        case 16:
            return unary(node::Pooling{
                {PoolingType::MAX, 3U, PadStrideInfo(1 + pick(2), 1, 1, 1, DimensionRoundingType::CEIL)}});
        case 17:
            return pick(2) ? unary(node::ChannelShuffle{channels % 2 == 0 && channels > 2 ? 2U : 1U})
                           : unary(node::Normalization{{pick(2) ? NormType::CROSS_MAP : NormType::IN_MAP_1D, 3, 0.5F}});
        case 18:
            return pick(2) ? unary(node::Reduction{ReductionOperation::MEAN_SUM, pick(4)})
                           : unary(node::Resize{{1 + pick(8), 1 + pick(8)}, InterpolationPolicy::BILINEAR});
        case 19:
            return pick(2) ? unary(node::Softmax{}) : unary(node::Permute{pick(2) ? Strides(2, 0, 1) : Strides(1, 0)});
        default: return unary(node::Reshape{TensorShape(in.shape[1], in.shape[0], in.shape[2], in.shape[3])});
        }
    }

    NodeID classifier(NodeID x) {
        const size_t depth = of(x).shape.total_size_lower(3);
        if (pick(2)) x = graph.add({}, node::Flatten{}, {x});
        const FullyConnectedLayerInfo info{.weights_trained_layout = pick(2) ? DataLayout::NCHW : DataLayout::NHWC};
        x = graph.add({}, node::FullyConnected{info}, {x, weights({depth, 5}, depth), maybe_vector(5)});
        return graph.add({}, node::Activation{{Function::TANH, 1, 1}},
                         {eltwise(x, constant(5, -1, 1), EltwiseOperation::Mul)});
    }

    std::mt19937 random_;
    DataLayout layout_;
    std::vector<NodeID> made_;
};

/// Works out when each tensor is live from the graph alone, and checks the plan's places against that.
void expect_no_overlap(const Executor& executor) {
    const Graph& graph = executor.graph();
    std::map<NodeID, std::pair<NodeID, NodeID>> spans;
    for (NodeID id = 0; id < graph.nodes().size(); ++id) {
        std::vector<NodeID> touched = graph.node(id).inputs;
        touched.push_back(id);
        std::erase(touched, EmptyNodeID);
        for (NodeID tensor : touched) {
            while (graph.node(tensor).placement) tensor = graph.node(tensor).placement->host;
            spans.try_emplace(tensor, id, id).first->second.second = id;
        }
    }
    const graph::MemoryPlan& plan = executor.memory_plan();
    for (const auto& a : plan.blocks) {
        ASSERT_LE(a.offset + graph.descriptor(a.owner).bytes(), plan.arenas[a.arena]);
        for (const auto& b : plan.blocks)
            ASSERT_TRUE(&a == &b || a.arena != b.arena || spans[a.owner].second < spans[b.owner].first ||
                        spans[b.owner].second < spans[a.owner].first || a.offset + a.bytes <= b.offset ||
                        b.offset + b.bytes <= a.offset);
    }
}

/// Each pass off alone, each on alone, and all on.
std::vector<GraphConfig> configurations(bool thorough) {
    std::vector<GraphConfig> configs(1);
    for (const Pass pass : graph::all_passes) {
        if (!thorough) break;
        configs.push_back({.disabled_passes{pass}});
        configs.emplace_back(without_passes()).disabled_passes.erase(pass);
    }
    return configs;
}

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(RandomGraphs);

TEST_P(RandomGraphs, GiveTheSameResultsWithAndWithoutEachPass) {
    const bool on_host = GetParam() == Backend::NEON; // Compiling GPU programs is slow, and passes ignore the target.
    std::set<std::string> acted;
    for (unsigned seed = 0; seed < (on_host ? 120 : 4); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        const Graph built = RandomNetwork(seed).graph;
        Executor plain(built, graph::Target::NEON, without_passes());
        const auto expected = observe(plain, built);
        float largest = 1;
        for (const auto& [id, values] : expected)
            for (const float value : values) largest = std::max(largest, std::abs(value));

        for (GraphConfig& config : configurations(on_host)) {
            std::string log;
            config.log = [&](const std::string& line) {
                acted.insert(line.substr(0, line.find(':')));
                log += line + '\n';
            };
            Executor executor(built, graph::target_of(GetParam()), config);
            expect_no_overlap(executor);
            // Under 100 layers, each of about unit gain, round sums of under 2,000 terms to 2^-24.
            const float tolerance = largest * 100 * std::sqrt(2000.0F) * 0x1p-24F;
            for (const auto& [id, values] : observe(executor, built))
                ASSERT_LE(largest_difference(values, expected.at(id)), tolerance) << built.node(id).name << '\n' << log;

            const size_t allocations = memory_usage(GetParam()).allocations;
            executor.run();
            ASSERT_EQ(memory_usage(GetParam()).allocations, allocations);
            for (size_t i = 0; i < executor.num_outputs(); ++i)
                ASSERT_LE(largest_difference(read(executor.output(i)), expected.at(built.outputs()[i])), tolerance)
                    << log;
        }
    }
    if (!on_host) return;
    for (const Pass pass : graph::all_passes)
        EXPECT_TRUE(pass == Pass::FuseQuantization || acted.contains(std::string(to_string(pass)))) << to_string(pass);
}

TEST(RandomGraph, PlansAreWithinATenthOfTheLargestLiveSet) {
    for (unsigned seed = 1000; seed < 1400; ++seed) {
        const Executor executor(RandomNetwork(seed).graph, graph::Target::NEON);
        const graph::MemoryPlan& plan = executor.memory_plan();
        expect_no_overlap(executor);
        ASSERT_GE(plan.planned_bytes, plan.largest_live_bytes) << "seed " << seed;
        EXPECT_LE(plan.planned_bytes, plan.largest_live_bytes + plan.largest_live_bytes / 10) << "seed " << seed;
    }
}

} // namespace
} // namespace arm_compute::test
