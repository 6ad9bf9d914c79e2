#pragma once

#include "arm_compute/graph/ITensorAccessor.h"
#include "arm_compute/graph/TensorDescriptor.h"
#include "arm_compute/graph/Types.h"

#include <optional>
#include <variant>

// What a node does. Unless its comment says more, a node takes one input and means what the operator of the same
// name does, with weights shaped for the input's layout. An input in brackets may be EmptyNodeID, or left off the end.
namespace arm_compute::graph::node {

/// No inputs. Only Stream::run() calls the accessor, which may be null.
struct Input {
    std::shared_ptr<ITensorAccessor> accessor{};
};

/// Repeats its input, where the caller can read it. Only Stream::run() calls the accessor, which may be null.
struct Output {
    std::shared_ptr<ITensorAccessor> accessor{};
};

/// No inputs. load() gives the elements, dense, on the host and aligned for their type. They are never written to,
/// and are let go as soon as they have been packed or uploaded.
struct Constant {
    using Loader = std::function<std::shared_ptr<const void>()>;
    Loader load;
};

/// Inputs: data, weights, [biases], [residual]. activation(convolution + biases + residual).
/// With as many groups as channels, DepthwiseConvolution is faster.
struct Convolution {
    Conv2dInfo info{};
};

/// Inputs: data, weights, [biases].
struct DepthwiseConvolution {
    PadStrideInfo conv_info{};
    unsigned depth_multiplier = 1;
    Size2D dilation{1, 1};
    ActivationLayerInfo act_info{};
};

/// Inputs: data, weights, [biases].
struct Deconvolution {
    PadStrideInfo conv_info{};
};

/// Inputs: data ([K, N] or feature maps), weights, [biases]. The result is [outputs, N].
struct FullyConnected {
    FullyConnectedLayerInfo info{};
};

/// Inputs: data, mean, variance, [beta], [gamma].
struct BatchNormalization {
    float epsilon = 0.001F;
    ActivationLayerInfo act_info{};
};

struct Activation {
    ActivationLayerInfo info;
};

struct Pooling {
    PoolingLayerInfo info;
};

struct Normalization {
    NormalizationLayerInfo info;
};

/// Along dimension 0.
struct Softmax {
    float beta = 1;
};

/// Keeps the elements' order in memory. The result has the input's layout tag, unless one is given.
struct Reshape {
    TensorShape shape;
    DataLayout layout = DataLayout::UNKNOWN;
};

/// Merges the first three dimensions, in the order they have in memory.
struct Flatten {};

/// Dimension i of the result is dimension order[i] of the input. The layout tag is as for Reshape.
struct Permute {
    PermutationVector order;
    DataLayout layout = DataLayout::UNKNOWN;
};

/// One input or more. The axis is a plain dimension index: TensorDescriptor::index() finds the channels'.
struct Concatenate {
    size_t axis = 0;
};

/// Two inputs, either of which may be a constant. Their dimensions of size 1 broadcast.
struct Eltwise {
    EltwiseOperation operation = EltwiseOperation::Add;
    ActivationLayerInfo act_info{};
};

/// To the quantisation given to Graph::add(). Only a constant may get several scales; they run along `axis`.
struct Quantize {
    DataType data_type = DataType::QASYMM8;
    size_t axis = 0;
};

/// scale * (q - offset). Only a constant may have several scales, which run along `axis`, or be S32 (a bias).
struct Dequantize {
    size_t axis = 0;
    DataType data_type = DataType::F32;
};

struct ChannelShuffle {
    unsigned groups = 1;
};

/// The Scale operator, with a replicated border.
struct Resize {
    Size2D size;
    InterpolationPolicy interpolation = InterpolationPolicy::NEAREST_NEIGHBOR;
    SamplingPolicy sampling = SamplingPolicy::CENTER;
    bool align_corners = false;
};

/// The axis is a plain dimension index, and becomes size 1. The two ARG_IDX operations are refused.
struct Reduction {
    ReductionOperation operation = ReductionOperation::MEAN_SUM;
    size_t axis = 0;
};

} // namespace arm_compute::graph::node

namespace arm_compute::graph {

using Operation =
    std::variant<node::Input, node::Output, node::Constant, node::Convolution, node::DepthwiseConvolution,
                 node::Deconvolution, node::FullyConnected, node::BatchNormalization, node::Activation, node::Pooling,
                 node::Normalization, node::Softmax, node::Reshape, node::Flatten, node::Permute, node::Concatenate,
                 node::Eltwise, node::Quantize, node::Dequantize, node::ChannelShuffle, node::Resize, node::Reduction>;

/// As in "Convolution".
std::string_view kind_of(const Operation& operation);

/// A tensor that lives in another's memory: in all of it, or in the box that starts at `origin`.
struct Placement {
    NodeID host;
    std::optional<Coordinates> origin{};
};

struct Node {
    template <class Kind>
    const Kind* as() const {
        return std::get_if<Kind>(&operation);
    }
    template <class Kind>
    bool is() const {
        return std::holds_alternative<Kind>(operation);
    }
    /// EmptyNodeID if it is absent.
    NodeID input(size_t index) const { return index < inputs.size() ? inputs[index] : EmptyNodeID; }

    std::string name;
    Operation operation;
    std::vector<NodeID> inputs{}; ///< The edges that end here.
    TensorDescriptor output{};

    /// The node of the graph as built whose values this one holds: at first itself, and after fusion the last of the
    /// fused nodes. EmptyNodeID in what passes add.
    NodeID source = EmptyNodeID;
    /// Set by passes only.
    std::optional<Placement> placement{};
};

} // namespace arm_compute::graph
