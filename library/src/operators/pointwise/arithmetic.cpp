#include "arm_compute/operators/Pointwise.h"

#include "operators/pointwise/family.h"
#include "runtime/plan_steps.h"

#include <bit>
#include <cmath>
#include <random>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/pointwise/arithmetic-inl.h"
#include <hwy/foreach_target.h>

#include "operators/pointwise/arithmetic-inl.h"

namespace arm_compute::op {
namespace {

using namespace cpu;
using namespace pointwise;
using enum DataType;

bool is_integer(DataType type) {
    return type == U8 || type == S16;
}

TensorInfo arithmetic_output(const TensorInfo* input1, const TensorInfo* input2, const TensorInfo* output,
                             const ActivationLayerInfo& act_info) {
    DataType type =
        checked_input("input1", input1, {U8, S16, F16, F32, QASYMM8, QASYMM8_SIGNED, QS8, QS16}).data_type();
    if (is_integer(type)) {
        type = integer_pair_type(input1, &checked_input("input2", input2, {U8, S16}), output);
        require(!act_info.enabled(), "act_info is enabled, which needs a float or quantised type, but input1 is {}",
                to_string(input1->data_type()));
    } else {
        check_quantization("input1", *input1);
        check_quantization("input2", checked_input("input2", input2, {type}));
        check_activation(act_info);
    }
    return checked_real_output(output, broadcast({input1, input2}, type));
}

auto sum_planner(const char* name, const ITensor* input1, const ITensor* input2, ITensor* output, ConvertPolicy policy,
                 const ActivationLayerInfo& act_info, int sign) {
    return [=](Backend) {
        const PointwiseTensors tensors{{input1, input2}, output};
        const TensorInfo result = arithmetic_output(input1->info(), input2->info(), output->info(), act_info);
        if (is_integer(result.data_type()))
            return plan(name, tensors, result, {"CONVERT(x0 + factor * x1)", {{"factor", sign}}, policy},
                        ARM_COMPUTE_FOR_ISA(plan_integer_sum), sign > 0, policy);
        const auto factor = static_cast<float>(sign);
        return plan(name, tensors, result,
                    {.expression = "x0 + factor * x1", .arguments = {{"factor", factor}}, .activation = act_info},
                    ARM_COMPUTE_FOR_ISA(plan_real_sum), factor, act_info);
    };
}

PlanPtr plan_product(const char* name, const PointwiseTensors& tensors, float scale,
                     const ActivationLayerInfo& act_info) {
    return plan_step(name, tensors,
                     {.expression = "x0 * x1 * scale", .arguments = {{"scale", scale}}, .activation = act_info},
                     ARM_COMPUTE_FOR_ISA(plan_real_product), scale, act_info);
}

/// What the scale divides an integer product by: 255 or a power of two. Other types, whose scale is free, get 1.
unsigned checked_divisor(DataType type, float scale, RoundingPolicy rounding) {
    require(std::isfinite(scale), "scale is {}, but must be finite", scale);
    if (!is_integer(type)) return 1;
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

TensorInfo dropout_output(const TensorInfo* input, const TensorInfo* mask, const TensorInfo* output, float ratio,
                          bool forward) {
    const DataType type = checked_input("input", input, {F16, F32}).data_type();
    require(ratio >= 0 && ratio < 1, "ratio is {}, but must be at least 0 and under 1", ratio);
    checked_output("mask", forward ? mask : &checked_input("mask", mask, {type}), broadcast({input}, type));
    return unary_output(input, output, {type}, type);
}

/// Draws a mask from a hash of each element's position and of a key that changes from run to run.
class MaskPlan final : public Plan {
public:
    MaskPlan(const char* name, ITensor* mask, float ratio, uint32_t seed) : keys_(seed) {
        const auto dropped = static_cast<int>(std::ldexp(ratio, 24));
        draw_ = plan_step(name, {{mask}, mask},
                          {.expression = "draw_mask(POSITIONS, key, dropped)",
                           .arguments = {{"dropped", dropped}},
                           .functions = "dropout.kernel",
                           .key = &key_},
                          ARM_COMPUTE_FOR_ISA(plan_mask), &key_, dropped);
    }
    void run() override {
        key_ = static_cast<int>(keys_());
        draw_->run();
    }

private:
    std::mt19937 keys_;
    int key_ = 0;
    PlanPtr draw_;
};

} // namespace

Status ArithmeticAddition::validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                    ConvertPolicy /*policy*/, const ActivationLayerInfo& act_info) {
    return status_of("ArithmeticAddition", [&] { arithmetic_output(input1, input2, output, act_info); });
}

void ArithmeticAddition::configure(const ITensor* input1, const ITensor* input2, ITensor* output, ConvertPolicy policy,
                                   const ActivationLayerInfo& act_info) {
    constexpr const char* name = "ArithmeticAddition";
    bind(name, Operands::of(input1, input2, output), sum_planner(name, input1, input2, output, policy, act_info, 1));
}

Status ArithmeticSubtraction::validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                       ConvertPolicy /*policy*/, const ActivationLayerInfo& act_info) {
    return status_of("ArithmeticSubtraction", [&] { arithmetic_output(input1, input2, output, act_info); });
}

void ArithmeticSubtraction::configure(const ITensor* input1, const ITensor* input2, ITensor* output,
                                      ConvertPolicy policy, const ActivationLayerInfo& act_info) {
    constexpr const char* name = "ArithmeticSubtraction";
    bind(name, Operands::of(input1, input2, output), sum_planner(name, input1, input2, output, policy, act_info, -1));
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
        complete_output(*output, result);
        if (!is_integer(result.data_type())) return plan_product(name, tensors, scale, act_info);
        return plan_step(
            name, tensors,
            {.expression = "CONVERT(by_255 != 0 ? nearest_255th(x0 * x1) : shifted_to_zero(x0 * x1, shift))",
             .arguments = {{"by_255", divisor == 255}, {"shift", std::countr_zero(divisor)}},
             .policy = overflow_policy,
             .functions = "product.kernel"},
            ARM_COMPUTE_FOR_ISA(plan_integer_product), divisor, overflow_policy);
    });
}

Status DropoutLayer::validate(const ITensorInfo* input, const ITensorInfo* mask, const ITensorInfo* output, float ratio,
                              bool forward) {
    return status_of("DropoutLayer", [&] { dropout_output(input, mask, output, ratio, forward); });
}

void DropoutLayer::configure(const ITensor* input, ITensor* mask, ITensor* output, float ratio, bool forward,
                             std::optional<uint32_t> seed) {
    constexpr const char* name = "DropoutLayer";
    bind(name, {{"input", input, MayBeOutput}, {"mask", mask, forward ? Output : Input}, {"output", output, Output}},
         [=](Backend backend) {
             const TensorInfo result = dropout_output(input->info(), mask->info(), output->info(), ratio, forward);
             complete_output(*output, result);
             PlanSteps steps(backend);
             if (forward) {
                 complete_output(*mask, result);
                 steps.add(std::make_unique<MaskPlan>(name, mask, ratio, seed ? *seed : std::random_device()()));
             }
             steps.add(plan_product(name, {{input, mask}, output}, static_cast<float>(1 / (1.0 - ratio)), {}));
             return steps.finish();
         });
}

} // namespace arm_compute::op
