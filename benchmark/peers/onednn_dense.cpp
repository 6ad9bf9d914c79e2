#include "benchmark/peers/onednn.h"

namespace arm_compute::test::onednn {
namespace {

/// A layer's scales and offsets, activation, and leave to use BF16. `filter_mask` is for the weights' scales.
Quantization layer_attributes(const Params& p, const Tensors& t, int filter_mask) {
    const std::string function = p.find("Activation") ? p.text("Activation") : "NONE";
    needs(function == "NONE" || function == "RELU" || function == "BOUNDED_RELU", "no activation but a RELU");
    needs(t["biases"] && data_type(p) != DataType::F16, "a bias, and F32 or 8 bits");
    needs(type_of(t, "weights") != memory::data_type::u8 &&
              t["weights"]->info()->quantization_info().uniform().offset == 0,
          "symmetric weights");
    Quantization quantization;
    quantization.add(DNNL_ARG_SRC, *t["input"]);
    quantization.add(DNNL_ARG_WEIGHTS, *t["weights"], filter_mask);
    quantization.add(DNNL_ARG_DST, *t["output"]);
    dnnl::post_ops after;
    if (function == "RELU") after.append_eltwise(algorithm::eltwise_relu, 0, 0);
    if (function == "BOUNDED_RELU") after.append_eltwise(algorithm::eltwise_clip, 0, p.real("A"));
    quantization.attributes.set_post_ops(after);
    if (p.find("FastMath") && p.flag("FastMath")) quantization.attributes.set_fpmath_mode(dnnl::fpmath_mode::bf16);
    return quantization;
}

/// d = a * b, with a b that it may pack, as ours is after prepare().
Primitive matmul(const Tensors& t, const char* a, const char* b, bool transposed, const char* bias, const char* d,
                 Quantization quantization) {
    const memory::dim m = extent(t, d, 1), n = extent(t, d, 0), k = extent(t, b, !transposed);
    const memory::desc offsets = bias ? memory::desc({1, n}, memory::data_type::f32, Tag::ab) : memory::desc();
    const dnnl::matmul::primitive_desc description(engine(), {{m, k}, type_of(t, a), Tag::ab},
                                                   {{k, n}, type_of(t, b), Tag::any}, offsets,
                                                   {{m, n}, type_of(t, d), Tag::ab}, quantization.attributes);
    Primitive primitive(t, description, std::move(quantization));
    primitive.bind(DNNL_ARG_SRC, a, {m, k}, Tag::ab);
    primitive.bind(DNNL_ARG_WEIGHTS, b, {k, n}, transposed ? Tag::ba : Tag::ab);
    primitive.bind(DNNL_ARG_DST, d, {m, n}, Tag::ab);
    if (bias) primitive.bind_bias(bias);
    return primitive;
}

Kernel gemm(const Params& p, const Tensors& t) {
    needs(Sgemm(p, t).alpha == 1, "an alpha of 1");
    return matmul(t, "a", "b", false, nullptr, "d", {}).kernel();
}

Kernel gemm_lowp(const Params& p, const Tensors& t) {
    needs(p.count("Batches") == 1 && !t["c"] && p.real("OffsetA") == 0 && p.real("OffsetB") == 0 &&
              p.text("TypeB") != "QASYMM8",
          "a plain product with a signed b");
    return matmul(t, "a", "b", false, nullptr, "output", {}).kernel();
}

Kernel fully_connected(const Params& p, const Tensors& t) {
    needs(p.text("DataLayout") == p.text("TrainedLayout"), "the input in the order of the weights");
    return matmul(t, "input", "weights", p.flag("Transpose"), "biases", "output", layer_attributes(p, t, 2)).kernel();
}

/// A convolution or a deconvolution, in the layouts that it prefers. `weights` and `tag` describe ours.
template <class Layer>
Kernel convolve(const Params& p, const Tensors& t, algorithm method, const memory::dims& weights, Tag tag) {
    needs(p.text("Rounding") == "FLOOR", "floor rounding");
    Quantization quantization = layer_attributes(p, t, weights.size() > 4 ? 3 : 1);
    const auto any = [&](const char* name) { return memory::desc(image_dims(t, name), type_of(t, name), Tag::any); };
    const typename Layer::primitive_desc description(
        engine(), inference, method, any("input"), {weights, type_of(t, "weights"), Tag::any},
        {{extent(t, "biases", 0)}, memory::data_type::f32, Tag::a}, any("output"), y_and_x(p, "Stride", 1, 0),
        p.find("Dilation") ? y_and_x(p, "Dilation", 1, 0, -1) : memory::dims{0, 0}, y_and_x(p, "Pad", 2, 0),
        y_and_x(p, "Pad", 3, 1), quantization.attributes);
    Primitive primitive(t, description, std::move(quantization));
    primitive.bind(DNNL_ARG_SRC, "input", image_dims(t, "input"), image_tag(t, "input"));
    primitive.bind(DNNL_ARG_WEIGHTS, "weights", weights, tag);
    primitive.bind(DNNL_ARG_DST, "output", image_dims(t, "output"), image_tag(t, "output"));
    primitive.bind_bias("biases");
    return std::move(primitive).kernel();
}

Kernel convolution(const Params& p, const Tensors& t) {
    const auto groups = static_cast<memory::dim>(p.count("Groups"));
    memory::dims weights = image_dims(t, "weights");
    Tag weights_tag = image_tag(t, "weights");
    if (groups > 1) {
        weights[0] /= groups;
        weights.insert(weights.begin(), groups);
        weights_tag = weights_tag == Tag::abcd ? Tag::abcde : Tag::abdec;
    }
    return convolve<dnnl::convolution_forward>(p, t, algorithm::convolution_auto, weights, weights_tag);
}

Kernel depthwise(const Params& p, const Tensors& t) {
    const memory::dims w = image_dims(t, "weights");
    const memory::dim groups = image_dims(t, "input")[1];
    return convolve<dnnl::convolution_forward>(p, t, algorithm::convolution_auto,
                                               {groups, w[1] / groups, 1, w[2], w[3]},
                                               image_tag(t, "weights") == Tag::abcd ? Tag::abcde : Tag::decab);
}

Kernel deconvolution(const Params& p, const Tensors& t) {
    needs(p.text("InnerBorder") == "0", "no inner border");
    // oneDNN 3.13 gets the 8-bit rows that no tap reaches wrong.
    needs(is_data_type_float(data_type(p)) || y_and_x(p, "Kernel", 1, 0)[0] >= y_and_x(p, "Stride", 1, 0)[0],
          "floats, or weights as high as the stride");
    return convolve<dnnl::deconvolution_forward>(p, t, algorithm::deconvolution_direct, image_dims(t, "weights"),
                                                 image_tag(t, "weights"));
}

const bool registered = add("GEMM", gemm) && add("GEMMLowpMatrixMultiplyCore", gemm_lowp) &&
                        add("FullyConnectedLayer", fully_connected) && add("ConvolutionLayer", convolution) &&
                        add("DepthwiseConvolutionLayer", depthwise) && add("DeconvolutionLayer", deconvolution);

} // namespace
} // namespace arm_compute::test::onednn
