#include "benchmark/peers/onednn.h"

namespace arm_compute::test::onednn {
namespace {

using Arguments = std::unordered_map<int, memory>;

Kernel kernel_of(const dnnl::primitive& primitive, const Arguments& arguments) {
    return {[=, stream = dnnl::stream(engine())] { primitive.execute(stream, arguments); }};
}

/// A tensor whose dimensions oneDNN sees as those of ours that `order` lists.
memory ordered(const Tensors& t, const std::string& name, const std::vector<size_t>& order) {
    memory::dims dims, strides;
    for (const size_t d : order) {
        dims.push_back(extent(t, name, d));
        strides.push_back(static_cast<memory::dim>(t.stride(name, d)));
    }
    return {{dims, type_of(t, name), strides}, engine(), &t.at<uint8_t>(name)};
}

/// oneDNN lists the slowest dimension first.
std::vector<size_t> slowest_first(size_t rank) {
    std::vector<size_t> order(rank);
    std::iota(order.rbegin(), order.rend(), 0);
    return order;
}

Kernel reorder(const Tensors& t, const std::vector<size_t>& perm) {
    const std::vector<size_t> to_order = slowest_first(std::max(perm.size(), t["input"]->info()->num_dimensions()));
    std::vector<size_t> from_order = to_order;
    std::ranges::copy(perm, from_order.rbegin());
    const memory from = ordered(t, "input", from_order), to = ordered(t, "output", to_order);
    return kernel_of(dnnl::reorder(from, to), {{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}});
}

Kernel concat(const Params& p, const Tensors& t) {
    needs(!p.flag("Rescaled"), "one quantisation");
    const size_t axis = p.count("Axis"), rank = std::max(axis + 1, t["output"]->info()->num_dimensions());
    Arguments arguments{{DNNL_ARG_DST, ordered(t, "output", slowest_first(rank))}};
    std::vector<memory::desc> inputs;
    for (int i = 0; std::cmp_less(i, p.counts("Parts").size()); ++i) {
        const memory input = ordered(t, "inputs[" + std::to_string(i) + "]", slowest_first(rank));
        inputs.push_back((arguments[DNNL_ARG_MULTIPLE_SRC + i] = input).get_desc());
    }
    const dnnl::concat::primitive_desc description(engine(), arguments[DNNL_ARG_DST].get_desc(),
                                                   static_cast<int>(rank - 1 - axis), inputs);
    return kernel_of(dnnl::concat(description), arguments);
}

Kernel shuffle(const Params& p, const Tensors& t) {
    const memory::dims dims = image_dims(t, "input");
    const Tag tag = image_tag(t, "input");
    const memory::desc image(dims, type_of(t, "input"), tag);
    const auto group_size = static_cast<int>(dims[1]) / static_cast<int>(p.count("Groups"));
    Primitive primitive(t, dnnl::shuffle_forward::primitive_desc(engine(), inference, image, image, 1, group_size));
    primitive.bind(DNNL_ARG_SRC, "input", dims, tag);
    primitive.bind(DNNL_ARG_DST, "output", dims, tag);
    return std::move(primitive).kernel();
}

/// Its gates are joined and reordered before the timed runs.
Kernel lstm(const Params& p, const Tensors& t) {
    needs(data_type(p) == DataType::F32 && !p.flag("CIFG") && !t["projection_bias"] && p.real("CellClip") == 0 &&
              p.real("ProjectionClip") == 0 && p.text("Activation") == "TANH" && p.real("A") == 1 && p.real("B") == 1,
          "F32, an input gate, a plain TANH, and no clip or projection bias");
    const memory::dim inputs = extent(t, "input", 0), batches = extent(t, "input", 1), outputs = extent(t, "output", 0),
                      units = extent(t, "cell_state_in", 0);
    constexpr auto f32 = memory::data_type::f32;
    Arguments arguments;
    const auto in_place = [&](int argument, const char* name, const memory::dims& dims) {
        const memory::desc plain(dims, f32, dims.size() == 3 ? Tag::tnc : Tag::ldnc);
        arguments[argument] = memory(plain, engine(), &t.at<float>(name));
        return plain;
    };
    struct Joined {
        int argument;
        memory::desc plain;
        std::vector<const ITensor*> parts;
    };
    std::vector<Joined> joined;
    const auto join = [&](int argument, const memory::dims& dims, Tag tag, const std::vector<const ITensor*>& parts) {
        if (!parts[0]) return memory::desc();
        joined.push_back({argument, {dims, f32, tag}, parts});
        return tag == Tag::ldgo ? joined.back().plain : memory::desc(dims, f32, Tag::any);
    };
    const auto gates = [&](const std::string& kind) {
        return std::vector<const ITensor*>{t[kind + "_to_input_weights"], t[kind + "_to_forget_weights"],
                                           t[kind + "_to_cell_weights"], t[kind + "_to_output_weights"]};
    };
    const dnnl::lstm_forward::primitive_desc description(
        engine(), inference, dnnl::rnn_direction::unidirectional_left2right,
        in_place(DNNL_ARG_SRC_LAYER, "input", {1, batches, inputs}),
        in_place(DNNL_ARG_SRC_ITER, "output_state_in", {1, 1, batches, outputs}),
        in_place(DNNL_ARG_SRC_ITER_C, "cell_state_in", {1, 1, batches, units}),
        join(DNNL_ARG_WEIGHTS_LAYER, {1, 1, inputs, 4, units}, Tag::ldgoi, gates("input")),
        join(DNNL_ARG_WEIGHTS_ITER, {1, 1, outputs, 4, units}, Tag::ldgoi, gates("recurrent")),
        join(DNNL_ARG_WEIGHTS_PEEPHOLE, {1, 1, 3, units}, Tag::ldgo,
             {t["cell_to_input_weights"], t["cell_to_forget_weights"], t["cell_to_output_weights"]}),
        join(DNNL_ARG_WEIGHTS_PROJECTION, {1, 1, units, outputs}, Tag::ldoi, {t["projection_weights"]}),
        join(DNNL_ARG_BIAS, {1, 1, 4, units}, Tag::ldgo,
             {t["input_gate_bias"], t["forget_gate_bias"], t["cell_bias"], t["output_gate_bias"]}),
        in_place(DNNL_ARG_DST_LAYER, "output", {1, batches, outputs}),
        in_place(DNNL_ARG_DST_ITER, "output_state_out", {1, 1, batches, outputs}),
        in_place(DNNL_ARG_DST_ITER_C, "cell_state_out", {1, 1, batches, units}));
    for (const Joined& weights : joined)
        arguments[weights.argument] =
            memory(description.query_md(dnnl::query::exec_arg_md, weights.argument), engine());

    Kernel kernel = kernel_of(dnnl::lstm_forward(description), arguments);
    kernel.before_run = [=] {
        for (const auto& [argument, plain, parts] : joined) {
            memory from(plain, engine()), to = arguments.at(argument);
            auto* next = static_cast<uint8_t*>(from.get_data_handle());
            for (const ITensor* part : parts)
                next = std::copy_n(part->ptr_to_element({}), part->info()->tensor_shape().total_size() * sizeof(float),
                                   next);
            dnnl::reorder(from, to).execute(dnnl::stream(engine()), from, to);
        }
    };
    return kernel;
}

const bool registered =
    add("Copy", [](const Params&, const Tensors& t) { return reorder(t, {}); }) &&
    add("Transpose", [](const Params&, const Tensors& t) { return reorder(t, {1, 0}); }) &&
    add("Permute", [](const Params& p, const Tensors& t) { return reorder(t, p.counts("Perm")); }) &&
    add("ConcatenateLayer", concat) && add("ChannelShuffleLayer", shuffle) && add("LSTMLayer", lstm);

} // namespace
} // namespace arm_compute::test::onednn
