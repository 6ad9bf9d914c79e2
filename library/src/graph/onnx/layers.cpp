// Convolutions, products, pooling, normalisation and reductions.
#include "graph/onnx/node_context.h"

namespace arm_compute::graph::onnx_import {
namespace {

using Function = ActivationLayerInfo::ActivationFunction;

/// An attribute with a number for each side or axis of a plane.
Dims plane_attribute(const NodeContext& n, const std::string& name, size_t count, int64_t least) {
    const Dims values = n.integers(name, Dims(count, least));
    require(values.size() == count, "only 2-D windows are supported");
    for (const int64_t value : values) require(value >= least && value <= UINT16_MAX, "{} holds {}", name, value);
    return values;
}

Size2D plane_size(const Dims& height_width) {
    return {static_cast<size_t>(height_width[1]), static_cast<size_t>(height_width[0])};
}

/// How a convolution's or a pooling's window moves.
struct Sliding {
    explicit Sliding(const NodeContext& n)
        : kernel(plane_attribute(n, "kernel_shape", 2, 1)), strides(plane_attribute(n, "strides", 2, 1)),
          dilations(plane_attribute(n, "dilations", 2, 1)), pads(plane_attribute(n, "pads", 4, 0)),
          auto_pad(n.text("auto_pad", "NOTSET")),
          rounding(n.integer("ceil_mode", 0) != 0 && auto_pad == "NOTSET" ? DimensionRoundingType::CEIL
                                                                          : DimensionRoundingType::FLOOR) {
        require(auto_pad == "NOTSET" || auto_pad == "VALID" || auto_pad == "SAME_UPPER" || auto_pad == "SAME_LOWER",
                "auto_pad is '{}'", auto_pad);
    }

    PadStrideInfo over(const Value& input) const {
        require(input.rank() == 4, "only 2-D windows are supported");
        Dims all = auto_pad == "NOTSET" ? pads : Dims(4);
        for (size_t axis = 0; axis < 2 && auto_pad.starts_with("SAME"); ++axis) {
            const int64_t extent = input.dims[2 + axis], last_start = (extent - 1) / strides[axis] * strides[axis];
            const int64_t total = std::max<int64_t>(last_start + (kernel[axis] - 1) * dilations[axis] + 1 - extent, 0);
            require(total <= UINT16_MAX, "auto_pad comes to {}", total);
            all[axis] = (total + (auto_pad == "SAME_LOWER")) / 2;
            all[2 + axis] = total - all[axis];
        }
        const auto side = [&](size_t i) { return static_cast<unsigned>(all[i] + input.padding[i]); };
        return {static_cast<unsigned>(strides[1]),
                static_cast<unsigned>(strides[0]),
                side(1),
                side(3),
                side(0),
                side(2),
                rounding};
    }

    Dims kernel, strides, dilations, pads;
    std::string auto_pad;
    DimensionRoundingType rounding;
};

Value convolution(NodeContext& n) {
    Sliding sliding(n);
    const int64_t groups = n.integer("group", 1);
    require(groups >= 1 && groups <= max_elements, "group is {}", groups);
    std::vector<Value> inputs{n.padded_input(0), n.real_input(1)};
    if (n.has_input(2)) inputs.push_back(n.real_input(2));
    const Dims weights = inputs[1].dims;
    require(weights.size() == 4, "only 2-D windows are supported");
    const Dims kernel{weights[2], weights[3]};
    require(!n.attribute("kernel_shape") || sliding.kernel == kernel, "kernel_shape contradicts the weights");
    sliding.kernel = kernel;
    const PadStrideInfo pad_stride = sliding.over(inputs[0]);
    const Size2D dilation = plane_size(sliding.dilations);
    if (groups == 1 || groups != inputs[0].dims[1] || weights[1] != 1 || weights[0] % groups != 0)
        return n.add(node::Convolution{{pad_stride, dilation, {}, false, static_cast<unsigned>(groups)}}, inputs);
    inputs[1] = n.reshaped(inputs[1], {weights[0], weights[2], weights[3]});
    return n.add(node::DepthwiseConvolution{pad_stride, static_cast<unsigned>(weights[0] / groups), dilation}, inputs);
}

Value pooling(NodeContext& n) {
    const Sliding sliding(n);
    require(n.attribute("kernel_shape"), "kernel_shape is missing");
    require(sliding.dilations == Dims{1, 1}, "dilated pooling is not supported");
    const bool is_max = n.type() == "MaxPool";
    bool counts_padding = n.integer("count_include_pad", 0) != 0;
    const Value& input = n.padded_input(0);
    const PadStrideInfo pad_stride = sliding.over(input);
    if (input.padding != Value().padding) {
        // Pad's zeros are elements: they count in an average, and would beat negative values to a maximum.
        const auto* const before = n.graph().node(input.node).as<node::Activation>();
        const bool own_padding = sliding.over({input.dims}).has_padding();
        require(sliding.rounding == DimensionRoundingType::FLOOR &&
                    (is_max ? before && before->info.activation() == Function::RELU : counts_padding || !own_padding),
                "the Pad before it cannot become its own padding");
        counts_padding = true;
    }
    if (sliding.kernel == Dims{1, 1} && sliding.strides == Dims{1, 1} && !pad_stride.has_padding()) return input;
    return n.add(node::Pooling{{is_max ? PoolingType::MAX : PoolingType::AVG, plane_size(sliding.kernel), pad_stride,
                                !is_max && !counts_padding}},
                 {input});
}

template <PoolingType Type>
Value global_pooling(NodeContext& n) {
    require(n.input(0).rank() == 4, "only 2-D windows are supported");
    return n.add(node::Pooling{PoolingLayerInfo(Type)}, {n.real_input(0)});
}

template <ReductionOperation Reduce>
Value reduction(NodeContext& n) {
    const bool keep = n.integer("keepdims", 1) != 0, none_means_none = n.integer("noop_with_empty_axes", 0) != 0;
    Value value = n.real_input(0);
    std::set<size_t> axes;
    for (const int64_t axis : n.listed("axes", 1)) axes.insert(checked_axis(axis, value.rank()));
    if (axes.empty() && !none_means_none)
        for (size_t axis = 0; axis < value.dims.size(); ++axis) axes.insert(axis);
    if (value.rank() == 4 && axes == std::set<size_t>{2, 3} && Reduce != ReductionOperation::SUM)
        value = Reduce == ReductionOperation::MAX ? global_pooling<PoolingType::MAX>(n)
                                                  : global_pooling<PoolingType::AVG>(n);
    Dims kept;
    for (size_t axis = 0; axis < value.dims.size(); ++axis) {
        if (axes.contains(axis) && value.dims[axis] != 1)
            value = n.add(node::Reduction{Reduce, value.dims.size() - 1 - axis}, {value});
        if (keep || !axes.contains(axis)) kept.push_back(value.dims[axis]);
    }
    return n.reshaped(value, kept);
}

Value scaled(NodeContext& n, const Value& value, float factor) {
    return factor == 1 ? value : n.add(node::Activation{{Function::LINEAR, factor, 0}}, {value});
}

/// Gemm, and MatMul by a matrix.
Value product(NodeContext& n) {
    const bool transpose_a = n.integer("transA", 0) != 0, transpose_b = n.integer("transB", 0) != 0;
    const float alpha = n.real("alpha", 1), beta = n.real("beta", 1);
    const Value a = transpose_a ? n.transposed(n.real_input(0), {1, 0}) : n.real_input(0);
    const Value& b = n.real_input(1);
    require(a.rank() > 0 && a.size() > 0 && b.rank() == 2, "only a product with one matrix is supported");
    const int64_t depth = a.dims.back(), outputs = b.dims[transpose_b ? 0 : 1];
    require(depth == b.dims[transpose_b ? 1 : 0], "its operands' shapes do not match");
    std::vector<Value> inputs{n.reshaped(a, {static_cast<int64_t>(a.size()) / depth, depth}), b};
    const Value* const c = n.has_input(2) && beta != 0 ? &n.real_input(2) : nullptr;
    const bool is_bias = c && alpha == 1 && beta == 1 && (c->dims == Dims{outputs} || c->dims == Dims{1, outputs});
    if (is_bias) inputs.push_back(n.reshaped(*c, {outputs}));
    Dims dims = a.dims;
    dims.back() = outputs;
    Value result =
        scaled(n, n.reshaped(n.add(node::FullyConnected{{.transpose_weights = transpose_b}}, inputs), dims), alpha);
    if (!c || is_bias) return result;
    return n.add(node::Eltwise{EltwiseOperation::Add}, {result, scaled(n, *c, beta)});
}

Value batch_normalization(NodeContext& n) {
    require(n.integer("training_mode", 0) == 0, "training mode is not supported");
    const float epsilon = n.real("epsilon", 1e-5F);
    const Value& input = n.real_input(0);
    require(input.rank() >= 2, "its input has no channels");
    const auto plane = static_cast<int64_t>(element_count(std::span(input.dims).subspan(2)));
    const Value maps = input.rank() == 4 ? input : n.reshaped(input, {input.dims[0], input.dims[1], 1, plane});
    return n.reshaped(n.add(node::BatchNormalization{epsilon},
                            {maps, n.real_input(3), n.real_input(4), n.real_input(2), n.real_input(1)}),
                      input.dims);
}

Value local_response_normalization(NodeContext& n) {
    const int64_t size = n.integer("size", 0);
    require(size > 0 && size <= UINT16_MAX && size % 2 == 1, "size is {}, but must be odd", size);
    const NormalizationLayerInfo info(NormType::CROSS_MAP, static_cast<uint32_t>(size), n.real("alpha", 1e-4F),
                                      n.real("beta", 0.75F), n.real("bias", 1));
    require(n.input(0).rank() == 4, "only 2-D feature maps are supported");
    return n.add(node::Normalization{info}, {n.real_input(0)});
}

Value softmax(NodeContext& n) {
    const bool one_axis = n.opset() >= 13; // Before that, all axes from `axis` on were one.
    const int64_t given = n.integer("axis", one_axis ? -1 : 1);
    const Value& input = n.real_input(0);
    const std::span dims = input.dims;
    const size_t axis = checked_axis(given, input.rank()), end = one_axis ? axis + 1 : dims.size();
    const auto count = [](std::span<const int64_t> part) { return static_cast<int64_t>(element_count(part)); };
    const int64_t outer = count(dims.first(axis)), length = count(dims.subspan(axis, end - axis)),
                  inner = count(dims.subspan(end));
    if (inner == 1) return n.reshaped(n.add(node::Softmax{}, {n.reshaped(input, {outer, length})}), input.dims);
    const Value rows = n.transposed(n.reshaped(input, {outer, length, inner}), {0, 2, 1});
    return n.reshaped(n.transposed(n.add(node::Softmax{}, {rows}), {0, 2, 1}), input.dims);
}

Value pad(NodeContext& n) {
    const std::string mode = n.text("mode", "constant");
    Value value = n.padded_input(0);
    const Dims pads = n.listed("pads", 1);
    if (std::ranges::count(pads, 0) == std::ssize(pads)) return value;
    const double fill = n.has_input(2) ? n.scalar_input(2) : n.real("value", 0);
    require(mode == "constant" && fill == 0 && is_data_type_float(value.type) && !value.is_constant() &&
                value.rank() == 4 && pads.size() == 8 && !n.has_input(3) &&
                (pads[0] | pads[1] | pads[4] | pads[5]) == 0,
            "only zeros around the planes of NCHW feature maps are supported");
    for (size_t side = 0; side < 4; ++side) {
        const int64_t added = pads[side < 2 ? 2 + side : 4 + side];
        require(added >= 0 && added <= UINT16_MAX - value.padding[side], "pads holds {}", added);
        value.padding[side] += added;
        value.dims[2 + side % 2] += added;
    }
    return value;
}

} // namespace

std::vector<Importer> layer_importers() {
    using enum ReductionOperation;
    const std::vector<std::string_view> reducing{"axes", "keepdims", "noop_with_empty_axes"};
    return {
        {"Conv", convolution, {"auto_pad", "dilations", "group", "kernel_shape", "pads", "strides"}},
        {"MaxPool",
         pooling,
         {"auto_pad", "ceil_mode", "dilations", "kernel_shape", "pads", "storage_order", "strides"}},
        {"AveragePool",
         pooling,
         {"auto_pad", "ceil_mode", "count_include_pad", "dilations", "kernel_shape", "pads", "strides"}},
        {"GlobalMaxPool", global_pooling<PoolingType::MAX>},
        {"GlobalAveragePool", global_pooling<PoolingType::AVG>},
        {"ReduceMean", reduction<MEAN_SUM>, reducing},
        {"ReduceMax", reduction<MAX>, reducing},
        {"ReduceSum", reduction<SUM>, reducing},
        {"Gemm", product, {"alpha", "beta", "transA", "transB"}},
        {"MatMul", product},
        {"BatchNormalization", batch_normalization, {"epsilon", "momentum", "training_mode"}},
        {"LRN", local_response_normalization, {"alpha", "beta", "bias", "size"}},
        {"Softmax", softmax, {"axis"}},
        {"Pad", pad, {"mode", "pads", "value"}},
    };
}

} // namespace arm_compute::graph::onnx_import
