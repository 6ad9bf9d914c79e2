#include "networks/builder.h"

#include "datasets/random.h"
#include "utils/GraphUtils.h"

#include <cmath>

namespace arm_compute::networks {

using namespace graph::frontend;
using enum ActivationLayerInfo::ActivationFunction;

graph::ITensorAccessorUPtr Builder::values(const std::string& name, double centre, double spread) const {
    if (!settings_.data_path.empty()) return graph_utils::get_weights_accessor(settings_.data_path, name + ".npy");
    return graph_utils::get_random_accessor(centre - spread, centre + spread,
                                            static_cast<unsigned>(test::stable_hash(name)));
}

graph::ITensorAccessorUPtr Builder::weights(const std::string& name, size_t fan_in, double gain) const {
    // A variance of 2 / fan_in keeps the mean square of the activations from one ReLU to the next.
    return values(name + "_w", 0, gain * std::sqrt(6 / static_cast<double>(fan_in)));
}

unsigned Builder::thinned(unsigned channels) const {
    // An even number, for AlexNet's two groups.
    return 2 * std::max(static_cast<unsigned>(channels / settings_.thinning / 2), 1U);
}

Builder& Builder::append(const std::string& name, ILayer&& layer) {
    stream_ << layer.set_name(name);
    return *this;
}

Builder& Builder::follow(const char* suffix, ILayer&& layer) {
    return append(stream_.graph().node(tail()).name + suffix, std::move(layer));
}

Builder& Builder::convolve(const std::string& name, const Filters& f, graph::ITensorAccessorUPtr biases) {
    const size_t fan_in = f.side * f.side * current().extent(DataLayoutDimension::CHANNEL) / f.groups;
    const unsigned pad = f.pad.value_or(f.side / 2);
    return append(name, ConvolutionLayer(f.side, f.side, thinned(f.count), weights(name, fan_in), std::move(biases),
                                         PadStrideInfo(f.stride, f.stride, pad, pad), f.groups));
}

Builder& Builder::normalize(const std::string& name, double gain) {
    return append(name + "_bn", BatchNormalizationLayer(
                                    values(name + "_mean", 0, 0.1), values(name + "_variance", 1, 0.2),
                                    values(name + "_gamma", gain, 0.2 * gain), values(name + "_beta", 0, 0.1), 1e-5F));
}

Builder& Builder::connect(const std::string& name, unsigned outputs, double gain) {
    const size_t fan_in = current().shape.total_size() / settings_.batches;
    return append(name,
                  FullyConnectedLayer(thinned(outputs), weights(name, fan_in, gain), values(name + "_b", 0, 0.1)));
}

Builder& Builder::convolution(const std::string& name, const Filters& filters) {
    return convolve(name, filters, values(name + "_b", 0, 0.1));
}

Builder& Builder::normalized_convolution(const std::string& name, const Filters& filters, double gain) {
    return convolve(name, filters, nullptr).normalize(name, gain);
}

Builder& Builder::normalized_depthwise(const std::string& name, unsigned stride) {
    const unsigned before = stride == 1 ? 1 : current().extent(DataLayoutDimension::WIDTH) % 2;
    const PadStrideInfo same(stride, stride, before, 1, before, 1, DimensionRoundingType::FLOOR);
    return append(name, DepthwiseConvolutionLayer(3, 3, weights(name, 9), nullptr, same)).normalize(name, 1);
}

Builder& Builder::dense(const std::string& name, unsigned outputs) {
    return connect(name, outputs, 1);
}

Builder& Builder::classifier(const std::string& name, unsigned classes) {
    return connect(name, classes, 0.25).softmax(); // Small logits, so that no class takes all.
}

Builder& Builder::relu() {
    return follow("_relu", ActivationLayer(ActivationLayerInfo(RELU)));
}

Builder& Builder::relu6() {
    return follow("_relu6", ActivationLayer(ActivationLayerInfo(BOUNDED_RELU, 6)));
}

Builder& Builder::local_response_normalization() {
    return follow("_norm", NormalizationLayer({NormType::CROSS_MAP, 5, 1e-4F, 0.75F}));
}

Builder& Builder::softmax() {
    const TensorShape rows(current().shape.total_size() / settings_.batches, settings_.batches);
    if (current().shape != rows) append("flatten", ReshapeLayer(rows));
    return append("prob", SoftmaxLayer());
}

Builder& Builder::max_pool(const std::string& name, unsigned side, unsigned stride, unsigned pad,
                           DimensionRoundingType rounding) {
    return append(name, PoolingLayer({PoolingType::MAX, side, PadStrideInfo(stride, stride, pad, pad, rounding)}));
}

Builder& Builder::average(const std::string& name) {
    return append(name, PoolingLayer(PoolingLayerInfo(PoolingType::AVG)));
}

Builder& Builder::concatenate(const std::string& name, const std::vector<Builder>& branches) {
    std::vector<graph::NodeID> parts(branches.size());
    std::ranges::transform(branches, parts.begin(), &Builder::tail);
    return append(name, ConcatLayer(parts));
}

Builder& Builder::add(const std::string& name, const Builder& other) {
    return append(name, EltwiseLayer(SubStream(stream_), SubStream(other.stream_), EltwiseOperation::Add));
}

} // namespace arm_compute::networks
