#include "operators/checks.h"

#include "core/sizes.h"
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

void check_quantization(const char* name, const TensorInfo& info, size_t channels) {
    const DataType type = info.data_type();
    if (!is_data_type_quantized(type)) return;
    const QuantizationInfo& quantization = info.quantization_info();
    const size_t given = quantization.scale().size(), needed = type == DataType::QSYMM8_PER_CHANNEL ? channels : 1;
    require(given == 1 || given == needed, "{} is {} with {} scale(s), but needs {}", name, to_string(type), given,
            needed);
    for (const float scale : quantization.scale()) {
        require(scale >= 0x1p-60F && scale <= 0x1p60F, "{} has a scale of {}, but it must be 2^-60 to 2^60", name,
                scale);
        require(!is_data_type_fixed_point(type) || scale == std::ldexp(1.0F, std::ilogb(scale)),
                "{} is {}, so its scale of {} must be a power of two", name, to_string(type), scale);
    }
    const int low = type == DataType::QASYMM8_SIGNED ? -128 : 0,
              high = is_data_type_quantized_asymmetric(type) ? low + 255 : 0;
    for (const int offset : quantization.offset())
        require(offset >= low && offset <= high, "{} has an offset of {}, but it must be {} to {}", name, offset, low,
                high);
}

size_t window_count(const char* windows, const char* axis, size_t padded, size_t taps, size_t stride, size_t dilation,
                    DimensionRoundingType rounding) {
    require(stride > 0, "the stride is 0 along {}", axis);
    require(dilation > 0, "dilation is 0 along {}", axis);
    const size_t window = checked_product(taps - 1, dilation) + 1;
    require(window <= padded, "{} span {} along {}, but the padded input only {}", windows, window, axis, padded);
    return (rounding == DimensionRoundingType::CEIL ? divide_up(padded - window, stride) : (padded - window) / stride) +
           1;
}

TensorInfo checked_output(const char* name, const TensorInfo* given, const TensorInfo& inferred) {
    if (!given) fail("{} is null", name);
    if (given->data_type() != DataType::UNKNOWN) check_type(name, *given, {inferred.data_type()});
    if (given->num_dimensions() > 0) check_shape(name, *given, inferred.tensor_shape());
    TensorInfo result = inferred;
    return given->quantization_info().empty() ? result : result.set_quantization_info(given->quantization_info());
}

void complete_output(ITensor& output, const TensorInfo& inferred) {
    TensorInfo& info = *output.info();
    if (info.total_size() == 0)
        info.set_num_channels(1)
            .set_data_type(inferred.data_type())
            .set_tensor_shape(inferred.tensor_shape())
            .set_data_layout(inferred.data_layout());
    if (info.quantization_info().empty()) info.set_quantization_info(inferred.quantization_info());
    info.set_valid_region(inferred.valid_region());
}

} // namespace arm_compute
