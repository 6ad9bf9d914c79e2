#include "reference/network.h"

#include "reference/movement.h"
#include "reference/pointwise.h"
#include "reference/reduction.h"
#include "reference/windows.h"

namespace arm_compute::reference {
namespace {

using namespace graph;

bool has_weights(const Node& layer) {
    return layer.is<node::Convolution>() || layer.is<node::DepthwiseConvolution>() || layer.is<node::FullyConnected>();
}

Storage storage_of(const Node& layer) {
    return {layer.output.data_type, layer.output.quant_info};
}

size_t filter_of(const Node& layer, const Index& index) {
    return layer.is<node::FullyConnected>() ? index[0] : channel_of(index, layer.output.layout);
}

/// The units of roundoff that a term may lose as part of a sum of `terms`, as in Sum.
double summing_error(size_t terms) {
    return (4 * std::sqrt(terms) + 2) * unit_roundoff;
}

/// Several scales run along `axis`.
Array dequantized(const Array& integers, size_t axis, DataType type) {
    Array reals(integers.shape(), type);
    const size_t scales = integers.quantization().scale().size(),
                 run = scales > 1 ? integers.shape().total_size_lower(axis) : reals.size();
    for (size_t start = 0; start < reals.size(); start += run) {
        const auto [scale, offset] = integers.quantization().uniform(start / run % scales);
        for (size_t i = start; i < start + run; ++i) reals.set(i, scale * (integers[i] - offset));
    }
    return reals;
}

Array squared(const Array& values) {
    Array squares(values.shape(), DataType::F32);
    for (size_t i = 0; i < values.size(); ++i) squares.set(i, values[i] * values[i]);
    return squares;
}

} // namespace

LayerReference::LayerReference(const Graph& graph, const std::map<NodeID, Array>& results, NodeID id, bool fast_math)
    : graph_(graph), results_(results), last_(id), fast_math_(fast_math) {
    oracle_ = computed(id);
}

bool LayerReference::is_constant(NodeID id) const {
    const Node& layer = node(id);
    const bool recasts = layer.is<node::Dequantize>() || layer.is<node::Reshape>() || layer.is<node::Permute>();
    return layer.is<node::Constant>() || (recasts && is_constant(layer.input(0)));
}

bool LayerReference::is_fused(NodeID id) const {
    return !results_.contains(id) && !is_constant(id) && !node(id).is<node::Dequantize>();
}

const Array& LayerReference::stored(NodeID id) {
    if (results_.contains(id)) return results_.at(id);
    if (stored_.contains(id)) return *stored_[id];
    const Node& layer = node(id);
    if (const auto* const dequantize = layer.as<node::Dequantize>())
        return *(stored_[id] = &keep(dequantized(stored(layer.input(0)), dequantize->axis, layer.output.data_type)));
    Array values(layer.output.shape, layer.output.data_type, layer.output.quant_info);
    if (const auto* const constant = layer.as<node::Constant>()) {
        std::memcpy(values.bytes().data(), constant->load().get(), values.bytes().size());
    } else {
        // Only what moves values about, and so has no error, disappears ahead of a node that is not pointwise.
        const Oracle oracle = computed(id);
        for (size_t i = 0; i < values.size(); ++i) values.set(i, oracle(index_in(values.shape(), i)).value);
    }
    return *(stored_[id] = &keep(std::move(values)));
}

const Array& LayerReference::reals(NodeID id) {
    if (!is_data_type_quantized(node(id).output.data_type)) return stored(id);
    if (!reals_.contains(id)) reals_[id] = &keep(dequantized(stored(id), 0, DataType::F32));
    return *reals_[id];
}

double LayerReference::dequantization_error(NodeID id) const {
    // A quantised layer never rounds its real inputs, and may scale the integers and the offset apart: 4 roundings of
    // up to 512 steps in F32, or one of 256 in F16.
    if (!node(id).is<node::Dequantize>() || !node(last_).is<node::Quantize>()) return 0;
    const double step = std::ranges::max(node(node(id).input(0)).output.quant_info.scale());
    return step * (node(id).output.data_type == DataType::F16 ? 0x1p-3 : 0x1p-13);
}

Oracle LayerReference::operand(NodeID id) {
    if (is_fused(id) && is_data_type_float(node(id).output.data_type)) return computed(id);
    // Where two quantised layers became one, what passes between them is not rounded.
    if (const NodeID steps = node(id).input(0);
        node(id).is<node::Dequantize>() && is_fused(steps) && node(steps).is<node::Quantize>())
        return operand(node(steps).input(0));
    return [&values = reals(id), error = dequantization_error(id)](const Index& i) {
        return Expected{values.at(i), error};
    };
}

Oracle LayerReference::computed(NodeID id) {
    const Node& layer = node(id);
    fused_.insert(id);
    ActivationLayerInfo activation;
    std::visit(
        [&](const auto& kind) {
            if constexpr (requires { kind.act_info; }) activation = kind.act_info;
            if constexpr (requires { kind.info.act_info; }) activation = kind.info.act_info;
            if constexpr (requires { kind.info.activation_info; }) activation = kind.info.activation_info;
            if constexpr (requires { kind.info.activation(); }) activation = kind.info;
        },
        layer.operation);
    const bool repeats = layer.is<node::Activation>() || layer.is<node::Quantize>() || layer.is<node::Dequantize>() ||
                         layer.is<node::Output>();
    const Oracle exact = repeats                                ? operand(layer.input(0))
                         : has_weights(layer)                   ? weighted(id)
                         : layer.is<node::Eltwise>()            ? elementwise(layer)
                         : layer.is<node::BatchNormalization>() ? normalized(layer)
                                                                : from_whole_inputs(layer);
    // reals() has rounded already, perhaps to the other side from an implementation.
    const double error = layer.is<node::Dequantize>() ? 2 * unit_roundoff : 0;
    return [exact, activation, error, storage = storage_of(layer)](const Index& i) {
        Expected x = exact(i);
        if (error > 0) x.bound += error * std::abs(x.value);
        return stored_in(storage, activated(x, activation));
    };
}

Oracle LayerReference::from_whole_inputs(const Node& layer) {
    std::vector<const Array*> inputs;
    double error = 0;
    for (const NodeID id : layer.inputs) {
        inputs.push_back(&reals(id));
        error = std::max(error, dequantization_error(id));
    }
    const Array& input = *inputs.at(0);
    const DataLayout layout = node(layer.input(0)).output.layout;
    terms_ += input.size() / layer.output.shape.total_size();
    const Oracle oracle = [&] {
        if (const auto* const kind = layer.as<node::Pooling>()) return pooling(input, layout, kind->info, {});
        if (const auto* const kind = layer.as<node::Normalization>())
            return normalization(input, layout, kind->info, {});
        if (const auto* const kind = layer.as<node::Softmax>()) return softmax(input, kind->beta, {});
        if (const auto* const kind = layer.as<node::Reduction>()) return reduction(input, kind->axis, kind->operation);
        if (const auto* const kind = layer.as<node::Concatenate>()) return concatenate(inputs, kind->axis, {});
        if (const auto* const kind = layer.as<node::Permute>()) return permute(input, kind->order);
        if (layer.is<node::Reshape>() || layer.is<node::Flatten>()) return reshape(input, layer.output.shape);
        throw std::invalid_argument("the reference for networks has no " + std::string(kind_of(layer.operation)));
    }();
    return [oracle, error](const Index& i) {
        const Expected x = oracle(i);
        return Expected{x.value, x.bound + error};
    };
}

Oracle LayerReference::elementwise(const Node& layer) {
    const NodeID left = layer.input(0), right = layer.input(1);
    const bool folds = (is_fused(left) && is_constant(right)) || (is_fused(right) && is_constant(left));
    folds_ += folds;
    const Oracle first = operand(left), second = operand(right);
    // A residual may be one more term of a convolution's sum, and a constant a part of its bias or its weights.
    const double share = folds ? shift_error(layer) : terms_ > 1 ? summing_error(terms_) : 0;
    return
        [=, absolute = subnormal_error_, operation = layer.as<node::Eltwise>()->operation](const Index& i) -> Expected {
            const Expected a = first(i), b = second(i);
            if (!a.is_defined() || !b.is_defined()) return Expected::anything();
            const double value = operation == EltwiseOperation::Mul   ? a.value * b.value
                                 : operation == EltwiseOperation::Add ? a.value + b.value
                                                                      : a.value - b.value;
            if (!std::isfinite(value)) return {value};
            if (operation == EltwiseOperation::Mul)
                return {value, std::abs(a.value) * b.bound + (std::abs(b.value) + b.bound) * a.bound + absolute};
            return {value, a.bound + b.bound + share * (std::abs(a.value) + std::abs(b.value))};
        };
}

Oracle LayerReference::normalized(const Node& layer) {
    const BatchStatistics s{reals(layer.input(1)), reals(layer.input(2)), optional_reals(layer.input(3)),
                            optional_reals(layer.input(4)), layer.as<node::BatchNormalization>()->epsilon};
    const NodeID before = layer.input(0);
    if (!is_fused(before) && dequantization_error(before) == 0)
        return batch_normalization(reals(before), s, layer.output.layout, {}, {});
    ++folds_;
    const Oracle input = operand(before);
    return [input, s, share = shift_error(layer), absolute = subnormal_error_,
            layout = layer.output.layout](const Index& i) -> Expected {
        const size_t c = channel_of(i, layout);
        const double factor = (s.gamma ? (*s.gamma)[c] : 1) / std::sqrt(s.var[c] + s.epsilon),
                     beta = s.beta ? (*s.beta)[c] : 0;
        const Expected x = input(i);
        const double y = factor * (x.value - s.mean[c]) + beta;
        if (!x.is_defined() || !std::isfinite(y)) return Expected::anything();
        // The factor has the error that batch_normalization() allows it.
        return {y, std::abs(factor) * (x.bound + 14 * unit_roundoff * std::abs(x.value - s.mean[c])) + absolute +
                       share * (std::abs(factor * s.mean[c]) + std::abs(beta))};
    };
}

double LayerReference::shift_error(const Node& layer) const {
    return summing_error(terms_) + folds_ * (layer.output.data_type == DataType::F16 ? 0x1p-11 : 2 * unit_roundoff);
}

Oracle LayerReference::refolded(const Node& layer, const Oracle& sums) {
    const bool is_half = layer.output.data_type == DataType::F16;
    // Sum leaves room for one more rounding of each term to F32.
    if (folds_ == 0 || (folds_ == 1 && !is_half && !fast_math_)) return sums;
    const Array& input = keep(squared(reals(layer.input(0))));
    const Array* const biases = optional_reals(layer.input(2));
    const Oracle squares =
        products(layer, input, keep(squared(reals(layer.input(1)))), biases ? &keep(squared(*biases)) : nullptr, false);
    // Hoeffding: independent errors add up to 6.5 times the root of the sum of their bounds' squares once in 10^9.
    const double share = 6.5 * (folds_ * (is_half ? 0x1p-11 : unit_roundoff) + (fast_math_ ? 2 * 0x1p-8 : 0));
    double largest = 1;
    for (size_t i = 0; i < input.size(); ++i) largest = std::max(largest, input[i]);
    subnormal_error_ = is_half ? 6.5 * 0x1p-25 * std::sqrt(largest * static_cast<double>(terms_)) : 0;
    return [sums, squares, share](const Index& i) {
        const Expected sum = sums(i);
        return std::isfinite(sum.value) ? Expected{sum.value, sum.bound + share * std::sqrt(squares(i).value)} : sum;
    };
}

/// With `as_run`, the bounds allow for the algorithms that the library may choose.
Oracle LayerReference::products(const Node& layer, const Array& input, const Array& weights, const Array* biases,
                                bool as_run) {
    const DataLayout layout = node(layer.input(0)).output.layout;
    // Once weights are folded, their BF16 values are no longer those of the graph's: refolded() answers for them.
    const bool fast_math = as_run && fast_math_ && folds_ == 0;
    if (const auto* const dense = layer.as<node::FullyConnected>()) {
        FullyConnectedLayerInfo info = dense->info;
        info.activation_info = {};
        info.enable_fast_math = fast_math;
        return fully_connected(input, layout, weights, biases, info, {});
    }
    if (const auto* const depthwise = layer.as<node::DepthwiseConvolution>())
        return depthwise_convolution(input, weights, biases, {layout, depthwise->conv_info, depthwise->dilation, 1},
                                     {});
    const Conv2dInfo& info = layer.as<node::Convolution>()->info;
    const ConvolutionGeometry geometry{layout, info.conv_info, info.dilation, info.num_groups};
    return convolution(input, weights, biases, as_run ? optional_reals(layer.input(3)) : nullptr, geometry,
                       {.fast_math = fast_math,
                        .winograd = as_run && may_use_winograd(weights.shape(), weights.type(), geometry, fast_math_)});
}

Oracle LayerReference::weighted(NodeID id) {
    const Node &layer = node(id), &input = node(layer.input(0)), &weights = node(layer.input(1));
    const size_t filters =
        layer.is<node::FullyConnected>() ? layer.output.shape[0] : layer.output.extent(DataLayoutDimension::CHANNEL);
    terms_ += weights.output.shape.total_size() / filters;
    const Array* const biases = optional_reals(layer.input(2));
    if (!is_fused(id) || !node(last_).is<node::Quantize>() || !input.is<node::Dequantize>() ||
        !weights.is<node::Dequantize>())
        return refolded(layer, products(layer, reals(layer.input(0)), reals(layer.input(1)), biases, true));

    // It ran on the integers, with each bias as a whole number of the unit of its sum.
    const Array &integers = stored(input.input(0)), &factors = stored(weights.input(0));
    const double rounding = layer.output.data_type == DataType::F16 ? 0x1p-11 : unit_roundoff;
    return [&, biases, rounding, sums = products(layer, integers, factors, nullptr, true)](const Index& i) {
        const size_t filter = filter_of(layer, i);
        const double bias = biases ? (*biases)[filter] : 0;
        const double unit =
            double{integers.quantization().uniform().scale} * factors.quantization().uniform(filter).scale;
        const Expected sum = sums(i);
        return Expected{sum.value + bias, sum.bound + std::abs(std::remainder(bias, unit)) +
                                              (12 * unit_roundoff + rounding) * std::abs(bias)};
    };
}

} // namespace arm_compute::reference
