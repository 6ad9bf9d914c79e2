#include "networks/networks.h"

#include "networks/builder.h"
#include "utils/host_arrays.h"

#include <fmt/format.h>

#include <cctype>

namespace arm_compute::networks {
namespace {

/// As Caffe has it.
void lenet5(Builder& net) {
    net.convolution("conv1", {20, 5, 1, 0}).max_pool("pool1", 2, 2);
    net.convolution("conv2", {50, 5, 1, 0}).max_pool("pool2", 2, 2);
    net.dense("ip1", 500).relu().classifier("ip2", 10);
}

void alexnet(Builder& net) {
    net.convolution("conv1", {96, 11, 4, 0}).relu().local_response_normalization().max_pool("pool1", 3, 2);
    net.convolution("conv2", {256, 5, 1, 2, 2}).relu().local_response_normalization().max_pool("pool2", 3, 2);
    net.convolution("conv3", {384, 3}).relu();
    net.convolution("conv4", {384, 3, 1, 1, 2}).relu();
    net.convolution("conv5", {256, 3, 1, 1, 2}).relu().max_pool("pool5", 3, 2);
    net.dense("fc6", 4096).relu().dense("fc7", 4096).relu().classifier("fc8", 1000);
}

void vgg16(Builder& net) {
    for (unsigned stage = 1; stage <= 5; ++stage) {
        for (unsigned layer = 1; layer <= (stage <= 2 ? 2U : 3U); ++layer)
            net.convolution(fmt::format("conv{}_{}", stage, layer), {32U << std::min(stage, 4U), 3}).relu();
        net.max_pool(fmt::format("pool{}", stage), 2, 2);
    }
    net.dense("fc6", 4096).relu().dense("fc7", 4096).relu().classifier("fc8", 1000);
}

void inception(Builder& net, const std::string& module, const std::array<unsigned, 6>& filters) {
    const std::string name = "inception_" + module;
    const auto [one, before_three, three, before_five, five, after_pool] = filters;
    Builder a = net.branch(), b = net.branch(), c = net.branch(), d = net.branch();
    a.convolution(name + "_1x1", {one}).relu();
    b.convolution(name + "_3x3_reduce", {before_three}).relu().convolution(name + "_3x3", {three, 3}).relu();
    c.convolution(name + "_5x5_reduce", {before_five}).relu().convolution(name + "_5x5", {five, 5}).relu();
    d.max_pool(name + "_pool", 3, 1, 1).convolution(name + "_pool_proj", {after_pool}).relu();
    net.concatenate(name, {a, b, c, d});
}

void googlenet(Builder& net) {
    net.convolution("conv1", {64, 7, 2}).relu().max_pool("pool1", 3, 2).local_response_normalization();
    net.convolution("conv2_reduce", {64}).relu().convolution("conv2", {192, 3}).relu();
    net.local_response_normalization().max_pool("pool2", 3, 2);
    inception(net, "3a", {64, 96, 128, 16, 32, 32});
    inception(net, "3b", {128, 128, 192, 32, 96, 64});
    net.max_pool("pool3", 3, 2);
    inception(net, "4a", {192, 96, 208, 16, 48, 64});
    inception(net, "4b", {160, 112, 224, 24, 64, 64});
    inception(net, "4c", {128, 128, 256, 24, 64, 64});
    inception(net, "4d", {112, 144, 288, 32, 64, 64});
    inception(net, "4e", {256, 160, 320, 32, 128, 128});
    net.max_pool("pool4", 3, 2);
    inception(net, "5a", {256, 160, 320, 32, 128, 128});
    inception(net, "5b", {384, 192, 384, 48, 128, 128});
    net.average("pool5").classifier("classifier", 1000);
}

/// Version 1.1.
void squeezenet(Builder& net) {
    net.convolution("conv1", {64, 3, 2, 0}).relu();
    for (unsigned fire = 2; fire <= 9; ++fire) {
        if (fire <= 6 && fire % 2 == 0) net.max_pool(fmt::format("pool{}", fire - 1), 3, 2);
        const std::string name = fmt::format("fire{}", fire);
        const unsigned squeezed = 16 * (fire / 2);
        net.convolution(name + "_squeeze1x1", {squeezed}).relu();
        net.concatenate(name, {net.branch().convolution(name + "_expand1x1", {4 * squeezed}).relu(),
                               net.branch().convolution(name + "_expand3x3", {4 * squeezed, 3}).relu()});
    }
    net.convolution("conv10", {1000}).relu().average("pool10").softmax();
}

/// With each stage's stride in its first 3x3 convolution, as torchvision has it.
void resnet50(Builder& net) {
    net.normalized_convolution("conv1", {64, 7, 2}).relu().max_pool("pool1", 3, 2, 1, DimensionRoundingType::FLOOR);
    constexpr std::array units{3U, 4U, 6U, 3U};
    for (unsigned block = 0; block < units.size(); ++block)
        for (unsigned unit = 0; unit < units[block]; ++unit) {
            const std::string name = fmt::format("block{}_unit{}", block + 1, unit + 1);
            const unsigned width = 64U << block, stride = block > 0 && unit == 0 ? 2 : 1;
            Builder shortcut = net.branch();
            if (unit == 0) shortcut.normalized_convolution(name + "_shortcut", {4 * width, 1, stride}, 0.7);
            net.normalized_convolution(name + "_conv1", {width}).relu();
            net.normalized_convolution(name + "_conv2", {width, 3, stride}).relu();
            net.normalized_convolution(name + "_conv3", {4 * width}, 0.4).add(name, shortcut).relu();
        }
    net.average("pool5").classifier("logits", 1000);
}

void mobilenet_v1(Builder& net) {
    net.normalized_convolution("conv0", {32, 3, 2}).relu6();
    constexpr std::array filters{64U, 128U, 128U, 256U, 256U, 512U, 512U, 512U, 512U, 512U, 512U, 1024U, 1024U};
    for (size_t i = 0; i < filters.size(); ++i) {
        const std::string name = fmt::format("conv{}", i + 1);
        net.normalized_depthwise(name + "_depthwise", i > 0 && filters[i] != filters[i - 1] ? 2 : 1).relu6();
        net.normalized_convolution(name + "_pointwise", {filters[i]}).relu6();
    }
    net.average("pool").classifier("logits", 1000);
}

void mobilenet_v2(Builder& net) {
    struct Stage {
        unsigned expansion, filters, blocks, stride;
    };
    constexpr std::array<Stage, 7> stages{
        {{1, 16, 1, 1}, {6, 24, 2, 2}, {6, 32, 3, 2}, {6, 64, 4, 2}, {6, 96, 3, 1}, {6, 160, 3, 2}, {6, 320, 1, 1}}};
    unsigned channels = 32, number = 0;
    net.normalized_convolution("conv0", {channels, 3, 2}).relu6();
    for (const Stage& stage : stages)
        for (unsigned block = 0; block < stage.blocks; ++block) {
            const std::string name = fmt::format("block{}", ++number);
            const Builder shortcut = net.branch();
            if (stage.expansion > 1) net.normalized_convolution(name + "_expand", {stage.expansion * channels}).relu6();
            net.normalized_depthwise(name + "_depthwise", block == 0 ? stage.stride : 1).relu6();
            net.normalized_convolution(name + "_project", {stage.filters}, block == 0 ? 0.7 : 0.4);
            if (block > 0) net.add(name, shortcut);
            channels = stage.filters;
        }
    net.normalized_convolution("conv1", {1280}).relu6().average("pool").classifier("logits", 1000);
}

constexpr std::array<Definition, 8> all{{{"LeNet5", 28, 1, "unit", lenet5},
                                         {"AlexNet", 227, 3, "caffe", alexnet},
                                         {"VGG16", 224, 3, "caffe", vgg16},
                                         {"GoogLeNet", 224, 3, "caffe", googlenet},
                                         {"SqueezeNet", 224, 3, "caffe", squeezenet},
                                         {"ResNet50", 224, 3, "caffe", resnet50},
                                         {"MobileNetV1", 224, 3, "tf", mobilenet_v1},
                                         {"MobileNetV2", 224, 3, "tf", mobilenet_v2}}};

} // namespace

graph::Graph Definition::build(const Settings& settings) const {
    using namespace graph::frontend;
    if (settings.batches == 0 || settings.thinning == 0)
        throw Error("a network's batches and thinning must be 1 or more");
    const size_t side = settings.size > 0 ? settings.size : size;
    const TensorShape shape =
        graph_utils::permute_shape({side, side, channels, settings.batches}, DataLayout::NCHW, settings.layout);
    Stream stream(0, std::string(name));
    stream << InputLayer(TensorDescriptor(shape, DataType::F32).set_layout(settings.layout), nullptr).set_name("input");
    Builder net(stream, settings);
    add_layers(net);
    stream.graph().add_output("output", net.tail());
    return std::move(stream.graph());
}

std::span<const Definition> definitions() {
    return all;
}

const Definition& definition(std::string_view name) {
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    std::vector<std::string_view> names;
    for (const Definition& network : all) {
        if (std::ranges::equal(network.name, name, {}, lower, lower)) return network;
        names.push_back(network.name);
    }
    throw Error(fmt::format("there is no network '{}', only {}", name, fmt::join(names, ", ")));
}

} // namespace arm_compute::networks
