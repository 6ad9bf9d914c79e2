#include "benchmark/peers/onednn.h"

namespace arm_compute::test::onednn {
namespace {

Kernel softmax(const Params& p, const Tensors& t) {
    needs(is_data_type_float(data_type(p)) && p.real("Beta") == 1,
          "a float type and a Beta of 1: it scales only results");
    const memory::dims dims{static_cast<memory::dim>(p.shape("Shape").total_size_upper(1)), extent(t, "input", 0)};
    const memory::desc data(dims, type_of(t, "input"), Tag::ab);
    Primitive primitive(
        t, dnnl::softmax_forward::primitive_desc(engine(), inference, algorithm::softmax_accurate, data, data, 1));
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
    // Only its last dimension has a vector kernel, so it gets the lines laid out that way.
    const TensorShape shape = p.shape("Shape");
    const size_t axis = p.count("Axis");
    const memory::dims from{static_cast<memory::dim>(shape.total_size_upper(axis + 1)),
                            static_cast<memory::dim>(shape.total_size_lower(axis)), extent(t, "input", axis)},
        to{from[0], from[1], 1};
    needs(from[2] > 1, "an axis longer than 1");
    const memory::data_type type = type_of(t, "input");
    Primitive primitive(t, dnnl::reduction::primitive_desc(engine(), known.at(p.text("Operation")),
                                                           {from, type, Tag::abc}, {to, type, Tag::abc}, 2, 0));
    primitive.bind(DNNL_ARG_SRC, "input", from, Tag::acb);
    primitive.bind(DNNL_ARG_DST, "output", to, Tag::abc);
    return std::move(primitive).kernel();
}

const bool registered = add("SoftmaxLayer", softmax) && add("ReductionOperation", reduction);

} // namespace
} // namespace arm_compute::test::onednn
