#include "arm_compute/operators/Reduction.h"

#include "gpu/reduce.h"
#include "operators/pointwise/family.h"
#include "operators/reduction/min_max.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/reduction/cpu_kernels-inl.h"
#include <hwy/foreach_target.h>

#include "operators/reduction/cpu_kernels-inl.h"

namespace arm_compute {
namespace {

using namespace cpu;
using namespace pointwise;
using enum DataType;
using enum ReductionOperation;

void add_reduction(const char* name, const Lines& lines, Reduction reduction, PlanSteps& steps) {
    if (steps.backend() == Backend::NEON) return steps.add(ARM_COMPUTE_FOR_ISA(plan_reduction)(name, lines, reduction));
    const bool adds = reduction == SUM || reduction == SUM_SQUARE || reduction == MEAN_SUM;
    gpu::Kernel kernel(steps.backend(), name, {"lines.kernel", "reduce_lines.kernel"});
    kernel.define("INDICES", gives_index(reduction))
        .argument("operation", adds                ? 0
                               : reduction == PROD ? 1
                               : reduction         ? 2
                                                   : 3)
        .argument("neutral", adds                ? 0.0F
                             : reduction == PROD ? 1.0F
                                                 : -INFINITY)
        .argument("direction", !reduction || reduction == MIN || reduction == ARG_IDX_MIN ? -1.0F : 1.0F)
        .argument("squares", reduction == SUM_SQUARE)
        .argument("averages", reduction == MEAN_SUM);
    gpu::add_lines(std::move(kernel), lines, {.folds = 1, .rewrites_lines = false}, steps);
}

/// `parameter` is softmax's rate, or the least sum of squares.
PlanPtr plan_normalization_on_gpu(const char* name, const Lines& lines, bool softmax, float direction,
                                  float parameter) {
    PlanSteps steps(lines.input->backend());
    gpu::Kernel kernel(steps.backend(), name, {"lines.kernel", "normalize_lines.kernel"});
    kernel.define("SOFTMAX", softmax)
        .argument("direction", direction)
        .argument(softmax ? "rate" : "epsilon", parameter);
    gpu::add_lines(std::move(kernel), lines, {.folds = softmax ? 2 : 1, .rewrites_lines = true}, steps);
    return steps.finish();
}

TensorInfo reduced_output(const TensorInfo* input, const TensorInfo* output, unsigned axis,
                          ReductionOperation operation, bool keep_dims) {
    DataType type = checked_input("input", input, {F16, F32}).data_type();
    require(axis < MAX_DIMS, "axis is {}, but must be under {}", axis, MAX_DIMS);
    require(operation >= ARG_IDX_MAX && operation <= MAX, "the operation {} is unknown", static_cast<int>(operation));
    if (gives_index(operation)) {
        type = output && output->data_type() == U32 ? U32 : S32;
        require<LimitExceeded>(input->dimension(axis) <= INT32_MAX,
                               "input has {} elements along the axis, but an index is under 2^31",
                               input->dimension(axis));
    }
    TensorShape shape = TensorShape(input->tensor_shape()).set(axis, 1);
    if (!keep_dims) shape.collapse(2, axis);
    return checked_output("output", output, dense_like(*input, shape, type));
}

TensorInfo min_max_output(const TensorInfo* input, const TensorInfo* output) {
    const DataType type = checked_input("input", input, {F16, F32}).data_type();
    return checked_output("output", output, dense_like(*input, min_max_shape(input->tensor_shape()), type));
}

TensorInfo unit_length_output(const TensorInfo* input, const TensorInfo* output, int axis, float epsilon) {
    const DataType type = checked_input("input", input, {F16, F32}).data_type();
    require(axis >= -3 && axis < static_cast<int>(MAX_DIMS), "axis is {}, but must be from -3 to {}", axis,
            MAX_DIMS - 1);
    require(epsilon >= 0 && std::isfinite(epsilon), "epsilon is {}, but must be finite and at least 0", epsilon);
    return checked_output("output", output, dense_like(*input, input->tensor_shape(), type));
}

TensorInfo softmax_output(const TensorInfo* input, const TensorInfo* output, float beta, int axis) {
    const DataType type = checked_real_input("input", input).data_type();
    require(std::abs(beta) <= 0x1p126F, "beta is {}, but must be within 2^126 of 0", beta);
    require(axis == 0, "axis is {}, but must be 0", axis);
    TensorInfo result = dense_like(*input, input->tensor_shape(), type);
    if (is_data_type_quantized_asymmetric(type)) result.set_quantization_info({1.0F / 256, type == QASYMM8 ? 0 : -128});
    return checked_real_output(output, result);
}

} // namespace

void add_min_max(const char* name, const ITensor& input, ITensor& output, PlanSteps& steps) {
    const TensorInfo& info = *input.info();
    TensorShape shape = info.tensor_shape();
    shape.collapse(3);
    const ITensor* dense = &input;
    if (!reshaped(info, shape)) {
        ITensor& copy = *steps.scratch(info.tensor_shape(), info.data_type());
        steps.add(plan_conversion(name, input, copy));
        dense = &copy;
    }
    add_reduction(name, {steps.view(*dense, reshaped(*dense->info(), shape).value()), output, 0}, std::nullopt, steps);
}

namespace op {

Status ReductionOperation::validate(const ITensorInfo* input, const ITensorInfo* output, unsigned axis,
                                    arm_compute::ReductionOperation operation, bool keep_dims) {
    return status_of("ReductionOperation", [&] { reduced_output(input, output, axis, operation, keep_dims); });
}

void ReductionOperation::configure(const ITensor* input, ITensor* output, unsigned axis,
                                   arm_compute::ReductionOperation operation, bool keep_dims) {
    bind("ReductionOperation", {{"input", input}, {"output", output, Output}}, [=](Backend backend) {
        complete_output(*output, reduced_output(input->info(), output->info(), axis, operation, keep_dims));
        const TensorShape kept = TensorShape(input->info()->tensor_shape()).set(axis, 1);
        PlanSteps steps(backend);
        ITensor& results = steps.view(*output, reshaped(*output->info(), kept).value());
        add_reduction("ReductionOperation", {*input, results, axis}, operation, steps);
        return steps.finish();
    });
}

Status MinMaxLayer::validate(const ITensorInfo* input, const ITensorInfo* output) {
    return status_of("MinMaxLayer", [&] { min_max_output(input, output); });
}

void MinMaxLayer::configure(const ITensor* input, ITensor* output) {
    bind("MinMaxLayer", {{"input", input}, {"output", output, Output}}, [=](Backend backend) {
        complete_output(*output, min_max_output(input->info(), output->info()));
        PlanSteps steps(backend);
        add_min_max("MinMaxLayer", *input, *output, steps);
        return steps.finish();
    });
}

Status L2NormalizeLayer::validate(const ITensorInfo* input, const ITensorInfo* output, int axis, float epsilon) {
    return status_of("L2NormalizeLayer", [&] { unit_length_output(input, output, axis, epsilon); });
}

void L2NormalizeLayer::configure(const ITensor* input, ITensor* output, int axis, float epsilon) {
    constexpr const char* name = "L2NormalizeLayer";
    bind(name, Operands::of(input, output), [=](Backend backend) {
        complete_output(*output, unit_length_output(input->info(), output->info(), axis, epsilon));
        const Lines lines(*input, *output, static_cast<size_t>(axis < 0 ? axis + 3 : axis));
        return backend == Backend::NEON ? ARM_COMPUTE_FOR_ISA(plan_l2_normalization)(name, lines, epsilon)
                                        : plan_normalization_on_gpu(name, lines, false, 1, epsilon);
    });
}

Status SoftmaxLayer::validate(const ITensorInfo* input, const ITensorInfo* output, float beta, int axis) {
    return status_of("SoftmaxLayer", [&] { softmax_output(input, output, beta, axis); });
}

void SoftmaxLayer::configure(const ITensor* input, ITensor* output, float beta, int axis) {
    constexpr const char* name = "SoftmaxLayer";
    bind(name, Operands::of(input, output), [=](Backend backend) {
        complete_output(*output, softmax_output(input->info(), output->info(), beta, axis));
        const Lines lines(*input, *output, 0);
        // The sign goes to the input, so that no exponent is positive.
        const float sign = std::copysign(1.0F, beta), rate = std::abs(beta) * std::numbers::log2e_v<float>;
        return backend == Backend::NEON ? ARM_COMPUTE_FOR_ISA(plan_softmax)(name, lines, sign, rate)
                                        : plan_normalization_on_gpu(name, lines, true, sign, rate);
    });
}

} // namespace op
} // namespace arm_compute
