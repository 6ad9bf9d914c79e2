#include "arm_compute/operators/Pointwise.h"

#include "gpu/drivers.h"
#include "operators/checks.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/pointwise/cpu_kernels-inl.h"
#include <hwy/foreach_target.h>

#include "operators/pointwise/cpu_kernels-inl.h"

namespace arm_compute::op {
namespace {

using namespace cpu;
using enum DataType;

/// The family's shape rule: size-1 dimensions repeat, and a result is valid where all its inputs are.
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

TensorInfo addition_output(const TensorInfo* input1, const TensorInfo* input2, const TensorInfo* output,
                           const ActivationLayerInfo& act_info) {
    DataType type = checked_input("input1", input1, {U8, S16, F16, F32}).data_type();
    if (is_data_type_float(type)) {
        checked_input("input2", input2, {type});
        check_activation(act_info);
    } else {
        if (checked_input("input2", input2, {U8, S16}).data_type() == S16 || (output && output->data_type() == S16))
            type = S16;
        require(!act_info.enabled(), "act_info is enabled, which needs F16 or F32, but input1 is {}",
                to_string(input1->data_type()));
    }
    return checked_output("output", output, broadcast({input1, input2}, type));
}

TensorInfo activation_output(const TensorInfo* input, const TensorInfo* output, const ActivationLayerInfo& act_info) {
    const DataType type = checked_input("input", input, {F16, F32}).data_type();
    check_activation(act_info);
    return checked_output("output", output ? output : input, broadcast({input}, type));
}

} // namespace

Status ArithmeticAddition::validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                    ConvertPolicy /*policy*/, const ActivationLayerInfo& act_info) {
    return status_of("ArithmeticAddition", [&] { addition_output(input1, input2, output, act_info); });
}

void ArithmeticAddition::configure(const ITensor* input1, const ITensor* input2, ITensor* output, ConvertPolicy policy,
                                   const ActivationLayerInfo& act_info) {
    bind("ArithmeticAddition",
         {{"input1", input1, MayBeOutput}, {"input2", input2, MayBeOutput}, {"output", output, Output}},
         [=](Backend backend) {
             complete_output(*output, addition_output(input1->info(), input2->info(), output->info(), act_info));
             const PointwiseTensors tensors{{input1, input2}, output};
             if (backend == Backend::NEON) return ARM_COMPUTE_FOR_ISA(plan_addition)(tensors, policy, act_info);
             if (is_data_type_float(output->info()->data_type()))
                 return gpu::plan_pointwise("ArithmeticAddition", tensors, "x0 + x1", act_info);
             return gpu::plan_pointwise("ArithmeticAddition", tensors,
                                        policy == ConvertPolicy::WRAP ? "x0 + x1" : "SATURATE(x0 + x1)");
         });
}

Status ActivationLayer::validate(const ITensorInfo* input, const ITensorInfo* output,
                                 const ActivationLayerInfo& act_info) {
    return status_of("ActivationLayer", [&] { activation_output(input, output, act_info); });
}

void ActivationLayer::configure(ITensor* input, ITensor* output, const ActivationLayerInfo& act_info) {
    if (!output) output = input;
    bind("ActivationLayer", {{"input", input, MayBeOutput}, {"output", output, Output}}, [=](Backend backend) {
        complete_output(*output, activation_output(input->info(), output->info(), act_info));
        const PointwiseTensors tensors{{input}, output};
        return backend == Backend::NEON ? ARM_COMPUTE_FOR_ISA(plan_activation)(tensors, act_info)
                                        : gpu::plan_pointwise("ActivationLayer", tensors, "x0", act_info);
    });
}

} // namespace arm_compute::op
