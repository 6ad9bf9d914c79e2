#include "operators/checks.h"

#include "runtime/activation.h"

#include <fmt/format.h>

#include <cmath>

namespace arm_compute {
namespace {

void check_type(const char* name, const TensorInfo& info, std::initializer_list<DataType> types) {
    require(info.num_channels() == 1, "{} has {} channels, but must have 1", name, info.num_channels());
    if (std::ranges::count(types, info.data_type()) > 0) return;
    std::vector<std::string_view> names;
    for (const DataType type : types) names.push_back(to_string(type));
    fail("{} is {}, but must be {}", name, to_string(info.data_type()), fmt::join(names, " or "));
}

} // namespace

const TensorInfo& checked_input(const char* name, const TensorInfo* info, std::initializer_list<DataType> types,
                                size_t max_rank) {
    if (!info) fail("{} is null", name);
    require(info->tensor_shape().total_size() > 0, "{} has no elements: its shape is {}", name,
            to_string(info->tensor_shape()));
    check_type(name, *info, types);
    require(info->num_dimensions() <= max_rank, "{} is {}, but must have at most {} dimensions", name,
            to_string(info->tensor_shape()), max_rank);
    return *info;
}

void check_shape(const char* name, const TensorInfo& info, const TensorShape& needed) {
    if (info.tensor_shape() != needed)
        fail("{} is {}, but must be {}", name, to_string(info.tensor_shape()), to_string(needed));
}

void check_activation(const ActivationLayerInfo& info) {
    require(info.activation() >= ActivationFunction::LOGISTIC && info.activation() <= ActivationFunction::HARD_SWISH,
            "the activation function {} is unknown", static_cast<int>(info.activation()));
    require(!std::isnan(info.a()) && !std::isnan(info.b()), "the activation's a or b is NaN");
}

TensorInfo checked_output(const char* name, const TensorInfo* given, const TensorInfo& inferred) {
    if (!given) fail("{} is null", name);
    if (given->data_type() != DataType::UNKNOWN) check_type(name, *given, {inferred.data_type()});
    if (given->num_dimensions() > 0) check_shape(name, *given, inferred.tensor_shape());
    return inferred;
}

void complete_output(ITensor& output, const TensorInfo& inferred) {
    TensorInfo& info = *output.info();
    if (info.total_size() == 0)
        info.set_num_channels(1)
            .set_data_type(inferred.data_type())
            .set_tensor_shape(inferred.tensor_shape())
            .set_data_layout(inferred.data_layout());
    info.set_valid_region(inferred.valid_region());
}

} // namespace arm_compute
