#include "operators/dense/family.h"

namespace arm_compute::dense {

using enum DataType;

void check_operands(const TensorInfo* input, const TensorInfo* weights, size_t input_rank, size_t weights_rank) {
    const DataType type = checked_input("input", input, {F32, F16, QASYMM8, QASYMM8_SIGNED}, input_rank).data_type();
    check_quantization("input", *input);
    if (is_data_type_float(type))
        checked_input("weights", weights, {type}, weights_rank);
    else
        checked_input("weights", weights, {QASYMM8, QASYMM8_SIGNED, QSYMM8_PER_CHANNEL}, weights_rank);
}

TensorInfo layer_output(const TensorInfo& input, const TensorInfo& weights, const TensorInfo* biases,
                        const TensorInfo* output, const TensorShape& shape, size_t filters) {
    const DataType type = input.data_type();
    check_quantization("weights", weights, filters);
    if (biases)
        check_shape("biases", checked_input("biases", biases, {is_data_type_float(type) ? type : S32}), filters);
    TensorInfo result = checked_output("output", output, dense_like(input, shape, type));
    check_quantization("output", result);
    return result;
}

} // namespace arm_compute::dense
