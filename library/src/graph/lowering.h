#pragma once

#include "arm_compute/graph/Node.h"
#include "arm_compute/operators/BatchNormalization.h"
#include "arm_compute/operators/Convolution.h"
#include "arm_compute/operators/Deconvolution.h"
#include "arm_compute/operators/Dense.h"
#include "arm_compute/operators/Geometry.h"
#include "arm_compute/operators/Movement.h"
#include "arm_compute/operators/Pointwise.h"
#include "arm_compute/operators/Quantization.h"
#include "arm_compute/operators/Reduction.h"
#include "arm_compute/operators/Windows.h"
#include "graph/nodes.h"

namespace arm_compute::graph {

/// Calls use(std::type_identity<Op>, arguments...) with the operator that computes a node. `Tensor` is TensorInfo for
/// validate(), or ITensor for configure(). Absent inputs are null. Inputs and constants call nothing.
template <class Tensor, class Use>
void with_operator(const Operation& operation, const std::vector<Tensor*>& inputs, Tensor* out, const Use& use) {
    using std::type_identity;
    const auto in = [&](size_t index) { return index < inputs.size() ? inputs[index] : nullptr; };
    const auto eltwise = [&](const node::Eltwise& n) {
        constexpr ConvertPolicy saturate = ConvertPolicy::SATURATE;
        switch (n.operation) {
        case EltwiseOperation::Add:
            return use(type_identity<op::ArithmeticAddition>(), in(0), in(1), out, saturate, n.act_info);
        case EltwiseOperation::Sub:
            return use(type_identity<op::ArithmeticSubtraction>(), in(0), in(1), out, saturate, n.act_info);
        case EltwiseOperation::Mul:
            return use(type_identity<op::PixelWiseMultiplication>(), in(0), in(1), out, 1.0F, saturate,
                       RoundingPolicy::TO_ZERO, n.act_info);
        }
        throw Error("the element-wise operation is unknown");
    };
    const auto copy = [&] { use(type_identity<op::ReshapeLayer>(), in(0), out); };
    std::visit(
        Overloaded{
            [](const node::Input&) {},
            [](const node::Constant&) {},
            [&](const node::Output&) { copy(); },
            [&](const node::Reshape&) { copy(); },
            [&](const node::Flatten&) { copy(); },
            eltwise,
            [&](const node::Convolution& n) {
                use(type_identity<op::ResidualConvolutionLayer>(), in(0), in(1), in(2), in(3), out, n.info);
            },
            [&](const node::DepthwiseConvolution& n) {
                use(type_identity<op::DepthwiseConvolutionLayer>(), in(0), in(1), in(2), out, n.conv_info,
                    n.depth_multiplier, n.act_info, n.dilation);
            },
            [&](const node::Deconvolution& n) {
                use(type_identity<op::DeconvolutionLayer>(), in(0), in(1), in(2), out, n.conv_info);
            },
            [&](const node::FullyConnected& n) {
                use(type_identity<op::FullyConnectedLayer>(), in(0), in(1), in(2), out, n.info);
            },
            [&](const node::BatchNormalization& n) {
                use(type_identity<op::BatchNormalizationLayer>(), in(0), out, in(1), in(2), in(3), in(4), n.epsilon,
                    n.act_info);
            },
            [&](const node::Activation& n) { use(type_identity<op::ActivationLayer>(), in(0), out, n.info); },
            [&](node::Pooling n) {
                n.info.data_layout = DataLayout::UNKNOWN;
                use(type_identity<op::PoolingLayer>(), in(0), out, n.info);
            },
            [&](const node::Normalization& n) { use(type_identity<op::NormalizationLayer>(), in(0), out, n.info); },
            [&](const node::Softmax& n) { use(type_identity<op::SoftmaxLayer>(), in(0), out, n.beta); },
            [&](const node::Permute& n) { use(type_identity<op::Permute>(), in(0), out, n.order); },
            [&](const node::Concatenate& n) {
                use(type_identity<op::ConcatenateLayer>(), std::vector<const Tensor*>(inputs.begin(), inputs.end()),
                    out, n.axis);
            },
            [&](const node::Quantize&) { use(type_identity<op::QuantizationLayer>(), in(0), out); },
            [&](const node::Dequantize&) { use(type_identity<op::DequantizationLayer>(), in(0), out); },
            [&](const node::ChannelShuffle& n) { use(type_identity<op::ChannelShuffleLayer>(), in(0), out, n.groups); },
            [&](const node::Resize& n) {
                use(type_identity<op::Scale>(), in(0), out,
                    ScaleKernelInfo(n.interpolation, BorderMode::REPLICATE, {}, n.sampling, false, n.align_corners));
            },
            [&](const node::Reduction& n) {
                use(type_identity<op::ReductionOperation>(), in(0), out, static_cast<unsigned>(n.axis), n.operation);
            },
        },
        operation);
}

} // namespace arm_compute::graph
