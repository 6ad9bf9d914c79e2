#include "benchmark/peers/onednn.h"

namespace arm_compute::test::onednn {
namespace {

/// The dimensions above the axis, the axis, and those below it.
memory::dims around(const TensorShape& shape, size_t axis) {
    return {static_cast<memory::dim>(shape.total_size_upper(axis + 1)), static_cast<memory::dim>(shape[axis]),
            static_cast<memory::dim>(shape.total_size_lower(axis))};
}

Kernel softmax(const Params& p, const Tensors& t) {
    const bool quantized = data_type(p) == DataType::QASYMM8;
    needs(quantized || (is_data_type_float(data_type(p)) && p.real("Beta") == 1),
          "QASYMM8, or a float type and a Beta of 1");
    memory::dims dims = around(p.shape("Shape"), 0);
    dims.pop_back();
    const memory::desc data(dims, type_of(t, "input"), Tag::ab);
    Quantization scales;
    if (quantized) {
        needs(p.real("Beta") > 0, "a positive Beta");
        // The input's offset cancels.
        scales.add_scale(DNNL_ARG_SRC, p.real("Beta") * t["input"]->info()->quantization_info().uniform().scale);
        scales.add(DNNL_ARG_DST, *t["output"]);
    }
    const dnnl::softmax_forward::primitive_desc description(engine(), inference, algorithm::softmax_accurate, data,
                                                            data, 1, scales.attributes);
    Primitive primitive(t, description, std::move(scales));
    primitive.bind(DNNL_ARG_SRC, "input", dims, Tag::ab);
    primitive.bind(DNNL_ARG_DST, "output", dims, Tag::ab);
    return std::move(primitive).kernel();
}

Kernel reduction(const Params& p, const Tensors& t) {
    const std::map<std::string, algorithm> known{
        {"SUM", algorithm::reduction_sum},  {"MEAN_SUM", algorithm::reduction_mean},
        {"PROD", algorithm::reduction_mul}, {"MIN", algorithm::reduction_min},
        {"MAX", algorithm::reduction_max},  {"SUM_SQUARE", algorithm::reduction_norm_lp_power_p_sum}};
    needs(known.contains(p.text("Operation")), "a reduction to values");
    const memory::dims from = around(p.shape("Shape"), p.count("Axis")), to{from[0], 1, from[2]};
    needs(from[1] > 1, "an axis longer than 1");
    const memory::data_type type = type_of(t, "input");
    Primitive primitive(t, dnnl::reduction::primitive_desc(engine(), known.at(p.text("Operation")),
                                                           {from, type, Tag::abc}, {to, type, Tag::abc}, 2, 0));
    primitive.bind(DNNL_ARG_SRC, "input", from, Tag::abc);
    primitive.bind(DNNL_ARG_DST, "output", to, Tag::abc);
    return std::move(primitive).kernel();
}

const bool registered = add("SoftmaxLayer", softmax) && add("ReductionOperation", reduction);

} // namespace
} // namespace arm_compute::test::onednn
