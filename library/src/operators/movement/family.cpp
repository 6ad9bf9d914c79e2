#include "operators/movement/family.h"

namespace arm_compute::movement {

const TensorInfo& any_input(const char* name, const TensorInfo* info, size_t max_rank) {
    if (!info) fail("{} is null", name);
    require(info->data_type() != DataType::UNKNOWN && info->num_channels() > 0, "{} has no data type", name);
    const TensorInfo channel(info->tensor_shape(), 1, info->data_type());
    checked_input(name, &channel, {info->data_type()}, max_rank);
    return *info;
}

void check_same_elements(const char* name, const TensorInfo& info, const char* like_name, const TensorInfo& like) {
    require(info.data_type() == like.data_type(), "{} is {}, but {} is {}", name, to_string(info.data_type()),
            like_name, to_string(like.data_type()));
    require(info.num_channels() == like.num_channels(), "{} has {} channel(s), but {} has {}", name,
            info.num_channels(), like_name, like.num_channels());
}

TensorInfo moved_output(const TensorInfo& input, const TensorInfo* output, const TensorShape& shape,
                        const char* input_name) {
    if (!output) fail("output is null");
    if (output->data_type() != DataType::UNKNOWN) check_same_elements("output", *output, input_name, input);
    if (output->num_dimensions() > 0) check_shape("output", *output, shape);
    const QuantizationInfo& given = output->quantization_info();
    require(!is_data_type_quantized(input.data_type()) || given.empty() || input.quantization_info().empty() ||
                given == input.quantization_info(),
            "output must have the scale and offset of {}", input_name);
    TensorInfo result = dense_like(input, shape, input.data_type()).set_num_channels(input.num_channels());
    return input.format() == Format::UNKNOWN ? result : result.set_format(input.format());
}

void complete_moved_output(ITensor& output, const TensorInfo& inferred) {
    const bool was_empty = output.info()->total_size() == 0;
    complete_output(output, inferred);
    if (was_empty) output.info()->set_num_channels(inferred.num_channels()).set_valid_region(inferred.valid_region());
    if (was_empty && inferred.format() != Format::UNKNOWN) output.info()->set_format(inferred.format());
}

StridedCopy real_zeros(ITensor& tensor) {
    const TensorInfo& info = *tensor.info();
    const int offset =
        is_data_type_quantized_asymmetric(info.data_type()) ? info.quantization_info().uniform().offset : 0;
    return {
        .to = &tensor, .axes = with_dimensions({}, info, info), .pattern = static_cast<uint8_t>(offset) * 0x01010101U};
}

} // namespace arm_compute::movement
