#include "arm_compute/operators/Movement.h"

#include "operators/movement/family.h"
#include "runtime/plan_steps.h"

namespace arm_compute::op {
namespace {

using namespace movement;

struct Join {
    const char* name;
    size_t axis;
    bool centres_planes = false;
};
constexpr Join depth_join{"DepthConcatenateLayer", 2, true}, width_join{"WidthConcatenateLayer", 0};

std::string input_name(size_t index) {
    return fmt::format("inputs[{}]", index);
}

TensorShape joined_shape(const Join& join, const std::vector<const TensorInfo*>& inputs) {
    require(!inputs.empty(), "inputs is empty");
    require(join.axis < MAX_DIMS, "axis is {}, but must be 0 to {}", join.axis, MAX_DIMS - 1);
    const size_t centred = join.centres_planes ? 2 : 0;
    TensorShape shape = any_input("inputs[0]", inputs[0]).tensor_shape();
    size_t length = 0;
    for (size_t i = 0; i < inputs.size(); ++i) {
        const std::string name = input_name(i);
        const TensorInfo& input = any_input(name.c_str(), inputs[i]);
        check_same_elements(name.c_str(), input, "inputs[0]", *inputs[0]);
        for (size_t d = 0; d < MAX_DIMS; ++d) {
            const size_t extent = input.dimension(d);
            if (d == join.axis || extent == shape[d]) continue;
            require(d < centred && (extent + shape[d]) % 2 == 0, "{} is {} and inputs[0] is {}, but dimension {} {}",
                    name, to_string(input.tensor_shape()), to_string(inputs[0]->tensor_shape()), d,
                    d < centred ? "must differ by an even amount" : "must agree");
            shape.set(d, std::max(shape[d], extent));
        }
        length += input.dimension(join.axis);
    }
    return shape.set(join.axis, length);
}

TensorInfo joined_output(const Join& join, const std::vector<const TensorInfo*>& inputs, const TensorInfo* output) {
    const TensorShape shape = joined_shape(join, inputs);
    TensorInfo elements = *inputs[0];
    const DataType type = elements.data_type();
    const bool can_requantize = is_data_type_quantized_asymmetric(type);
    if (can_requantize && output && !output->quantization_info().empty())
        elements.set_quantization_info(output->quantization_info());
    const TensorInfo result = moved_output(elements, output, shape, "inputs[0]");
    for (size_t i = 0; i < inputs.size() && is_data_type_quantized(type); ++i) {
        const std::string name = input_name(i);
        require(inputs[i]->quantization_info().scale().size() <= 1, "{} has more than one scale", name);
        if (inputs[i]->quantization_info() == result.quantization_info()) continue;
        require(can_requantize, "{} must have the scale of inputs[0]", name);
        check_quantization(name.c_str(), *inputs[i]);
        check_quantization("output", result);
    }
    return result;
}

PlanPtr plan_join(const Join& join, const std::vector<const ITensor*>& inputs, ITensor& output) {
    std::vector<const TensorInfo*> infos(inputs.size());
    std::ranges::transform(inputs, infos.begin(), info_of);
    complete_moved_output(output, joined_output(join, infos, output.info()));

    const TensorInfo& out = *output.info();
    std::vector<StridedCopy> backgrounds, copies;
    size_t start = 0;
    for (const ITensor* input : inputs) {
        const TensorInfo& in = *input->info();
        size_t margin = 0;
        for (size_t d = 0; d < MAX_DIMS; ++d)
            if (d != join.axis) margin += (out.dimension(d) - in.dimension(d)) / 2 * out.strides_in_bytes()[d];
        if (margin > 0) {
            StridedCopy& zeros = backgrounds.emplace_back(real_zeros(output));
            zeros.axes[join.axis].extent = in.dimension(join.axis);
            zeros.to_offset = start;
        }
        copies.push_back({input, &output, with_dimensions({}, in, out), 0, start + margin,
                          is_data_type_quantized(in.data_type()) && in.quantization_info() != out.quantization_info()});
        start += in.dimension(join.axis) * out.strides_in_bytes()[join.axis];
    }
    PlanSteps steps(output.backend());
    steps.add(plan_copies(join.name, backgrounds));
    steps.add(plan_copies(join.name, copies));
    return steps.finish();
}

/// The arguments of Operator::bind. The planner keeps the inputs' names alive.
struct Binding : Operator {
    static std::pair<std::vector<Argument>, Planner> of(const Join& join, const std::vector<const ITensor*>& inputs,
                                                        ITensor* output) {
        const auto names = std::make_shared<std::vector<std::string>>(inputs.size());
        std::vector<Argument> arguments;
        arguments.reserve(inputs.size() + 1);
        for (size_t i = 0; i < inputs.size(); ++i)
            arguments.push_back({((*names)[i] = input_name(i)).c_str(), inputs[i]});
        arguments.push_back({"output", output, Output});
        return {arguments, [join, inputs, output, names](Backend) { return plan_join(join, inputs, *output); }};
    }
};

} // namespace

Status ConcatenateLayer::validate(const ListOf<ITensorInfo>& inputs, const ITensorInfo* output, size_t axis) {
    return status_of("ConcatenateLayer", [&] { joined_output({"ConcatenateLayer", axis}, inputs, output); });
}

void ConcatenateLayer::configure(const ListOf<ITensor>& inputs, ITensor* output, size_t axis) {
    const auto [arguments, planner] = Binding::of({"ConcatenateLayer", axis}, inputs, output);
    bind("ConcatenateLayer", arguments, planner);
}

Status DepthConcatenateLayer::validate(const ListOf<ITensorInfo>& inputs, const ITensorInfo* output) {
    return status_of(depth_join.name, [&] { joined_output(depth_join, inputs, output); });
}

void DepthConcatenateLayer::configure(const ListOf<ITensor>& inputs, ITensor* output) {
    const auto [arguments, planner] = Binding::of(depth_join, inputs, output);
    bind(depth_join.name, arguments, planner);
}

Status WidthConcatenateLayer::validate(const ListOf<ITensorInfo>& inputs, const ITensorInfo* output) {
    return status_of(width_join.name, [&] { joined_output(width_join, inputs, output); });
}

void WidthConcatenateLayer::configure(const ListOf<ITensor>& inputs, ITensor* output) {
    const auto [arguments, planner] = Binding::of(width_join, inputs, output);
    bind(width_join.name, arguments, planner);
}

} // namespace arm_compute::op
