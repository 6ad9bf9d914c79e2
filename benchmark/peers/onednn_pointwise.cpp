#include "benchmark/peers/onednn.h"

namespace arm_compute::test::onednn {
namespace {

struct Eltwise {
    algorithm function;
    float alpha = 0, beta = 0;
};

Eltwise eltwise_of(const ActivationLayerInfo& info) {
    using enum ActivationLayerInfo::ActivationFunction;
    const float a = info.a(), b = info.b();
    switch (info.activation()) {
    case LOGISTIC: return {algorithm::eltwise_logistic};
    case TANH: needs(a == 1 && b == 1, "TANH with A=1:B=1"); return {algorithm::eltwise_tanh};
    case RELU: return {algorithm::eltwise_relu};
    case BOUNDED_RELU: return {algorithm::eltwise_clip, 0, a};
    case LU_BOUNDED_RELU: needs(b <= a, "B at most A"); return {algorithm::eltwise_clip, b, a};
    case LEAKY_RELU: return {algorithm::eltwise_relu, a};
    case SOFT_RELU: return {algorithm::eltwise_soft_relu, 1};
    case ELU: return {algorithm::eltwise_elu, a};
    case ABS: return {algorithm::eltwise_abs};
    case SQUARE: return {algorithm::eltwise_square};
    case SQRT: return {algorithm::eltwise_sqrt};
    case LINEAR: return {algorithm::eltwise_linear, a, b};
    case HARD_SWISH: return {algorithm::eltwise_hardswish, 1.0F / 6, 0.5F};
    case IDENTITY: break;
    }
    return {algorithm::eltwise_linear, 1};
}

memory::dims flat(const Params& p) {
    return {static_cast<memory::dim>(p.shape("Shape").total_size())};
}

Kernel activation_layer(const Params& p, const Tensors& t) {
    needs(is_data_type_float(data_type(p)), "a float type: its activations take no scales");
    const auto [function, alpha, beta] = eltwise_of(activation(p));
    const memory::desc data(flat(p), type_of(t, "input"), Tag::a);
    Primitive primitive(t,
                        dnnl::eltwise_forward::primitive_desc(engine(), inference, function, data, data, alpha, beta));
    primitive.bind(DNNL_ARG_SRC, "input", flat(p), Tag::a);
    primitive.bind(DNNL_ARG_DST, "output", flat(p), Tag::a);
    return std::move(primitive).kernel();
}

/// Its binary primitive takes no offsets, so those are folded into linear steps after it.
Kernel addition(const Params& p, const Tensors& t) {
    needs(p.text("Repeat1") == "none" && p.text("Repeat2") == "none" && p.text("U8Inputs") == "none", "inputs alike");
    const bool quantized = is_data_type_quantized_asymmetric(data_type(p));
    needs(quantized || is_data_type_float(data_type(p)), "a float type, or an 8-bit one with an offset");
    const auto steps = [&](const char* name) { return t[name]->info()->quantization_info().uniform(); };
    Quantization scales;
    dnnl::post_ops after;
    if (quantized) {
        const UniformQuantizationInfo a = steps("input1"), b = steps("input2");
        scales.add_scale(DNNL_ARG_SRC_0, a.scale);
        scales.add_scale(DNNL_ARG_SRC_1, b.scale);
        after.append_eltwise(algorithm::eltwise_linear, 1,
                             -a.scale * static_cast<float>(a.offset) - b.scale * static_cast<float>(b.offset));
    }
    if (activation(p).enabled()) {
        const auto [function, alpha, beta] = eltwise_of(activation(p));
        after.append_eltwise(function, alpha, beta);
    }
    if (quantized)
        after.append_eltwise(algorithm::eltwise_linear, 1 / steps("output").scale,
                             static_cast<float>(steps("output").offset));
    scales.attributes.set_post_ops(after);
    const memory::desc data(flat(p), type_of(t, "output"), Tag::a);
    const dnnl::binary::primitive_desc description(engine(), algorithm::binary_add, data, data, data,
                                                   scales.attributes);
    Primitive primitive(t, description, std::move(scales));
    primitive.bind(DNNL_ARG_SRC_0, "input1", flat(p), Tag::a);
    primitive.bind(DNNL_ARG_SRC_1, "input2", flat(p), Tag::a);
    primitive.bind(DNNL_ARG_DST, "output", flat(p), Tag::a);
    return std::move(primitive).kernel();
}

/// Quantisation and dequantisation are reorders.
Kernel conversion(const Params& p, const Tensors& t) {
    for (const char* key : {"From", "DataType"})
        needs(p.text(key) != "U8" && p.text(key) != "QSYMM8_PER_CHANNEL", "one scale that is known beforehand");
    Quantization scales;
    scales.add(DNNL_ARG_SRC, *t["input"]);
    scales.add(DNNL_ARG_DST, *t["output"]);
    const auto tensor = [&](int argument, const char* name) {
        return scales.arguments[argument] = memory({flat(p), type_of(t, name), Tag::a}, engine(), &t.at<uint8_t>(name));
    };
    const dnnl::reorder reorder(tensor(DNNL_ARG_SRC, "input"), tensor(DNNL_ARG_DST, "output"), scales.attributes);
    return {[reorder, stream = dnnl::stream(engine()), arguments = scales.arguments] {
        reorder.execute(stream, arguments);
    }};
}

Kernel batch_normalization(const Params& p, const Tensors& t) {
    using Flags = dnnl::normalization_flags;
    needs(data_type(p) == DataType::F32, "F32");
    needs(p.text("Activation") == "NONE" || p.text("Activation") == "RELU", "RELU or no activation");
    const memory::dims dims = image_dims(t, "input"), channels{dims[1]};
    const memory::desc data(dims, memory::data_type::f32, Tag::acdb); // It has no vector kernel for NCHW.
    const Flags flags = Flags::use_global_stats | (t["gamma"] ? Flags::use_scale : Flags::none) |
                        (t["beta"] ? Flags::use_shift : Flags::none) |
                        (activation(p).enabled() ? Flags::fuse_norm_relu : Flags::none);
    Primitive primitive(t, dnnl::batch_normalization_forward::primitive_desc(engine(), inference, data, data,
                                                                             p.real("Epsilon"), flags));
    primitive.bind(DNNL_ARG_SRC, "input", dims, image_tag(t, "input"));
    primitive.bind(DNNL_ARG_DST, "output", dims, image_tag(t, "output"));
    for (const auto& [argument, name] : {std::pair(DNNL_ARG_MEAN, "mean"),
                                         {DNNL_ARG_VARIANCE, "var"},
                                         {DNNL_ARG_SCALE, "gamma"},
                                         {DNNL_ARG_SHIFT, "beta"}})
        if (t[name]) primitive.bind(argument, name, channels, Tag::a);
    return std::move(primitive).kernel();
}

/// Its ELU, soft ReLU and hard swish cancel near 0, where their error is absolute.
constexpr double cancellation = 2e-6;

const bool registered = add("ActivationLayer", activation_layer, cancellation) &&
                        add("ArithmeticAddition", addition, cancellation) && add("QuantizationLayer", conversion) &&
                        add("DequantizationLayer", conversion) && add("BatchNormalizationLayer", batch_normalization);

} // namespace
} // namespace arm_compute::test::onednn
