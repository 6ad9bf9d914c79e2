// Builds a residual block with the stream front end, prints what the passes do to it, and runs it once.
#include "arm_compute/graph.h"

#include <cstdio>

using namespace arm_compute::graph::frontend;

namespace {

class Fill : public arm_compute::graph::ITensorAccessor {
public:
    explicit Fill(float value) : value_(value) {}
    bool access_tensor(arm_compute::ITensor& tensor) override {
        std::fill_n(reinterpret_cast<float*>(tensor.buffer()), tensor.info()->tensor_shape().total_size(), value_);
        return true;
    }

private:
    float value_;
};

class Print : public arm_compute::graph::ITensorAccessor {
public:
    bool access_tensor(arm_compute::ITensor& tensor) override {
        std::printf("The first channel's mean is %g\n", *reinterpret_cast<float*>(tensor.buffer()));
        return false; // Or run() would go on to another input.
    }
};

auto fill(float value) {
    return std::make_unique<Fill>(value);
}

} // namespace

int main() {
    Stream network(0, "block");
    network << InputLayer(TensorDescriptor(TensorShape(28U, 28U, 32U), DataType::F32), fill(1)).set_name("image");

    SubStream branch(network), shortcut(network);
    branch << ConvolutionLayer(3U, 3U, 32U, fill(0.01F), nullptr, PadStrideInfo(1, 1, 1, 1)).set_name("conv")
           << BatchNormalizationLayer(fill(0.5F), fill(4)).set_name("norm");
    network << EltwiseLayer(std::move(branch), std::move(shortcut), EltwiseOperation::Add).set_name("sum")
            << ActivationLayer(ActivationLayerInfo::ActivationFunction::RELU).set_name("relu")
            << PoolingLayer(PoolingLayerInfo(PoolingType::AVG)).set_name("pool")
            << OutputLayer(std::make_unique<Print>()).set_name("means");

    GraphConfig config;
    config.log = [](const std::string& line) { std::puts(line.c_str()); };
    network.finalize(Target::NEON, config);
    network.run();
}
