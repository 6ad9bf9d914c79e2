#include "arm_compute/operators/Pointwise.h"

#include "operators/pointwise/family.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/pointwise/unary-inl.h"
#include <hwy/foreach_target.h>

#include "operators/pointwise/unary-inl.h"

namespace arm_compute {

using namespace cpu;

PlanPtr pointwise::plan_conversion(const char* name, const ITensor& input, ITensor& output) {
    // With the identity as its activation, it shares the programs of ActivationLayer.
    return plan_step(name, {{&input}, &output}, {.expression = "x0", .activation = ActivationLayerInfo()},
                     ARM_COMPUTE_FOR_ISA(plan_rescaling));
}

namespace op {
namespace {

using namespace pointwise;

TensorInfo activation_output(const TensorInfo* input, const TensorInfo* output, const ActivationLayerInfo& act_info) {
    const DataType type = checked_real_input("input", input).data_type();
    check_activation(act_info);
    return checked_real_output(output ? output : input, broadcast({input}, type));
}

TensorInfo floor_output(const TensorInfo* input, const TensorInfo* output) {
    const DataType type = checked_input("input", input, {DataType::F16, DataType::F32}).data_type();
    return unary_output(input, output, {type}, type);
}

} // namespace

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

Status Floor::validate(const ITensorInfo* input, const ITensorInfo* output) {
    return status_of("Floor", [&] { floor_output(input, output); });
}

void Floor::configure(const ITensor* input, ITensor* output) {
    bind("Floor", Operands::of(input, output), [=](Backend) {
        return plan("Floor", {{input}, output}, floor_output(input->info(), output->info()), {"floor(x0)"},
                    ARM_COMPUTE_FOR_ISA(plan_floor));
    });
}

} // namespace op
} // namespace arm_compute
