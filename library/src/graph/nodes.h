#pragma once

#include "arm_compute/graph/Node.h"

// What the passes and the executor need to know about each kind of node.
namespace arm_compute::graph {

template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

template <class... Kinds>
bool is_any(const Node& node) {
    return (node.is<Kinds>() || ...);
}

/// The places of a layer's inputs.
enum Slot : size_t { data_slot, weights_slot, biases_slot, residual_slot };

inline const PermutationVector to_nhwc(2, 0, 1), to_nchw(1, 2, 0);

inline bool is_convolution(const Node& node) {
    return is_any<node::Convolution, node::DepthwiseConvolution, node::Deconvolution>(node);
}
inline bool has_weights(const Node& node) {
    return is_convolution(node) || node.is<node::FullyConnected>();
}
/// Whether the node works on feature maps, and finds their width, height and channels by the layout tag.
inline bool reads_layout(const Node& node) {
    return is_convolution(node) ||
           is_any<node::BatchNormalization, node::Pooling, node::Normalization, node::ChannelShuffle, node::Resize>(
               node);
}
/// Whether the result has the same bytes as a dense input.
inline bool repeats_input(const Node& node) {
    return is_any<node::Reshape, node::Flatten, node::Output>(node);
}

/// Null if the node cannot apply an activation of its own.
ActivationLayerInfo* activation_of(Node& node);
/// For a node that has_weights(): the dimension of the weights along which the output channels run.
size_t filter_axis(const Node& node, DataLayout layout);
/// With the dimensions that it leaves out in their own places. Throws unless it is a permutation.
PermutationVector full_order(const PermutationVector& order);
TensorShape permuted(const TensorShape& shape, const PermutationVector& order);

/// The nodes that a node reads, with null for those that are absent.
using Operands = std::vector<const Node*>;

/// Throws if the inputs are too few or too many, or give no shape.
TensorDescriptor infer_output(const Node& node, const Operands& inputs, const QuantizationInfo& quantization);
/// Whether the node's operator takes these inputs and the node's output. `folded` says that its first input is or will
/// become a constant.
Status validate(const Node& node, const Operands& inputs, bool folded = false);

} // namespace arm_compute::graph
