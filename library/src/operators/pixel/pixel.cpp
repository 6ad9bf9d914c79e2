#include "arm_compute/operators/Pixel.h"

#include "operators/pixel/lookup.h"
#include "operators/pointwise/family.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/pixel/cpu_kernels-inl.h"
#include <hwy/foreach_target.h>

#include "operators/pixel/cpu_kernels-inl.h"

namespace arm_compute {

using namespace cpu;

PlanPtr plan_table_lookup(const char* name, const ITensor& input, const ITensor& table, ITensor& output) {
    const PointwiseTensors tensors{{&input}, &output};
    const auto origin = static_cast<int>(ILut::index_offset(*table.info()));
    const int last = static_cast<int>(table.info()->dimension(0)) - 1;
    if (output.backend() == Backend::NEON) return ARM_COMPUTE_FOR_ISA(plan_lookup)(name, tensors, table, origin, last);
    return gpu::plan_formula(name, tensors,
                             {.expression = "table_gather(clamp(x0 + origin, 0, last))",
                              .arguments = {{"origin", origin}, {"last", last}},
                              .table = &table});
}

PlanPtr plan_byte_map(const char* name, const PointwiseTensors& tensors, const std::array<uint8_t, 256>& entries) {
    return ARM_COMPUTE_FOR_ISA(plan_fixed_lookup)(name, tensors, entries);
}

namespace op {
namespace {

using namespace pointwise;
using enum DataType;

TensorInfo difference_output(const TensorInfo* input1, const TensorInfo* input2, const TensorInfo* output) {
    return binary_output(input1, input2, output, {U8, S16}, integer_pair_type(input1, input2, output));
}

TensorInfo checked_accumulator(const TensorInfo* input, const TensorInfo* accum, DataType type) {
    const TensorShape& shape = checked_input("input", input, {U8}).tensor_shape();
    check_shape("accum", checked_input("accum", accum, {type}), shape);
    return broadcast({accum, input}, type);
}

int checked_shift(uint32_t shift, uint32_t most) {
    require(shift <= most, "shift is {}, but must be at most {}", shift, most);
    return static_cast<int>(shift);
}

/// Alpha with 15 bits of fraction, which makes every back end give the same integers.
int checked_weight(float alpha) {
    require(alpha >= 0 && alpha <= 1, "alpha is {}, but must be from 0 to 1", alpha);
    return static_cast<int>(std::lround(alpha * 32768));
}

template <class OnCpu>
auto bitwise_planner(const char* name, const ITensor* input1, const ITensor* input2, ITensor* output,
                     const char* expression, OnCpu on_cpu) {
    return [=](Backend) {
        return plan(name, {{input1, input2}, output},
                    binary_output(input1->info(), input2->info(), output->info(), {U8}, U8), {expression}, on_cpu);
    };
}

bool converts_by_value(DataType type) {
    return type == F16 || type == F32 || is_data_type_fixed_point(type);
}

TensorInfo conversion_output(const TensorInfo* input, const TensorInfo* output, uint32_t shift) {
    const DataType from = checked_input("input", input, {U8, U16, S16, F16, F32, QS8, QS16}).data_type();
    if (!output) fail("output is null");
    const DataType to = output->data_type();
    checked_shift(shift, converts_by_value(from) ? 0 : 7);
    if (converts_by_value(from)) {
        require(converts_by_value(to), "output is {}, but {} converts to F16, F32, QS8 or QS16", to_string(to),
                to_string(from));
        return checked_real_output(output, broadcast({&checked_real_input("input", input)}, to));
    }
    const bool offered = from == U8 ? to == U16 || to == S16 || to == S32 : to == U8 || to == (from == U16 ? U32 : S32);
    require(offered, "output is {}, but {} converts to {}", to_string(to), to_string(from),
            from == U8    ? "U16, S16 or S32"
            : from == U16 ? "U8 or U32"
                          : "U8 or S32");
    return unary_output(input, output, {from}, to);
}

TensorInfo lookup_output(const TensorInfo* input, const TensorInfo* lut, const TensorInfo* output) {
    const DataType type = checked_input("input", input, {U8, S16}).data_type();
    checked_input("lut", lut, {type}, 1);
    return unary_output(input, output, {type}, type);
}

} // namespace

Status AbsoluteDifference::validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output) {
    return status_of("AbsoluteDifference", [&] { difference_output(input1, input2, output); });
}

void AbsoluteDifference::configure(const ITensor* input1, const ITensor* input2, ITensor* output) {
    bind("AbsoluteDifference", Operands::of(input1, input2, output), [=](Backend) {
        return plan("AbsoluteDifference", {{input1, input2}, output},
                    difference_output(input1->info(), input2->info(), output->info()), {"SATURATE(int_abs(x0 - x1))"},
                    ARM_COMPUTE_FOR_ISA(plan_absolute_difference));
    });
}

Status Accumulate::validate(const ITensorInfo* input, const ITensorInfo* accum) {
    return status_of("Accumulate", [&] { checked_accumulator(input, accum, S16); });
}

void Accumulate::configure(const ITensor* input, ITensor* accum) {
    bind("Accumulate", Operands::of(input, accum, "accum"), [=](Backend) {
        return plan("Accumulate", {{input, accum}, accum}, checked_accumulator(input->info(), accum->info(), S16),
                    {"SATURATE(x0 + x1)"}, ARM_COMPUTE_FOR_ISA(plan_accumulate));
    });
}

Status AccumulateSquared::validate(const ITensorInfo* input, uint32_t shift, const ITensorInfo* accum) {
    return status_of("AccumulateSquared", [&] {
        checked_shift(shift, 15);
        checked_accumulator(input, accum, S16);
    });
}

void AccumulateSquared::configure(const ITensor* input, uint32_t shift, ITensor* accum) {
    bind("AccumulateSquared", Operands::of(input, accum, "accum"), [=](Backend) {
        const int bits = checked_shift(shift, 15);
        return plan("AccumulateSquared", {{input, accum}, accum},
                    checked_accumulator(input->info(), accum->info(), S16),
                    {"SATURATE(((x0 * x0) >> shift) + x1)", {{"shift", bits}}},
                    ARM_COMPUTE_FOR_ISA(plan_accumulate_squared), bits);
    });
}

Status AccumulateWeighted::validate(const ITensorInfo* input, float alpha, const ITensorInfo* accum) {
    return status_of("AccumulateWeighted", [&] {
        checked_weight(alpha);
        checked_accumulator(input, accum, U8);
    });
}

void AccumulateWeighted::configure(const ITensor* input, float alpha, ITensor* accum) {
    bind("AccumulateWeighted", Operands::of(input, accum, "accum"), [=](Backend) {
        const int weight = checked_weight(alpha);
        // Adding 1/256 outweighs alpha's rounding, so that a result which should be whole is not truncated to one less.
        return plan("AccumulateWeighted", {{input, accum}, accum},
                    checked_accumulator(input->info(), accum->info(), U8),
                    {"x1 + (((x0 - x1) * weight + 128) >> 15)", {{"weight", weight}}},
                    ARM_COMPUTE_FOR_ISA(plan_accumulate_weighted), weight);
    });
}

Status BitwiseAnd::validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output) {
    return status_of("BitwiseAnd", [&] { binary_output(input1, input2, output, {U8}, U8); });
}

void BitwiseAnd::configure(const ITensor* input1, const ITensor* input2, ITensor* output) {
    bind("BitwiseAnd", Operands::of(input1, input2, output),
         bitwise_planner("BitwiseAnd", input1, input2, output, "x0 & x1", ARM_COMPUTE_FOR_ISA(plan_and)));
}

Status BitwiseOr::validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output) {
    return status_of("BitwiseOr", [&] { binary_output(input1, input2, output, {U8}, U8); });
}

void BitwiseOr::configure(const ITensor* input1, const ITensor* input2, ITensor* output) {
    bind("BitwiseOr", Operands::of(input1, input2, output),
         bitwise_planner("BitwiseOr", input1, input2, output, "x0 | x1", ARM_COMPUTE_FOR_ISA(plan_or)));
}

Status BitwiseXor::validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output) {
    return status_of("BitwiseXor", [&] { binary_output(input1, input2, output, {U8}, U8); });
}

void BitwiseXor::configure(const ITensor* input1, const ITensor* input2, ITensor* output) {
    bind("BitwiseXor", Operands::of(input1, input2, output),
         bitwise_planner("BitwiseXor", input1, input2, output, "x0 ^ x1", ARM_COMPUTE_FOR_ISA(plan_xor)));
}

Status BitwiseNot::validate(const ITensorInfo* input, const ITensorInfo* output) {
    return status_of("BitwiseNot", [&] { unary_output(input, output, {U8}, U8); });
}

void BitwiseNot::configure(const ITensor* input, ITensor* output) {
    bind("BitwiseNot", Operands::of(input, output), [=](Backend) {
        return plan("BitwiseNot", {{input}, output}, unary_output(input->info(), output->info(), {U8}, U8),
                    {"x0 ^ 255"}, ARM_COMPUTE_FOR_ISA(plan_not));
    });
}

Status DepthConvertLayer::validate(const ITensorInfo* input, const ITensorInfo* output, ConvertPolicy /*policy*/,
                                   uint32_t shift) {
    return status_of("DepthConvertLayer", [&] { conversion_output(input, output, shift); });
}

void DepthConvertLayer::configure(const ITensor* input, ITensor* output, ConvertPolicy policy, uint32_t shift) {
    bind("DepthConvertLayer", Operands::of(input, output), [=](Backend) {
        const TensorInfo result = conversion_output(input->info(), output->info(), shift);
        complete_output(*output, result);
        if (converts_by_value(result.data_type())) return plan_conversion("DepthConvertLayer", *input, *output);
        const auto bits = static_cast<int>(shift);
        return plan_step(
            "DepthConvertLayer", {{input}, output},
            {result.data_type() == U8 ? "CONVERT(x0 >> shift)" : "x0 * (1 << shift)", {{"shift", bits}}, policy},
            ARM_COMPUTE_FOR_ISA(plan_depth_conversion), policy, bits);
    });
}

Status Threshold::validate(const ITensorInfo* input, const ITensorInfo* output, const ThresholdKernelInfo& /*info*/) {
    return status_of("Threshold", [&] { unary_output(input, output, {U8}, U8); });
}

void Threshold::configure(const ITensor* input, ITensor* output, const ThresholdKernelInfo& info) {
    // Both types are a range. An empty one becomes a single value, which also gives false_value.
    const bool binary = info.type == ThresholdType::BINARY;
    const int high = binary ? UINT8_MAX : info.upper, low = std::min(info.threshold + binary, high);
    const int inside = info.threshold + binary > high ? info.false_value : info.true_value, outside = info.false_value;
    bind("Threshold", Operands::of(input, output), [=](Backend) {
        return plan("Threshold", {{input}, output}, unary_output(input->info(), output->info(), {U8}, U8),
                    {"SELECT(LESS(UVEC4(TO_UINT(high - low)), bits_of_ivec4(x0 - low)), IVEC4(outside), IVEC4(inside))",
                     {{"low", low}, {"high", high}, {"inside", inside}, {"outside", outside}}},
                    ARM_COMPUTE_FOR_ISA(plan_threshold), low, high, inside, outside);
    });
}

Status TableLookup::validate(const ITensorInfo* input, const ILut* lut, const ITensorInfo* output) {
    return status_of("TableLookup", [&] { lookup_output(input, lut ? info_of(lut->storage()) : nullptr, output); });
}

void TableLookup::configure(const ITensor* input, const ILut* lut, ITensor* output) {
    const ITensor* const table = lut ? lut->storage() : nullptr;
    bind("TableLookup", {{"input", input, MayBeOutput}, {"lut", table}, {"output", output, Output}}, [=](Backend) {
        complete_output(*output, lookup_output(input->info(), table->info(), output->info()));
        return plan_table_lookup("TableLookup", *input, *table, *output);
    });
}

Status Magnitude::validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                           MagnitudeType /*mag_type*/) {
    return status_of("Magnitude", [&] { binary_output(input1, input2, output, {S16}, S16); });
}

void Magnitude::configure(const ITensor* input1, const ITensor* input2, ITensor* output, MagnitudeType mag_type) {
    bind("Magnitude", Operands::of(input1, input2, output), [=](Backend) {
        return plan("Magnitude", {{input1, input2}, output},
                    binary_output(input1->info(), input2->info(), output->info(), {S16}, S16),
                    {.expression = mag_type == MagnitudeType::L1NORM ? "l1_magnitude(x0, x1)" : "l2_magnitude(x0, x1)",
                     .functions = "polar.kernel"},
                    ARM_COMPUTE_FOR_ISA(plan_magnitude), mag_type);
    });
}

Status Phase::validate(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                       PhaseType /*phase_type*/) {
    return status_of("Phase", [&] { binary_output(input1, input2, output, {S16}, U8); });
}

void Phase::configure(const ITensor* input1, const ITensor* input2, ITensor* output, PhaseType phase_type) {
    bind("Phase", Operands::of(input1, input2, output), [=](Backend) {
        return plan("Phase", {{input1, input2}, output},
                    binary_output(input1->info(), input2->info(), output->info(), {S16}, U8),
                    {.expression = phase_type == PhaseType::SIGNED ? "signed_phase(x0, x1)" : "unsigned_phase(x0, x1)",
                     .functions = "polar.kernel"},
                    ARM_COMPUTE_FOR_ISA(plan_phase), phase_type);
    });
}

} // namespace op
} // namespace arm_compute
