#include "arm_compute/operators/Pointwise.h"

#include "operators/pointwise/family.h"

#include <bit>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/pointwise/cpu_kernels-inl.h"
#include <hwy/foreach_target.h>

#include "operators/pointwise/cpu_kernels-inl.h"

namespace arm_compute::op {
namespace {

using namespace cpu;
using namespace pointwise;
using enum DataType;

TensorInfo arithmetic_output(const TensorInfo* input1, const TensorInfo* input2, const TensorInfo* output,
                             const ActivationLayerInfo& act_info) {
    DataType type = checked_input("input1", input1, {U8, S16, F16, F32}).data_type();
    if (is_data_type_float(type)) {
        checked_input("input2", input2, {type});
        check_activation(act_info);
    } else {
        type = integer_pair_type(input1, &checked_input("input2", input2, {U8, S16}), output);
        require(!act_info.enabled(), "act_info is enabled, which needs F16 or F32, but input1 is {}",
                to_string(input1->data_type()));
    }
    return checked_output("output", output, broadcast({input1, input2}, type));
}

template <class OnCpu>
auto sum_planner(const char* name, const ITensor* input1, const ITensor* input2, ITensor* output, ConvertPolicy policy,
                 const ActivationLayerInfo& act_info, const std::string& expression, OnCpu on_cpu) {
    return [=](Backend) {
        const TensorInfo result = arithmetic_output(input1->info(), input2->info(), output->info(), act_info);
        const std::string converted = "CONVERT(" + expression + ")";
        const gpu::Formula formula = is_data_type_float(result.data_type())
                                         ? gpu::Formula{.expression = expression, .activation = act_info}
                                         : gpu::Formula{.expression = converted, .policy = policy};
        return plan(name, {{input1, input2}, output}, result, formula, on_cpu, policy, act_info);
    };
}

/// What the scale divides an integer product by: 255 or a power of two. For floats, whose scale is free, 1.
unsigned checked_divisor(DataType type, float scale, RoundingPolicy rounding) {
    require(std::isfinite(scale), "scale is {}, but must be finite", scale);
    if (is_data_type_float(type)) return 1;
    // Programs write 1/255 with as few as three digits.
    if (std::abs(scale - 1.0F / 255) < 1e-5F) {
        require(rounding != RoundingPolicy::TO_ZERO,
                "rounding_policy is TO_ZERO, but a scale of 1/255 rounds to nearest");
        return 255;
    }
    int exponent = 0;
    require(std::frexp(scale, &exponent) == 0.5F && exponent <= 1 && exponent >= -14,
            "scale is {}, but for integers must be 1/255, or 1/2^n with n from 0 to 15", scale);
    require(rounding == RoundingPolicy::TO_ZERO, "rounding_policy must be TO_ZERO for a scale of {}", scale);
    return 1U << (1 - exponent);
}

TensorInfo activation_output(const TensorInfo* input, const TensorInfo* output, const ActivationLayerInfo& act_info) {
    const DataType type = checked_input("input", input, {F16, F32}).data_type();
    check_activation(act_info);
    return unary_output(input, output ? output : input, {type}, type);
}

} // namespace

Status ArithmeticAddition::validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                    ConvertPolicy /*policy*/, const ActivationLayerInfo& act_info) {
    return status_of("ArithmeticAddition", [&] { arithmetic_output(input1, input2, output, act_info); });
}

void ArithmeticAddition::configure(const ITensor* input1, const ITensor* input2, ITensor* output, ConvertPolicy policy,
                                   const ActivationLayerInfo& act_info) {
    constexpr const char* name = "ArithmeticAddition";
    bind(name, Operands::of(input1, input2, output),
         sum_planner(name, input1, input2, output, policy, act_info, "x0 + x1", ARM_COMPUTE_FOR_ISA(plan_addition)));
}

Status ArithmeticSubtraction::validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                       ConvertPolicy /*policy*/, const ActivationLayerInfo& act_info) {
    return status_of("ArithmeticSubtraction", [&] { arithmetic_output(input1, input2, output, act_info); });
}

void ArithmeticSubtraction::configure(const ITensor* input1, const ITensor* input2, ITensor* output,
                                      ConvertPolicy policy, const ActivationLayerInfo& act_info) {
    constexpr const char* name = "ArithmeticSubtraction";
    bind(name, Operands::of(input1, input2, output),
         sum_planner(name, input1, input2, output, policy, act_info, "x0 - x1", ARM_COMPUTE_FOR_ISA(plan_subtraction)));
}

Status PixelWiseMultiplication::validate(const ITensorInfo* input1, const ITensorInfo* input2,
                                         const ITensorInfo* output, float scale, ConvertPolicy /*overflow_policy*/,
                                         RoundingPolicy rounding_policy, const ActivationLayerInfo& act_info) {
    return status_of("PixelWiseMultiplication", [&] {
        checked_divisor(arithmetic_output(input1, input2, output, act_info).data_type(), scale, rounding_policy);
    });
}

void PixelWiseMultiplication::configure(const ITensor* input1, const ITensor* input2, ITensor* output, float scale,
                                        ConvertPolicy overflow_policy, RoundingPolicy rounding_policy,
                                        const ActivationLayerInfo& act_info) {
    constexpr const char* name = "PixelWiseMultiplication";
    bind(name, Operands::of(input1, input2, output), [=](Backend) {
        const PointwiseTensors tensors{{input1, input2}, output};
        const TensorInfo result = arithmetic_output(input1->info(), input2->info(), output->info(), act_info);
        const unsigned divisor = checked_divisor(result.data_type(), scale, rounding_policy);
        if (is_data_type_float(result.data_type()))
            return plan(name, tensors, result,
                        {.expression = "x0 * x1 * scale", .arguments = {{"scale", scale}}, .activation = act_info},
                        ARM_COMPUTE_FOR_ISA(plan_float_product), scale, act_info);
        return plan(name, tensors, result,
                    {.expression = "CONVERT(by_255 != 0 ? nearest_255th(x0 * x1) : shifted_to_zero(x0 * x1, shift))",
                     .arguments = {{"by_255", divisor == 255}, {"shift", std::countr_zero(divisor)}},
                     .policy = overflow_policy,
                     .functions = "product.kernel"},
                    ARM_COMPUTE_FOR_ISA(plan_integer_product), divisor, overflow_policy);
    });
}

Status ActivationLayer::validate(const ITensorInfo* input, const ITensorInfo* output,
                                 const ActivationLayerInfo& act_info) {
    return status_of("ActivationLayer", [&] { activation_output(input, output, act_info); });
}

void ActivationLayer::configure(ITensor* input, ITensor* output, const ActivationLayerInfo& act_info) {
    if (!output) output = input;
    bind("ActivationLayer", Operands::of(input, output), [=](Backend) {
        return plan("ActivationLayer", {{input}, output}, activation_output(input->info(), output->info(), act_info),
                    {.expression = "x0", .activation = act_info}, ARM_COMPUTE_FOR_ISA(plan_activation), act_info);
    });
}

} // namespace arm_compute::op
