#pragma once

#include "arm_compute/runtime/Operator.h"
#include "gpu/pointwise.h"
#include "operators/checks.h"

// What the pointwise operators share: their shape and type rules, and the way from those to a plan.
namespace arm_compute::pointwise {

/// The result of inputs whose size-1 dimensions repeat. It is valid where all of them are.
TensorInfo broadcast(std::initializer_list<const TensorInfo*> inputs, DataType type);

/// The checked output, of `type`, for one input of one of `accepted`.
TensorInfo unary_output(const TensorInfo* input, const TensorInfo* output, std::initializer_list<DataType> accepted,
                        DataType type);
/// The same for two inputs of one shape.
TensorInfo binary_output(const TensorInfo* input1, const TensorInfo* input2, const TensorInfo* output,
                         std::initializer_list<DataType> accepted, DataType type);

/// The output's type for inputs that are U8 or S16: S16 if any of the three is.
DataType integer_pair_type(const TensorInfo* input1, const TensorInfo* input2, const TensorInfo* output);

/// An input of any type that stands for real values, with a valid quantisation.
const TensorInfo& checked_real_input(const char* name, const TensorInfo* info);
/// checked_output(), and the result's quantisation must be valid.
TensorInfo checked_real_output(const TensorInfo* output, const TensorInfo& inferred);

/// A vector with an element for each channel of `image`, seen so that it broadcasts against that.
TensorInfo along_channels(const TensorInfo& vector, const TensorInfo& image);
inline size_t channels_of(const TensorInfo& image) {
    return image.dimension(get_data_layout_dimension_index(image.data_layout(), DataLayoutDimension::CHANNEL));
}

/// Copies real values from any float or quantised type to any other, on any back end.
PlanPtr plan_conversion(const char* name, const ITensor& input, ITensor& output);

/// Arguments for Operator::bind, under their usual names. The output may be any of the inputs.
struct Operands : Operator {
    static std::vector<Argument> of(const ITensor* input, const ITensor* output, const char* output_name = "output") {
        return {{"input", input, MayBeOutput}, {output_name, output, Output}};
    }
    static std::vector<Argument> of(const ITensor* input1, const ITensor* input2, const ITensor* output) {
        return {{"input1", input1, MayBeOutput}, {"input2", input2, MayBeOutput}, {"output", output, Output}};
    }
};

/// Plans `formula` on a GPU, or `on_cpu` with `parameters`.
template <class OnCpu, class... Parameters>
PlanPtr plan_step(const char* name, const PointwiseTensors& tensors, const gpu::Formula& formula, OnCpu on_cpu,
                  const Parameters&... parameters) {
    return tensors.output->backend() == Backend::NEON ? on_cpu(name, tensors, parameters...)
                                                      : gpu::plan_formula(name, tensors, formula);
}

/// The same, after completing the output as `inferred`.
template <class OnCpu, class... Parameters>
PlanPtr plan(const char* name, const PointwiseTensors& tensors, const TensorInfo& inferred, const gpu::Formula& formula,
             OnCpu on_cpu, const Parameters&... parameters) {
    complete_output(*tensors.output, inferred);
    return plan_step(name, tensors, formula, on_cpu, parameters...);
}

} // namespace arm_compute::pointwise
