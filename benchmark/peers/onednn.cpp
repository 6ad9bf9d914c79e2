#include "benchmark/peers/onednn.h"

#include <omp.h>

namespace arm_compute::test::onednn {
namespace {

bool is_nhwc(const Tensors& tensors, const std::string& name) {
    return tensors[name]->info()->data_layout() == DataLayout::NHWC;
}

template <class T>
memory vector_of(const std::vector<T>& values, memory::data_type type) {
    const memory result({{static_cast<memory::dim>(values.size())}, type, Tag::a}, engine());
    std::ranges::copy(values, static_cast<T*>(result.get_data_handle()));
    return result;
}

} // namespace

const dnnl::engine& engine() {
    static const dnnl::engine cpu(dnnl::engine::kind::cpu, 0);
    return cpu;
}

memory::data_type type_of(const Tensors& tensors, const std::string& name) {
    using Type = memory::data_type;
    const std::map<DataType, Type> types{{DataType::F32, Type::f32},
                                         {DataType::F16, Type::f16},
                                         {DataType::U8, Type::u8},
                                         {DataType::S8, Type::s8},
                                         {DataType::S32, Type::s32}};
    const DataType type = stored_type(tensors[name]->info()->data_type());
    needs(types.contains(type), "F32, F16, S32 or an 8-bit type");
    return types.at(type);
}

memory::dims image_dims(const Tensors& tensors, const std::string& name) {
    const auto at = [&](size_t d) { return extent(tensors, name, d); };
    return is_nhwc(tensors, name) ? memory::dims{at(3), at(0), at(2), at(1)} : memory::dims{at(3), at(2), at(1), at(0)};
}

Tag image_tag(const Tensors& tensors, const std::string& name) {
    return is_nhwc(tensors, name) ? Tag::acdb : Tag::abcd;
}

memory::dims y_and_x(const Params& params, const char* key, size_t y, size_t x, memory::dim offset) {
    const auto values = params.counts(key);
    return {static_cast<memory::dim>(values[y % values.size()]) + offset,
            static_cast<memory::dim>(values[x % values.size()]) + offset};
}

void Quantization::add(int argument, const ITensor& tensor, int mask) {
    if (!is_data_type_quantized(tensor.info()->data_type())) return;
    const QuantizationInfo& info = tensor.info()->quantization_info();
    attributes.set_scales_mask(argument, info.scale().size() > 1 ? mask : 0);
    arguments[DNNL_ARG_ATTR_SCALES | argument] = vector_of(info.scale(), memory::data_type::f32);
    if (info.uniform().offset == 0) return;
    attributes.set_zero_points_mask(argument, 0);
    arguments[DNNL_ARG_ATTR_ZERO_POINTS | argument] = vector_of(info.offset(), memory::data_type::s32);
}

void Quantization::add_scale(int argument, float scale) {
    attributes.set_scales_mask(argument, 0);
    arguments[DNNL_ARG_ATTR_SCALES | argument] = vector_of(std::vector{scale}, memory::data_type::f32);
}

Primitive::Primitive(const Tensors& tensors, const dnnl::primitive_desc& description, Quantization quantization)
    : tensors_(tensors), description_(description), stream_(engine()), arguments_(std::move(quantization.arguments)) {}

void Primitive::bind(int argument, const std::string& name, const memory::dims& dims, Tag tag) {
    const memory ours({dims, type_of(tensors_, name), tag}, engine(), &tensors_.at<uint8_t>(name));
    const memory::desc wanted = description_.query_md(dnnl::query::exec_arg_md, argument);
    const memory theirs = arguments_[argument] = wanted == ours.get_desc() ? ours : memory(wanted, engine());
    if (theirs == ours) return;
    const bool back = argument == DNNL_ARG_DST;
    const memory from = back ? theirs : ours, to = back ? ours : theirs;
    const std::unordered_map<int, memory> both{{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}};
    (back                           ? outputs_
     : argument == DNNL_ARG_WEIGHTS ? weights_
                                    : inputs_)
        .emplace_back([reorder = dnnl::reorder(from, to), stream = stream_, both] { reorder.execute(stream, both); });
}

void Primitive::bind_bias(const std::string& name) {
    const memory::desc wanted = description_.query_md(dnnl::query::exec_arg_md, DNNL_ARG_BIAS);
    const TensorInfo& info = *tensors_[name]->info();
    if (info.data_type() != DataType::S32)
        return bind(DNNL_ARG_BIAS, name, wanted.get_dims(), wanted.get_ndims() == 1 ? Tag::a : Tag::ab);
    const memory real = arguments_[DNNL_ARG_BIAS] = memory(wanted, engine());
    inputs_.emplace_back([real, &info, steps = &tensors_.at<int32_t>(name)] {
        for (size_t i = 0; i < info.dimension(0); ++i)
            static_cast<float*>(real.get_data_handle())[i] =
                static_cast<float>(steps[i]) * info.quantization_info().uniform(i).scale;
    });
}

Kernel Primitive::kernel() && {
    const auto self = std::make_shared<Primitive>(std::move(*this));
    const auto take = [](const std::vector<Step>& steps) {
        for (const Step& step : steps) step();
    };
    return {.run =
                [=, primitive = dnnl::primitive(self->description_)] {
                    take(self->weights_);
                    primitive.execute(self->stream_, self->arguments_);
                },
            .prepare = [=] { take(std::exchange(self->weights_, {})); },
            .before_run = [=] { take(self->inputs_); },
            .after_run = [=] { take(self->outputs_); }};
}

bool add(const char* fixture, Kernel (*configure)(const Params&, const Tensors&), double extra_error) {
    const auto where_implemented = [configure](const Params& params, const Tensors& tensors) {
        try {
            return configure(params, tensors);
        } catch (const dnnl::error& error) {
            if (error.status != dnnl_unimplemented) throw;
            throw Unsupported("oneDNN has no kernel for this case on this processor");
        }
    };
    return add_implementation({.name = "oneDNN",
                               .fixture = fixture,
                               .configure = where_implemented,
                               .set_threads = [](unsigned threads) { omp_set_num_threads(static_cast<int>(threads)); },
                               .is_peer = true,
                               .extra_error = extra_error});
}

} // namespace arm_compute::test::onednn
