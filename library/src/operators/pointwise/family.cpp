#include "operators/pointwise/family.h"

#include "runtime/view.h"

namespace arm_compute::pointwise {

TensorInfo broadcast(std::initializer_list<const TensorInfo*> inputs, DataType type) {
    TensorShape shape;
    for (size_t d = 0; d < MAX_DIMS; ++d)
        shape.set(d, std::ranges::max(inputs, {}, [&](const TensorInfo* input) {
                         return input->dimension(d);
                     })->dimension(d));
    TensorInfo result = dense_like(**inputs.begin(), shape, type);
    ValidRegion valid = result.valid_region();
    for (size_t i = 0; i < inputs.size(); ++i) {
        const TensorInfo& input = *inputs.begin()[i];
        const ValidRegion part = input.valid_region();
        for (size_t d = 0; d < MAX_DIMS; ++d) {
            if (input.dimension(d) == 1) continue;
            require(input.dimension(d) == shape[d], "input{} is {}, which does not broadcast to {}", i + 1,
                    to_string(input.tensor_shape()), to_string(shape));
            if (part.shape[d] == shape[d]) continue;
            const int start = std::max(valid.start(d), part.start(d)), end = std::min(valid.end(d), part.end(d));
            valid.anchor.set(d, start);
            valid.shape.set(d, static_cast<size_t>(std::max(end - start, 0)));
        }
    }
    result.set_valid_region(valid);
    return result;
}

TensorInfo unary_output(const TensorInfo* input, const TensorInfo* output, std::initializer_list<DataType> accepted,
                        DataType type) {
    return checked_output("output", output, broadcast({&checked_input("input", input, accepted)}, type));
}

TensorInfo binary_output(const TensorInfo* input1, const TensorInfo* input2, const TensorInfo* output,
                         std::initializer_list<DataType> accepted, DataType type) {
    const TensorShape& shape = checked_input("input1", input1, accepted).tensor_shape();
    check_shape("input2", checked_input("input2", input2, accepted), shape);
    return checked_output("output", output, broadcast({input1, input2}, type));
}

DataType integer_pair_type(const TensorInfo* input1, const TensorInfo* input2, const TensorInfo* output) {
    const auto is_s16 = [](const TensorInfo* info) { return info && info->data_type() == DataType::S16; };
    return is_s16(input1) || is_s16(input2) || is_s16(output) ? DataType::S16 : DataType::U8;
}

const TensorInfo& checked_real_input(const char* name, const TensorInfo* info) {
    using enum DataType;
    check_quantization(name, checked_input(name, info, {F16, F32, QASYMM8, QASYMM8_SIGNED, QS8, QS16}));
    return *info;
}

TensorInfo checked_real_output(const TensorInfo* output, const TensorInfo& inferred) {
    TensorInfo result = checked_output("output", output, inferred);
    check_quantization("output", result);
    return result;
}

TensorInfo along_channels(const TensorInfo& vector, const TensorInfo& image) {
    const size_t channel = get_data_layout_dimension_index(image.data_layout(), DataLayoutDimension::CHANNEL);
    return reshaped(vector, TensorShape().set(channel, vector.dimension(0))).value();
}

} // namespace arm_compute::pointwise
