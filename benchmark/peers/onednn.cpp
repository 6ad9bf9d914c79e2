#include "benchmark/peers/peer.h"

#include <dnnl.hpp>
#include <omp.h>

namespace arm_compute::test {
namespace {

using dnnl::algorithm;
using dnnl::memory;
using Tag = memory::format_tag;
constexpr auto f32 = memory::data_type::f32;

const dnnl::engine& engine() {
    static const dnnl::engine cpu(dnnl::engine::kind::cpu, 0);
    return cpu;
}

/// A primitive that works in the layouts it prefers. Conversions are not timed, except for weights before prepare().
class Primitive {
public:
    Primitive(const Tensors& tensors, const dnnl::primitive_desc& description)
        : tensors_(tensors), description_(description), primitive_(description), stream_(engine()) {}

    void bind(int argument, const std::string& name, const memory::dims& dims, Tag tag) {
        const memory ours({dims, f32, tag}, engine(), &tensors_.at<float>(name));
        const memory::desc wanted = description_.query_md(dnnl::query::exec_arg_md, argument);
        const memory theirs = arguments_[argument] = wanted == ours.get_desc() ? ours : memory(wanted, engine());
        if (theirs == ours) return;
        if (argument == DNNL_ARG_DST)
            outputs_.emplace_back(theirs, ours);
        else
            (argument == DNNL_ARG_WEIGHTS ? weights_ : inputs_).emplace_back(ours, theirs);
    }

    Kernel kernel() && {
        const auto self = std::make_shared<Primitive>(std::move(*this));
        return {.run =
                    [self] {
                        self->convert(self->weights_);
                        self->primitive_.execute(self->stream_, self->arguments_);
                    },
                .prepare = [self] { self->convert(std::exchange(self->weights_, {})); },
                .before_run = [self] { self->convert(self->inputs_); },
                .after_run = [self] { self->convert(self->outputs_); }};
    }

private:
    struct Conversion {
        Conversion(const memory& from, const memory& to)
            : reorder(from, to), arguments{{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}} {}
        dnnl::reorder reorder;
        std::unordered_map<int, memory> arguments;
    };
    void convert(const std::vector<Conversion>& conversions) const {
        for (const Conversion& conversion : conversions) conversion.reorder.execute(stream_, conversion.arguments);
    }

    const Tensors& tensors_;
    dnnl::primitive_desc description_;
    dnnl::primitive primitive_;
    dnnl::stream stream_;
    std::unordered_map<int, memory> arguments_;
    std::vector<Conversion> inputs_, weights_, outputs_;
};

Kernel gemm(const Params& p, const Tensors& t) {
    const Sgemm g(p, t);
    needs(g.alpha == 1, "an alpha of 1");
    const memory::dims a{g.m, g.k}, b{g.k, g.n}, d{g.m, g.n};
    // Matmul with weights it may pack, as ours does after prepare().
    Primitive primitive(
        t, dnnl::matmul::primitive_desc(engine(), {a, f32, Tag::ab}, {b, f32, Tag::any}, {d, f32, Tag::ab}));
    primitive.bind(DNNL_ARG_SRC, "a", a, Tag::ab);
    primitive.bind(DNNL_ARG_WEIGHTS, "b", b, Tag::ab);
    primitive.bind(DNNL_ARG_DST, "d", d, Tag::ab);
    return std::move(primitive).kernel();
}

Kernel convolution(const Params& p, const Tensors& t) {
    const std::string& function = p.text("Activation");
    needs(p.count("Groups") == 1 && p.text("Rounding") == "FLOOR" && t["biases"],
          "one group, floor rounding and a bias");
    needs(function == "NONE" || function == "RELU", "no activation but RELU");
    const bool nhwc = p.text("DataLayout") == "NHWC";
    const auto dims = [&](const std::string& name) {
        const auto at = [&](size_t d) { return extent(t, name, d); };
        return nhwc ? memory::dims{at(3), at(0), at(2), at(1)} : memory::dims{at(3), at(2), at(1), at(0)};
    };
    const auto y_and_x = [&](const char* key, size_t y, size_t x, memory::dim offset = 0) {
        const auto values = p.counts(key);
        return memory::dims{static_cast<memory::dim>(values[y % values.size()]) + offset,
                            static_cast<memory::dim>(values[x % values.size()]) + offset};
    };
    dnnl::post_ops after;
    if (function == "RELU") after.append_eltwise(algorithm::eltwise_relu, 0, 0);
    dnnl::primitive_attr attributes;
    attributes.set_post_ops(after);
    const memory::dims biases{extent(t, "biases", 0)};
    Primitive primitive(t, dnnl::convolution_forward::primitive_desc(
                               engine(), dnnl::prop_kind::forward_inference, algorithm::convolution_auto,
                               {dims("input"), f32, Tag::any}, {dims("weights"), f32, Tag::any}, {biases, f32, Tag::a},
                               {dims("output"), f32, Tag::any}, y_and_x("Stride", 1, 0), y_and_x("Dilation", 1, 0, -1),
                               y_and_x("Pad", 2, 0), y_and_x("Pad", 3, 1), attributes));
    for (const auto& [argument, name] :
         {std::pair{DNNL_ARG_SRC, "input"}, {DNNL_ARG_WEIGHTS, "weights"}, {DNNL_ARG_DST, "output"}})
        primitive.bind(argument, name, dims(name), nhwc ? Tag::acdb : Tag::abcd);
    primitive.bind(DNNL_ARG_BIAS, "biases", biases, Tag::a);
    return std::move(primitive).kernel();
}

Kernel activation_layer(const Params& p, const Tensors& t) {
    const std::map<std::string, algorithm> known{{"RELU", algorithm::eltwise_relu},
                                                 {"LOGISTIC", algorithm::eltwise_logistic},
                                                 {"TANH", algorithm::eltwise_tanh}};
    const std::string& function = p.text("Activation");
    needs(data_type(p) == DataType::F32 && known.contains(function), "F32 and RELU, LOGISTIC or TANH");
    needs(function != "TANH" || (p.real("A") == 1 && p.real("B") == 1), "TANH with A=1:B=1");
    const memory::dims dims{static_cast<memory::dim>(p.shape("Shape").total_size())};
    const memory::desc flat(dims, f32, Tag::a);
    Primitive primitive(t, dnnl::eltwise_forward::primitive_desc(engine(), dnnl::prop_kind::forward_inference,
                                                                 known.at(function), flat, flat, 0.0F, 0.0F));
    primitive.bind(DNNL_ARG_SRC, "input", dims, Tag::a);
    primitive.bind(DNNL_ARG_DST, "output", dims, Tag::a);
    return std::move(primitive).kernel();
}

bool add(const char* fixture, Kernel (*configure)(const Params&, const Tensors&), double extra_error = 0) {
    return add_implementation({.name = "oneDNN",
                               .fixture = fixture,
                               .configure = configure,
                               .set_threads = [](unsigned threads) { omp_set_num_threads(static_cast<int>(threads)); },
                               .is_peer = true,
                               .extra_error = extra_error});
}

const bool registered =
    add("GEMM", gemm) && add("ConvolutionLayer", convolution) && add("ActivationLayer", activation_layer);

} // namespace
} // namespace arm_compute::test
