#include "benchmark/peers/onednn.h"

namespace arm_compute::test::onednn {
namespace {

Kernel activation_layer(const Params& p, const Tensors& t) {
    const std::map<std::string, algorithm> known{{"RELU", algorithm::eltwise_relu},
                                                 {"LOGISTIC", algorithm::eltwise_logistic},
                                                 {"TANH", algorithm::eltwise_tanh}};
    const std::string& function = p.text("Activation");
    needs(data_type(p) == DataType::F32 && known.contains(function), "F32 and RELU, LOGISTIC or TANH");
    needs(function != "TANH" || (p.real("A") == 1 && p.real("B") == 1), "TANH with A=1:B=1");
    const memory::dims dims{static_cast<memory::dim>(p.shape("Shape").total_size())};
    const memory::desc flat(dims, memory::data_type::f32, Tag::a);
    Primitive primitive(
        t, dnnl::eltwise_forward::primitive_desc(engine(), inference, known.at(function), flat, flat, 0.0F, 0.0F));
    primitive.bind(DNNL_ARG_SRC, "input", dims, Tag::a);
    primitive.bind(DNNL_ARG_DST, "output", dims, Tag::a);
    return std::move(primitive).kernel();
}

const bool registered = add("ActivationLayer", activation_layer);

} // namespace
} // namespace arm_compute::test::onednn
