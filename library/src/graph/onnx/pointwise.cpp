// Activations, arithmetic, casts and quantisation.
#include "graph/onnx/node_context.h"

#include <cfloat>
#include <cmath>

namespace arm_compute::graph::onnx_import {
namespace {

using enum ActivationLayerInfo::ActivationFunction;

Value activated(NodeContext& n, const ActivationLayerInfo& info) {
    return n.add(node::Activation{info}, {n.real_input(0)});
}

/// A constant of change(element), as exporters compute paddings.
template <class Change>
Value mapped(NodeContext& n, const Change& change) {
    require(!n.is_computed(0), "it is supported on constants and shapes only");
    std::vector<double> numbers = n.numbers(n.input(0));
    std::ranges::transform(numbers, numbers.begin(), change);
    return make_constant(n.input(0).dims, n.input(0).type, numbers);
}

Value clip(NodeContext& n) {
    const auto limit = [&](const char* name, size_t index, float fallback) {
        const double value = n.has_input(index) ? n.scalar_input(index) : n.real(name, fallback);
        return static_cast<float>(std::clamp<double>(value, -FLT_MAX, FLT_MAX));
    };
    const float high = limit("max", 2, FLT_MAX), low = std::min(high, limit("min", 1, -FLT_MAX));
    if (n.input(0).is_constant()) return mapped(n, [=](double x) { return std::clamp<double>(x, low, high); });
    if (low != 0) return activated(n, {LU_BOUNDED_RELU, high, low});
    return activated(n, high == FLT_MAX ? ActivationLayerInfo(RELU) : ActivationLayerInfo(BOUNDED_RELU, high));
}

Value hard_sigmoid(NodeContext& n) {
    return n.add(node::Activation{{BOUNDED_RELU, 1}},
                 {activated(n, {LINEAR, n.real("alpha", 0.2F), n.real("beta", 0.5F)})});
}

/// Two constants, broadcast against each other.
Value folded(NodeContext& n, const Value& a, const Value& b, double (*combine)(double, double)) {
    const std::array operands{n.numbers(a), n.numbers(b)};
    const size_t rank = std::max(a.dims.size(), b.dims.size());
    std::array extents{a.dims, b.dims};
    for (Dims& own : extents) own.insert(own.begin(), rank - own.size(), 1);
    Dims dims = extents[0];
    for (size_t axis = 0; axis < rank; ++axis) {
        if (dims[axis] == 1) dims[axis] = extents[1][axis];
        require(extents[1][axis] == dims[axis] || extents[1][axis] == 1, "its operands' shapes do not broadcast");
    }
    const auto at = [&](size_t operand, size_t position) {
        size_t found = 0, step = 1;
        for (size_t axis = rank; axis-- > 0; position /= static_cast<size_t>(dims[axis])) {
            const auto extent = static_cast<size_t>(extents[operand][axis]);
            found += position % extent * step;
            step *= extent;
        }
        return operands[operand][found];
    };
    n.count_folded(element_count(dims));
    std::vector<double> results(element_count(dims));
    for (size_t i = 0; i < results.size(); ++i) results[i] = combine(at(0, i), at(1, i));
    return make_constant(dims, a.type, results);
}

/// Add, Sub, Mul, and Sum with any number of terms.
template <EltwiseOperation Kind>
Value arithmetic(NodeContext& n) {
    const auto combine = [](double a, double b) {
        return Kind == EltwiseOperation::Add ? a + b : Kind == EltwiseOperation::Sub ? a - b : a * b;
    };
    Value value = n.input(0);
    for (size_t i = 1; i < n.input_count(); ++i) {
        if (value.is_constant() && n.input(i).is_constant())
            value = folded(n, value, n.input(i), combine);
        else
            value = n.add(node::Eltwise{Kind}, {value, n.real_input(i)});
    }
    return value;
}

Value divide(NodeContext& n) {
    require(!n.is_computed(1), "only division by a constant is supported");
    const Value &dividend = n.input(0), &divisor = n.input(1);
    const auto quotient = [](double a, double b) { return a / b; };
    if (dividend.is_constant()) return folded(n, dividend, divisor, quotient);
    const Value reciprocal = folded(n, make_constant({}, divisor.type, std::array{1}), divisor, quotient);
    return n.add(node::Eltwise{EltwiseOperation::Mul}, {n.real_input(0), reciprocal});
}

Value cast(NodeContext& n) {
    constexpr int64_t boolean = 9;
    const int64_t to = n.integer("to", 0);
    const DataType type = data_type_of(to);
    require(type != DataType::UNKNOWN && to != boolean, "a cast to type {} is not supported", to);
    const Value& input = n.input(0);
    if (type == input.type) return input;
    require(input.is_constant(), "only constants can change their type");
    return make_constant(input.dims, type, n.numbers(input));
}

/// The scales and zero points of QuantizeLinear and DequantizeLinear.
struct Scaling {
    explicit Scaling(NodeContext& n) {
        require(n.integer("block_size", 0) == 0, "quantisation in blocks is not supported");
        for (const double scale : n.numbers(n.real_input(1))) scales.push_back(static_cast<float>(scale));
        zeros = n.has_input(2) ? n.numbers(n.input(2)) : std::vector<double>(scales.size());
        require(!scales.empty() && zeros.size() == scales.size(), "its scales and zero points do not pair up");
        for (size_t i = 0; i < scales.size(); ++i)
            require(scales[i] > 0 && std::isfinite(scales[i]) && std::abs(zeros[i]) <= INT32_MAX,
                    "a scale is {} with a zero point of {}", scales[i], zeros[i]);
        if (scales.size() == 1) return;
        const Value& input = n.input(0);
        require(input.is_constant(), "only constants can have a scale for each channel");
        axis = checked_axis(n.integer("axis", 1), input.rank());
        require(input.dims[axis] == std::ssize(scales), "it has {} scales for {} channels", scales.size(),
                input.dims[axis]);
        run = element_count(std::span(input.dims).subspan(axis + 1));
    }

    QuantizationInfo quantization() const { return {scales, {static_cast<int32_t>(zeros[0])}}; }

    /// A constant of change(element, its scale, its zero point).
    template <class Change>
    Value applied(NodeContext& n, DataType type, const Change& change) const {
        std::vector<double> numbers = n.numbers(n.input(0));
        for (size_t i = 0; i < numbers.size(); ++i)
            numbers[i] = change(numbers[i], scales[i / run % scales.size()], zeros[i / run % scales.size()]);
        return make_constant(n.input(0).dims, type, numbers);
    }

    std::vector<float> scales;
    std::vector<double> zeros;
    size_t axis = 0, run = 1;
};

DataType asymmetric(DataType stored) {
    return stored == DataType::U8 ? DataType::QASYMM8 : stored == DataType::S8 ? DataType::QASYMM8_SIGNED : stored;
}

Value quantize(NodeContext& n) {
    const Scaling scaling(n);
    const int64_t asked = n.integer("output_dtype", 0);
    const DataType type = n.has_input(2) ? n.input(2).type : asked != 0 ? data_type_of(asked) : DataType::U8;
    require(type == DataType::U8 || type == DataType::S8, "only 8-bit integers are supported");
    if (!n.real_input(0).is_constant())
        return n.add(node::Quantize{asymmetric(type)}, {n.input(0)}, scaling.quantization());
    return scaling.applied(n, type, [](double real, float scale, double zero) {
        return std::nearbyint(static_cast<float>(real) / scale) + zero;
    });
}

Value dequantize(NodeContext& n) {
    const Scaling scaling(n);
    const int64_t asked = n.integer("output_dtype", 0);
    const DataType type = asked != 0 ? data_type_of(asked) : n.input(1).type;
    require(type == DataType::F32 || type == DataType::F16, "only F32 and F16 results are supported");
    Value value = n.input(0);
    if (!value.is_constant()) {
        require(n.graph().descriptor(value.node).quant_info == scaling.quantization(),
                "its input does not come from a QuantizeLinear of the same scale and zero point");
        return n.add(node::Dequantize{0, type}, {value});
    }
    // In the forms that quantised layers take, the integers stay as they are.
    const bool symmetric = std::ranges::count(scaling.zeros, 0) == std::ssize(scaling.zeros);
    DataType stored = value.type == DataType::S32 && symmetric ? DataType::S32 : DataType::UNKNOWN;
    if (scaling.scales.size() == 1 && asymmetric(value.type) != value.type) stored = asymmetric(value.type);
    if (scaling.scales.size() > 1 && value.type == DataType::S8 && symmetric) stored = DataType::QSYMM8_PER_CHANNEL;
    if (stored == DataType::UNKNOWN)
        return scaling.applied(n, type,
                               [](double integer, float scale, double zero) { return (integer - zero) * scale; });
    value.type = type;
    value.dequantization = {stored, scaling.quantization(), scaling.axis};
    return value;
}

Value dropout(NodeContext& n) {
    require(!n.has_input(2) || n.scalar_input(2) == 0, "training mode is not supported");
    return n.input(0);
}

} // namespace

std::vector<Importer> pointwise_importers() {
    return {
        {"Relu", [](NodeContext& n) { return activated(n, RELU); }},
        {"LeakyRelu", [](NodeContext& n) { return activated(n, {LEAKY_RELU, n.real("alpha", 0.01F)}); }, {"alpha"}},
        {"Elu", [](NodeContext& n) { return activated(n, {ELU, n.real("alpha", 1)}); }, {"alpha"}},
        {"Sigmoid", [](NodeContext& n) { return activated(n, LOGISTIC); }},
        {"Tanh", [](NodeContext& n) { return activated(n, {TANH, 1, 1}); }},
        {"Softplus", [](NodeContext& n) { return activated(n, SOFT_RELU); }},
        {"HardSwish", [](NodeContext& n) { return activated(n, HARD_SWISH); }},
        {"Abs", [](NodeContext& n) { return activated(n, ABS); }},
        {"Sqrt", [](NodeContext& n) { return activated(n, SQRT); }},
        {"Neg", [](NodeContext& n) { return activated(n, {LINEAR, -1, 0}); }},
        {"Ceil", [](NodeContext& n) { return mapped(n, [](double x) { return std::ceil(x); }); }},
        {"Floor", [](NodeContext& n) { return mapped(n, [](double x) { return std::floor(x); }); }},
        {"HardSigmoid", hard_sigmoid, {"alpha", "beta"}},
        {"Clip", clip, {"max", "min"}},
        {"Add", arithmetic<EltwiseOperation::Add>},
        {"Sum", arithmetic<EltwiseOperation::Add>},
        {"Sub", arithmetic<EltwiseOperation::Sub>},
        {"Mul", arithmetic<EltwiseOperation::Mul>},
        {"Div", divide},
        {"Cast", cast, {"round_mode", "saturate", "to"}},
        {"QuantizeLinear", quantize, {"axis", "block_size", "output_dtype", "precision", "saturate"}},
        {"DequantizeLinear", dequantize, {"axis", "block_size", "output_dtype"}},
        {"Identity", [](NodeContext& n) { return n.input(0); }},
        {"Dropout", dropout, {"ratio", "seed"}},
    };
}

} // namespace arm_compute::graph::onnx_import
