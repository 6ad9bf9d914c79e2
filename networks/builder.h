#pragma once

#include "arm_compute/graph.h"
#include "networks/networks.h"

namespace arm_compute::networks {

/// A square convolution. Its padding keeps the size at stride 1, unless one is given.
struct Filters {
    unsigned count, side = 1, stride = 1;
    std::optional<unsigned> pad{};
    unsigned groups = 1;
};

/// Adds the layers that the networks share to one branch of a stream, with their names and weights.
class Builder {
public:
    Builder(graph::frontend::IStream& stream, const Settings& settings) : stream_(stream), settings_(settings) {}

    /// With biases.
    Builder& convolution(const std::string& name, const Filters& filters);
    /// Without biases, and then batch normalisation. `gain` scales its seeded gamma.
    Builder& normalized_convolution(const std::string& name, const Filters& filters, double gain = 1);
    /// 3x3, padded as TensorFlow's SAME, and then batch normalisation.
    Builder& normalized_depthwise(const std::string& name, unsigned stride);
    Builder& dense(const std::string& name, unsigned outputs);
    /// A dense layer, and softmax.
    Builder& classifier(const std::string& name, unsigned classes);

    /// These take their names from the layer before.
    Builder& relu();
    Builder& relu6();
    Builder& local_response_normalization();
    Builder& softmax();

    /// Rounds the output's size up, as Caffe does.
    Builder& max_pool(const std::string& name, unsigned side, unsigned stride, unsigned pad = 0,
                      DimensionRoundingType rounding = DimensionRoundingType::CEIL);
    Builder& average(const std::string& name);

    /// A copy of a Builder is a branch. These join branches, and go on from there.
    Builder branch() const { return *this; }
    Builder& concatenate(const std::string& name, const std::vector<Builder>& branches);
    Builder& add(const std::string& name, const Builder& other);

    graph::NodeID tail() const { return stream_.tail_node(); }

private:
    Builder& append(const std::string& name, graph::frontend::ILayer&& layer);
    Builder& follow(const char* suffix, graph::frontend::ILayer&& layer);
    Builder& convolve(const std::string& name, const Filters& filters, graph::ITensorAccessorUPtr biases);
    Builder& normalize(const std::string& name, double gain);
    Builder& connect(const std::string& name, unsigned outputs, double gain);

    const graph::TensorDescriptor& current() { return stream_.graph().descriptor(tail()); }
    unsigned thinned(unsigned channels) const;
    /// From the file `<name>.npy`, or else uniform around `centre`.
    graph::ITensorAccessorUPtr values(const std::string& name, double centre, double spread) const;
    graph::ITensorAccessorUPtr weights(const std::string& name, size_t fan_in, double gain = 1) const;

    graph::frontend::SubStream stream_;
    const Settings& settings_;
};

} // namespace arm_compute::networks
