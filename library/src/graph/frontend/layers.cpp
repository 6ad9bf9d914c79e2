#include "arm_compute/graph/frontend/Layers.h"

#include "core/require.h"
#include "graph/nodes.h"

namespace arm_compute::graph::frontend {
namespace {

using enum DataLayoutDimension;

/// An accessor in a form that a std::function can hold.
class Held {
public:
    Held(ITensorAccessorUPtr accessor) : accessor_(std::make_shared<ITensorAccessorUPtr>(std::move(accessor))) {}
    explicit operator bool() const { return *accessor_ != nullptr; }
    ITensorAccessorUPtr take() const { return std::move(*accessor_); }

private:
    std::shared_ptr<ITensorAccessorUPtr> accessor_;
};

/// Adds a layer's constants and its node after a stream's tail.
class Site {
public:
    Site(IStream& stream, const std::string& name)
        : input(stream.graph().descriptor(stream.tail_node())), stream_(stream), name_(name) {}

    NodeID constant(const char* role, const TensorDescriptor& descriptor, const Held& accessor) const {
        return stream_.graph().add_constant_from(fmt::format("{}/{}", name_, role), descriptor, accessor.take());
    }
    NodeID like_input(const char* role, const TensorShape& shape, const Held& accessor) const {
        return constant(role, TensorDescriptor(shape, input.data_type, input.quant_info, input.layout), accessor);
    }
    NodeID add(Operation operation, std::vector<NodeID> others, const QuantizationInfo& quantization = {}) const {
        others.insert(others.begin(), stream_.tail_node());
        return stream_.graph().add(name_, std::move(operation), std::move(others), quantization);
    }

    /// In the input's layout.
    TensorShape shape(size_t width, size_t height, size_t channels, size_t count = 1) const {
        return TensorShape(1, 1, 1, count)
            .set(input.index(WIDTH), width)
            .set(input.index(HEIGHT), height)
            .set(input.index(CHANNEL), channels);
    }
    bool fast_math() const { return stream_.hints().fast_math_hint == FastMathHint::Enabled; }

    const TensorDescriptor input;

private:
    IStream& stream_;
    const std::string& name_;
};

/// What the layers with weights and biases share.
struct Parameters {
    NodeID add(const Site& site, Operation operation, const TensorShape& shape, size_t filters) const {
        TensorDescriptor descriptor = site.input;
        descriptor.shape = shape;
        const bool quantised = !is_data_type_float(descriptor.data_type);
        if (quantised && !weights_quantization.empty()) descriptor.quant_info = weights_quantization;
        if (descriptor.quant_info.scale().size() > 1) descriptor.data_type = DataType::QSYMM8_PER_CHANNEL;
        const NodeID weights_id = site.constant("Weights", descriptor, weights);

        std::vector<float> scales = descriptor.quant_info.scale();
        for (float& scale : scales) scale *= site.input.quant_info.uniform().scale;
        descriptor = {filters, quantised ? DataType::S32 : descriptor.data_type, scales, descriptor.layout};
        return site.add(std::move(operation),
                        {weights_id, biases ? site.constant("Bias", descriptor, biases) : EmptyNodeID},
                        output_quantization);
    }

    Held weights, biases;
    QuantizationInfo weights_quantization{}, output_quantization{};
};

/// A shape alone cannot tell [K, N] from one feature map with a dimension of 1.
bool holds_feature_maps(const Graph& graph, NodeID id) {
    for (;; id = graph.node(id).input(0)) {
        const Node& node = graph.node(id);
        if (node.output.shape.num_dimensions() > 2 || (reads_layout(node) && !node.is<node::BatchNormalization>()))
            return true;
        if (node.inputs.empty() || repeats_input(node) || is_any<node::FullyConnected, node::Permute>(node))
            return false;
    }
}

} // namespace

Layer::Layer(Operation operation, const QuantizationInfo& out_quant_info)
    : Layer([operation = std::move(operation), out_quant_info](IStream& stream, const std::string& name) {
          return stream.graph().add(name, operation, {stream.tail_node()}, out_quant_info);
      }) {}

NodeID Layer::create_layer(IStream& stream) {
    require(builder_ != nullptr, "the layer {} has been added to a stream already", name());
    return std::exchange(builder_, nullptr)(stream, name());
}

InputLayer::InputLayer(const TensorDescriptor& descriptor, ITensorAccessorUPtr accessor)
    : Layer([descriptor, held = Held(std::move(accessor))](IStream& stream, const std::string& name) {
          return stream.graph().add_input(name, descriptor, held.take());
      }) {}

OutputLayer::OutputLayer(ITensorAccessorUPtr accessor)
    : Layer([held = Held(std::move(accessor))](IStream& stream, const std::string& name) {
          stream.graph().add_output(name, stream.tail_node(), held.take());
          return stream.tail_node();
      }) {}

ConstantLayer::ConstantLayer(const TensorDescriptor& descriptor, ITensorAccessorUPtr accessor)
    : Layer([descriptor, held = Held(std::move(accessor))](IStream& stream, const std::string& name) {
          return stream.graph().add_constant_from(name, descriptor, held.take());
      }) {}

ConvolutionLayer::ConvolutionLayer(unsigned conv_width, unsigned conv_height, unsigned ofm, ITensorAccessorUPtr weights,
                                   ITensorAccessorUPtr bias, const PadStrideInfo& conv_info, unsigned num_groups,
                                   const QuantizationInfo& weights_quant_info, const QuantizationInfo& out_quant_info)
    : Layer([=, parameters = Parameters{std::move(weights), std::move(bias), weights_quant_info, out_quant_info}](
                IStream& stream, const std::string& name) {
          const Site site(stream, name);
          const size_t channels = site.input.extent(CHANNEL);
          require(num_groups > 0 && channels % num_groups == 0, "{}: num_groups is {}, but must divide the {} channels",
                  name, num_groups, channels);
          const Conv2dInfo info{.conv_info = conv_info, .enable_fast_math = site.fast_math(), .num_groups = num_groups};
          return parameters.add(site, node::Convolution{info},
                                site.shape(conv_width, conv_height, channels / num_groups, ofm), ofm);
      }) {}

DepthwiseConvolutionLayer::DepthwiseConvolutionLayer(unsigned conv_width, unsigned conv_height,
                                                     ITensorAccessorUPtr weights, ITensorAccessorUPtr bias,
                                                     const PadStrideInfo& conv_info, int depth_multiplier,
                                                     const QuantizationInfo& weights_quant_info,
                                                     const QuantizationInfo& out_quant_info)
    : Layer([=, parameters = Parameters{std::move(weights), std::move(bias), weights_quant_info, out_quant_info}](
                IStream& stream, const std::string& name) {
          const Site site(stream, name);
          require(depth_multiplier > 0, "{}: depth_multiplier is {}, but must be positive", name, depth_multiplier);
          const auto multiplier = static_cast<unsigned>(depth_multiplier);
          const size_t filters = site.input.extent(CHANNEL) * multiplier;
          return parameters.add(site, node::DepthwiseConvolution{conv_info, multiplier},
                                site.shape(conv_width, conv_height, filters), filters);
      }) {}

DeconvolutionLayer::DeconvolutionLayer(unsigned conv_width, unsigned conv_height, unsigned ofm,
                                       ITensorAccessorUPtr weights, ITensorAccessorUPtr bias,
                                       const PadStrideInfo& deconv_info)
    : Layer(
          [=, parameters = Parameters{std::move(weights), std::move(bias)}](IStream& stream, const std::string& name) {
              const Site site(stream, name);
              return parameters.add(site, node::Deconvolution{deconv_info},
                                    site.shape(conv_width, conv_height, site.input.extent(CHANNEL), ofm), ofm);
          }) {}

FullyConnectedLayer::FullyConnectedLayer(unsigned num_outputs, ITensorAccessorUPtr weights, ITensorAccessorUPtr bias,
                                         const FullyConnectedLayerInfo& fc_info,
                                         const QuantizationInfo& weights_quant_info,
                                         const QuantizationInfo& out_quant_info)
    : Layer([=, parameters = Parameters{std::move(weights), std::move(bias), weights_quant_info, out_quant_info}](
                IStream& stream, const std::string& name) {
          const Site site(stream, name);
          Node layer{name, node::FullyConnected{fc_info}};
          std::get<node::FullyConnected>(layer.operation).info.enable_fast_math |= site.fast_math();
          const size_t depth =
              site.input.shape.total_size_lower(holds_feature_maps(stream.graph(), stream.tail_node()) ? 3 : 1);
          const TensorShape shape = TensorShape(depth, depth).set(filter_axis(layer, site.input.layout), num_outputs);
          return parameters.add(site, layer.operation, shape, num_outputs);
      }) {}

BatchNormalizationLayer::BatchNormalizationLayer(ITensorAccessorUPtr mean, ITensorAccessorUPtr var,
                                                 ITensorAccessorUPtr gamma, ITensorAccessorUPtr beta, float epsilon)
    : Layer([epsilon, mean = Held(std::move(mean)), var = Held(std::move(var)), gamma = Held(std::move(gamma)),
             beta = Held(std::move(beta))](IStream& stream, const std::string& name) {
          const Site site(stream, name);
          const TensorShape shape(site.input.extent(CHANNEL));
          return site.add(node::BatchNormalization{epsilon},
                          {site.like_input("Mean", shape, mean), site.like_input("Variance", shape, var),
                           beta ? site.like_input("Beta", shape, beta) : EmptyNodeID,
                           gamma ? site.like_input("Gamma", shape, gamma) : EmptyNodeID});
      }) {}

ScaleLayer::ScaleLayer(ITensorAccessorUPtr weights, ITensorAccessorUPtr bias)
    : Layer([weights = Held(std::move(weights)), bias = Held(std::move(bias))](IStream& stream,
                                                                               const std::string& name) {
          const Site site(stream, name);
          const TensorShape shape = site.shape(1, 1, site.input.extent(CHANNEL));
          const NodeID factors = site.like_input("Weights", shape, weights);
          if (!bias) return site.add(node::Eltwise{EltwiseOperation::Mul}, {factors});
          Graph& graph = stream.graph();
          const NodeID product =
              graph.add(name + "/Mul", node::Eltwise{EltwiseOperation::Mul}, {stream.tail_node(), factors});
          return graph.add(name, node::Eltwise{EltwiseOperation::Add}, {product, site.like_input("Bias", shape, bias)});
      }) {}

ResizeLayer::ResizeLayer(InterpolationPolicy policy, float width_scale, float height_scale)
    : Layer([=](IStream& stream, const std::string& name) {
          const Site site(stream, name);
          const auto scaled = [&](DataLayoutDimension side, float scale) {
              const float extent = static_cast<float>(site.input.extent(side)) * scale;
              require(extent >= 1 && extent < 0x1p31F, "{}: a scale of {} gives a side of {}", name, scale, extent);
              return static_cast<size_t>(extent);
          };
          return site.add(node::Resize{{scaled(WIDTH, width_scale), scaled(HEIGHT, height_scale)}, policy}, {});
      }) {}

ConcatLayer::ConcatLayer(std::vector<NodeID> parts, const QuantizationInfo& out_quant_info)
    : Layer([parts = std::move(parts), out_quant_info](IStream& stream, const std::string& name) {
          Graph& graph = stream.graph();
          const size_t axis = parts.empty() ? 0 : graph.descriptor(parts.front()).index(CHANNEL);
          return graph.add(name, node::Concatenate{axis}, parts, out_quant_info);
      }) {}

EltwiseLayer::EltwiseLayer(SubStream&& first, SubStream&& second, EltwiseOperation operation,
                           const QuantizationInfo& out_quant_info)
    : Layer([=, terms = std::vector{first.tail_node(), second.tail_node()}](IStream& stream, const std::string& name) {
          return stream.graph().add(name, node::Eltwise{operation}, terms, out_quant_info);
      }) {}

} // namespace arm_compute::graph::frontend
