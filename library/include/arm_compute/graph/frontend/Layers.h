#pragma once

#include "arm_compute/graph/frontend/SubStream.h"

// Each layer adds the node of its name (graph/Node.h), after the constants that its accessors fill. Those have the
// input's layout and type, and are named "<layer>/Weights", "<layer>/Bias" and so on. A null accessor for biases,
// gamma or beta means that there are none. After a quantised input, biases are S32, and weights with several scales
// are QSYMM8_PER_CHANNEL; an empty quantisation means the input's.
namespace arm_compute::graph::frontend {

/// The body of the layers below.
class Layer : public ILayer {
public:
    NodeID create_layer(IStream& stream) final;

protected:
    using Builder = std::function<NodeID(IStream&, const std::string& name)>;

    explicit Layer(Builder builder) : builder_(std::move(builder)) {}
    /// One node on the stream's tail.
    explicit Layer(Operation operation, const QuantizationInfo& out_quant_info = {});

private:
    Builder builder_;
};

struct InputLayer : Layer {
    InputLayer(const TensorDescriptor& descriptor, ITensorAccessorUPtr accessor);
};

/// Leaves the stream's tail where it is, so more layers may follow.
struct OutputLayer : Layer {
    OutputLayer(ITensorAccessorUPtr accessor);
};

struct ConstantLayer : Layer {
    ConstantLayer(const TensorDescriptor& descriptor, ITensorAccessorUPtr accessor);
};

struct ConvolutionLayer : Layer {
    ConvolutionLayer(unsigned conv_width, unsigned conv_height, unsigned ofm, ITensorAccessorUPtr weights,
                     ITensorAccessorUPtr bias, const PadStrideInfo& conv_info, unsigned num_groups = 1,
                     const QuantizationInfo& weights_quant_info = {}, const QuantizationInfo& out_quant_info = {});
};

struct DepthwiseConvolutionLayer : Layer {
    DepthwiseConvolutionLayer(unsigned conv_width, unsigned conv_height, ITensorAccessorUPtr weights,
                              ITensorAccessorUPtr bias, const PadStrideInfo& conv_info, int depth_multiplier = 1,
                              const QuantizationInfo& weights_quant_info = {},
                              const QuantizationInfo& out_quant_info = {});
};

struct DeconvolutionLayer : Layer {
    DeconvolutionLayer(unsigned conv_width, unsigned conv_height, unsigned ofm, ITensorAccessorUPtr weights,
                       ITensorAccessorUPtr bias, const PadStrideInfo& deconv_info);
};

/// The input is feature maps if the tail has three dimensions or more, or comes from a layer that makes them.
struct FullyConnectedLayer : Layer {
    FullyConnectedLayer(unsigned num_outputs, ITensorAccessorUPtr weights, ITensorAccessorUPtr bias,
                        const FullyConnectedLayerInfo& fc_info = {}, const QuantizationInfo& weights_quant_info = {},
                        const QuantizationInfo& out_quant_info = {});
};

/// gamma comes before beta, unlike in the operator and the node.
struct BatchNormalizationLayer : Layer {
    BatchNormalizationLayer(ITensorAccessorUPtr mean, ITensorAccessorUPtr var, ITensorAccessorUPtr gamma = nullptr,
                            ITensorAccessorUPtr beta = nullptr, float epsilon = 0.001F);
};

/// input * weights + bias, with one of each for each channel.
struct ScaleLayer : Layer {
    ScaleLayer(ITensorAccessorUPtr weights, ITensorAccessorUPtr bias);
};

struct ActivationLayer : Layer {
    ActivationLayer(const ActivationLayerInfo& act_info, const QuantizationInfo& out_quant_info = {})
        : Layer(node::Activation{act_info}, out_quant_info) {}
};

/// The input's layout applies, whichever the info names.
struct PoolingLayer : Layer {
    PoolingLayer(const PoolingLayerInfo& pool_info, const QuantizationInfo& out_quant_info = {})
        : Layer(node::Pooling{pool_info}, out_quant_info) {}
};

struct NormalizationLayer : Layer {
    NormalizationLayer(const NormalizationLayerInfo& norm_info) : Layer(node::Normalization{norm_info}) {}
};

struct SoftmaxLayer : Layer {
    SoftmaxLayer(float beta = 1) : Layer(node::Softmax{beta}) {}
};

struct FlattenLayer : Layer {
    FlattenLayer() : Layer(node::Flatten{}) {}
};

struct ReshapeLayer : Layer {
    ReshapeLayer(const TensorShape& shape) : Layer(node::Reshape{shape}) {}
};

struct PermuteLayer : Layer {
    PermuteLayer(const PermutationVector& perm, DataLayout layout = DataLayout::UNKNOWN)
        : Layer(node::Permute{perm, layout}) {}
};

struct ChannelShuffleLayer : Layer {
    ChannelShuffleLayer(unsigned num_groups) : Layer(node::ChannelShuffle{num_groups}) {}
};

struct QuantizationLayer : Layer {
    QuantizationLayer(const QuantizationInfo& out_quant_info, DataType type = DataType::QASYMM8)
        : Layer(node::Quantize{type}, out_quant_info) {}
};

struct DequantizationLayer : Layer {
    DequantizationLayer() : Layer(node::Dequantize{}) {}
};

/// The new width and height are the old ones times the scales, rounded down.
struct ResizeLayer : Layer {
    ResizeLayer(InterpolationPolicy policy, float width_scale, float height_scale);
};

struct ReductionLayer : Layer {
    ReductionLayer(ReductionOperation operation, unsigned axis) : Layer(node::Reduction{operation, axis}) {}
};

/// Joins the branches' channels. A branch without layers stands for the tensor at which it started.
struct ConcatLayer : Layer {
    template <class... Rest>
    ConcatLayer(SubStream&& first, SubStream&& second, Rest&&... rest)
        : ConcatLayer(std::vector<NodeID>{first.tail_node(), second.tail_node(), rest.tail_node()...}) {}
    explicit ConcatLayer(std::vector<NodeID> parts, const QuantizationInfo& out_quant_info = {});
};

struct EltwiseLayer : Layer {
    EltwiseLayer(SubStream&& first, SubStream&& second, EltwiseOperation operation,
                 const QuantizationInfo& out_quant_info = {});
};

} // namespace arm_compute::graph::frontend
