#include "graph/nodes.h"

#include "graph/lowering.h"
#include "operators/checks.h"

namespace arm_compute::graph {
namespace {

using enum DataLayoutDimension;

void check_input_count(const Node& node, const Operands& inputs) {
    size_t least = 1, most = 1;
    if (has_weights(node)) least = 2, most = node.is<node::Convolution>() ? 4 : 3;
    if (node.is<node::BatchNormalization>()) least = 3, most = 5;
    if (node.is<node::Eltwise>()) least = most = 2;
    if (node.is<node::Concatenate>()) least = most = std::max<size_t>(inputs.size(), 1);
    require(inputs.size() <= most, "it has {} inputs, but takes at most {}", inputs.size(), most);
    for (size_t i = 0; i < least; ++i) require(i < inputs.size() && inputs[i], "input {} is missing", i);
}

size_t checked_axis(size_t axis) {
    require(axis < MAX_DIMS, "the axis is {}, but must be below {}", axis, MAX_DIMS);
    return axis;
}

TensorShape with_plane(const TensorDescriptor& maps, size_t width, size_t height) {
    return TensorShape(maps.shape).set(maps.index(WIDTH), width).set(maps.index(HEIGHT), height);
}

TensorShape slid_over(const TensorDescriptor& maps, Size2D window, const PadStrideInfo& step, Size2D dilation) {
    return with_plane(maps,
                      window_count("the windows", "x", maps.extent(WIDTH) + step.pad_left() + step.pad_right(),
                                   window.width, step.stride().first, dilation.width, step.round()),
                      window_count("the windows", "y", maps.extent(HEIGHT) + step.pad_top() + step.pad_bottom(),
                                   window.height, step.stride().second, dilation.height, step.round()));
}

TensorShape pooled(const TensorDescriptor& maps, const PoolingLayerInfo& info) {
    if (info.is_global_pooling) return with_plane(maps, 1, 1);
    require(info.pool_size.area() > 0, "the window is empty");
    const PadStrideInfo& step = info.pad_stride_info;
    TensorShape shape = slid_over(maps, info.pool_size, step, {1, 1});
    const auto drop_window_in_padding = [&](size_t axis, size_t stride, size_t before) {
        if (step.round() == DimensionRoundingType::CEIL && (shape[axis] - 1) * stride >= maps.shape[axis] + before)
            shape.set(axis, shape[axis] - 1);
    };
    drop_window_in_padding(maps.index(WIDTH), step.stride().first, step.pad_left());
    drop_window_in_padding(maps.index(HEIGHT), step.stride().second, step.pad_top());
    return shape;
}

TensorShape spread(const TensorDescriptor& maps, Size2D kernel, const PadStrideInfo& step) {
    const auto side = [](size_t inputs, size_t stride, size_t taps, size_t padding) {
        const size_t span = (inputs - 1) * stride + taps;
        require(padding < span, "a padding of {} leaves nothing of {} outputs", padding, span);
        return span - padding;
    };
    return with_plane(
        maps, side(maps.extent(WIDTH), step.stride().first, kernel.width, size_t{step.pad_left()} + step.pad_right()),
        side(maps.extent(HEIGHT), step.stride().second, kernel.height, size_t{step.pad_top()} + step.pad_bottom()));
}

TensorShape infer_shape(const Node& node, const Operands& inputs) {
    const TensorDescriptor& in = inputs[0]->output;
    require(!reads_layout(node) || in.layout != DataLayout::UNKNOWN, "the input's layout must be NCHW or NHWC");
    const auto kernel = [&] {
        const TensorShape& weights = inputs[weights_slot]->output.shape;
        return Size2D(weights[in.index(WIDTH)], weights[in.index(HEIGHT)]);
    };
    const auto filters = [&] { return inputs[weights_slot]->output.shape[filter_axis(node, in.layout)]; };
    const auto filtered = [&](TensorShape plane) { return plane.set(in.index(CHANNEL), filters()); };
    TensorShape shape = in.shape;
    std::visit(Overloaded{
                   [&](const node::Convolution& n) {
                       shape = filtered(slid_over(in, kernel(), n.info.conv_info, n.info.dilation));
                   },
                   [&](const node::DepthwiseConvolution& n) {
                       shape = filtered(slid_over(in, kernel(), n.conv_info, n.dilation));
                   },
                   [&](const node::Deconvolution& n) { shape = filtered(spread(in, kernel(), n.conv_info)); },
                   [&](const node::FullyConnected&) {
                       const size_t depth = inputs[weights_slot]->output.shape.total_size() / filters();
                       shape = TensorShape(filters(), in.shape[in.shape.total_size_lower(3) == depth ? 3 : 1]);
                   },
                   [&](const node::Pooling& n) { shape = pooled(in, n.info); },
                   [&](const node::Resize& n) { shape = with_plane(in, n.size.width, n.size.height); },
                   [&](const node::Reshape& n) { shape = n.shape; },
                   [&](const node::Flatten&) { shape.collapse(3); },
                   [&](const node::Permute& n) { shape = permuted(shape, n.order); },
                   [&](const node::Reduction& n) { shape.set(checked_axis(n.axis), 1); },
                   [&](const node::Concatenate& n) {
                       shape.set(checked_axis(n.axis), 0);
                       for (const Node* part : inputs) shape.set(n.axis, shape[n.axis] + part->output.shape[n.axis]);
                   },
                   [&](const node::Eltwise&) {
                       for (size_t d = 0; d < MAX_DIMS; ++d)
                           shape.set(d, std::max(shape[d], inputs[1]->output.shape[d]));
                   },
                   [](const auto&) {},
               },
               node.operation);
    return shape;
}

/// Constants are converted on the host, in more ways than the operators offer.
void check_constant_conversion(const TensorDescriptor& real, const TensorDescriptor& steps, size_t axis) {
    require(is_data_type_float(real.data_type) && real.data_type != DataType::F64,
            "the real values are {}, but must be F32 or F16", to_string(real.data_type));
    const DataType type = steps.data_type;
    require(is_data_type_quantized_asymmetric(type) || type == DataType::QSYMM8_PER_CHANNEL || type == DataType::S32,
            "the quantised values are {}, but must be of a quantised 8-bit type or S32", to_string(type));
    const size_t channels = steps.shape[checked_axis(axis)];
    const size_t scales = steps.quant_info.scale().size(), offsets = steps.quant_info.offset().size();
    require((scales == 1 || scales == channels) && (offsets <= 1 || offsets == channels),
            "there are {} scales and {} offsets for the {} channels along axis {}", scales, offsets, channels, axis);
    for (const float scale : steps.quant_info.scale())
        require(scale > 0 && scale <= std::numeric_limits<float>::max(), "a scale is {}, but must be positive", scale);
}

} // namespace

ActivationLayerInfo* activation_of(Node& node) {
    return std::visit(Overloaded{
                          [](node::Convolution& n) { return &n.info.act_info; },
                          [](node::DepthwiseConvolution& n) { return &n.act_info; },
                          [](node::FullyConnected& n) { return &n.info.activation_info; },
                          [](node::BatchNormalization& n) { return &n.act_info; },
                          [](node::Eltwise& n) { return &n.act_info; },
                          [](auto&) -> ActivationLayerInfo* { return nullptr; },
                      },
                      node.operation);
}

size_t filter_axis(const Node& node, DataLayout layout) {
    if (const auto* const dense = node.as<node::FullyConnected>())
        return dense->info.transpose_weights && !dense->info.are_weights_reshaped ? 1 : 0;
    return node.is<node::DepthwiseConvolution>() ? get_data_layout_dimension_index(layout, CHANNEL) : 3;
}

PermutationVector full_order(const PermutationVector& order) {
    const PermutationVector identity(0, 1, 2, 3, 4, 5);
    PermutationVector full = identity;
    for (size_t d = 0; d < order.num_dimensions(); ++d) full[d] = order[d];
    require(std::ranges::is_permutation(full, identity), "the order must hold each of its dimensions once");
    return full;
}

TensorShape permuted(const TensorShape& shape, const PermutationVector& order) {
    const PermutationVector full = full_order(order);
    TensorShape result;
    for (size_t d = 0; d < MAX_DIMS; ++d) result.set(d, shape[full[d]]);
    return result;
}

TensorDescriptor infer_output(const Node& node, const Operands& inputs, const QuantizationInfo& quantization) {
    check_input_count(node, inputs);
    TensorDescriptor result = inputs[0]->output;
    result.shape = infer_shape(node, inputs);
    require(result.shape.total_size() > 0, "the result would have no elements");
    const auto retag = [&](DataLayout layout) {
        result.layout = layout == DataLayout::UNKNOWN ? result.layout : layout;
    };
    const auto tag_of_data = [&] {
        const auto data = std::ranges::find_if_not(inputs, &Node::is<node::Constant>);
        if (data != inputs.end()) result.layout = (*data)->output.layout;
    };
    std::visit(Overloaded{
                   [&](const node::Reshape& n) { retag(n.layout); },
                   [&](const node::Permute& n) { retag(n.layout); },
                   [&](const node::Eltwise&) { tag_of_data(); },
                   [&](const node::Concatenate&) { tag_of_data(); },
                   [&](const node::Quantize& n) { result.data_type = n.data_type; },
                   [&](const node::Dequantize& n) { result.data_type = n.data_type; },
                   [&](const node::Softmax&) {
                       result.quant_info = {1.0F / 256, result.data_type == DataType::QASYMM8_SIGNED ? -128 : 0};
                   },
                   [](const auto&) {},
               },
               node.operation);
    if (!quantization.empty()) result.quant_info = quantization;
    if (is_data_type_float(result.data_type)) result.quant_info = {};
    return result;
}

Status validate(const Node& node, const Operands& inputs, bool folded) {
    Status status;
    const Status own = status_of(kind_of(node.operation), [&] {
        const TensorDescriptor& in = inputs[0]->output;
        if (folded) {
            if (const auto* const n = node.as<node::Quantize>())
                return check_constant_conversion(in, node.output, n->axis);
            if (const auto* const n = node.as<node::Dequantize>())
                return check_constant_conversion(node.output, in, n->axis);
        }
        if (repeats_input(node) || is_any<node::Permute, node::ChannelShuffle>(node))
            require(node.output.quant_info == in.quant_info, "it cannot change the quantisation");
        if (const auto* const n = node.as<node::Reduction>())
            require(n->operation != ReductionOperation::ARG_IDX_MAX && n->operation != ReductionOperation::ARG_IDX_MIN,
                    "a graph cannot reduce to an index");

        std::vector<TensorInfo> infos;
        std::vector<const TensorInfo*> pointers;
        infos.reserve(inputs.size());
        for (const Node* input : inputs)
            pointers.push_back(input ? &infos.emplace_back(input->output.info()) : nullptr);
        const TensorInfo output = node.output.info();
        with_operator(
            node.operation, pointers, &output,
            [&]<class Op>(std::type_identity<Op>, const auto&... arguments) { status = Op::validate(arguments...); });
    });
    return own ? status : own;
}

} // namespace arm_compute::graph
