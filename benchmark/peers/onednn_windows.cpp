#include "benchmark/peers/onednn.h"
#include "validation/fixtures/windows.h"

namespace arm_compute::test::onednn {
namespace {

/// Pooling and normalisation cannot pick a layout. Their best is blocks of channels where those are whole, or else
/// NHWC.
memory::desc best_layout(const Tensors& t, const std::string& name) {
    const memory::dims dims = image_dims(t, name);
    const auto type = type_of(t, name);
    const bool blocked = type == memory::data_type::f32 && dims[1] % 16 == 0 &&
                         dnnl::get_effective_cpu_isa() >= dnnl::cpu_isa::avx512_core;
    return {dims, type, blocked ? Tag::nChw16c : Tag::nhwc};
}

Primitive between_maps(const Tensors& t, const dnnl::primitive_desc& description, Quantization quantization = {}) {
    Primitive primitive(t, description, std::move(quantization));
    primitive.bind(DNNL_ARG_SRC, "input", image_dims(t, "input"), image_tag(t, "input"));
    primitive.bind(DNNL_ARG_DST, "output", image_dims(t, "output"), image_tag(t, "output"));
    return primitive;
}

/// The padding below and to the right, with what CEIL adds to it.
memory::dims trailing_pads(const Params& p, const Tensors& t, const memory::dims& span) {
    const memory::dims in = image_dims(t, "input"), out = image_dims(t, "output"), stride = y_and_x(p, "Stride", 1, 0),
                       before = y_and_x(p, "Pad", 2, 0);
    memory::dims after = y_and_x(p, "Pad", 3, 1);
    for (size_t i = 0; i < 2; ++i)
        after[i] = std::max(after[i], (out[i + 2] - 1) * stride[i] + span[i] - before[i] - in[i + 2]);
    return after;
}

Kernel pooling(const Params& p, const Tensors& t) {
    const TensorInfo &input = *t["input"]->info(), &output = *t["output"]->info();
    const bool max = p.text("Pool") == "MAX", global = p.flag("Global"), exclude = p.flag("ExcludePadding");
    needs(p.text("Pool") != "L2" && input.quantization_info() == output.quantization_info(),
          "a maximum or a mean, and one quantisation");
    const memory::dims in = image_dims(t, "input"), none{0, 0};
    const memory::dims kernel = global ? memory::dims{in[2], in[3]} : y_and_x(p, "Kernel", 1, 0);
    const memory::dims before = global ? none : y_and_x(p, "Pad", 2, 0),
                       after = global ? none : trailing_pads(p, t, kernel);
    const bool counts_padding = !max && !exclude && (before != none || after != none);
    needs(!counts_padding || (after == y_and_x(p, "Pad", 3, 1) && input.quantization_info().uniform().offset == 0),
          "padding that all counts, and is stored as 0");
    const algorithm kind = max       ? algorithm::pooling_max
                           : exclude ? algorithm::pooling_avg_exclude_padding
                                     : algorithm::pooling_avg_include_padding;
    return between_maps(t, dnnl::pooling_forward::primitive_desc(
                               engine(), inference, kind, best_layout(t, "input"), best_layout(t, "output"),
                               global ? kernel : y_and_x(p, "Stride", 1, 0), kernel, none, before, after))
        .kernel();
}

Kernel normalization(const Params& p, const Tensors& t) {
    needs(p.text("Norm") != "IN_MAP_1D" && p.flag("Scaled") && is_data_type_float(data_type(p)),
          "floats, and a scaled sum over channels or a square");
    const algorithm kind =
        p.text("Norm") == "CROSS_MAP" ? algorithm::lrn_across_channels : algorithm::lrn_within_channel;
    return between_maps(t, dnnl::lrn_forward::primitive_desc(engine(), inference, kind, best_layout(t, "input"),
                                                             best_layout(t, "output"),
                                                             static_cast<memory::dim>(p.count("Size")), p.real("Alpha"),
                                                             p.real("Beta"), p.real("Kappa")))
        .kernel();
}

const bool registered = add("PoolingLayer", pooling) && add("NormalizationLayer", normalization);

} // namespace
} // namespace arm_compute::test::onednn
