#include "gpu/pointwise.h"

#include "core/sizes.h"
#include "gpu/kernel.h"

#include <fmt/format.h>

namespace arm_compute::gpu {
namespace {

/// Binds the tensors, and gives the kernel STRIDES0 to STRIDES5: ivec4 of the inputs' strides and then the output's.
void bind_tensors(Kernel& kernel, const PointwiseTensors& tensors, const Traversal& walk) {
    const size_t inputs = tensors.inputs.size();
    const auto tensor = [&](size_t t) -> const ITensor& { return t < inputs ? *tensors.inputs[t] : *tensors.output; };

    // One flag for all tensors keeps the number of programs down.
    bool aligned = walk.extents[0] % 4 == 0;
    for (size_t t = 0; t <= inputs; ++t) {
        const TensorInfo& info = *tensor(t).info();
        size_t starts = info.offset_first_element_in_bytes() / info.element_size();
        for (size_t d = 1; d < walk.rank; ++d) starts |= walk.strides[t][d];
        aligned = aligned && walk.strides[t][0] == 1 && starts % 4 == 0;
    }
    for (size_t t = 0; t < inputs; ++t) kernel.input(fmt::format("in{}", t), tensor(t), aligned);
    kernel.output("result", *tensors.output, aligned);

    for (size_t d = 0; d < MAX_DIMS; ++d) {
        std::array<std::string, 4> lanes{"0", "0", "0", "0"};
        for (size_t t = 0; t <= inputs; ++t)
            kernel.argument(lanes[t < inputs ? t : 3] = fmt::format("tensor{}_stride{}", t, d), walk.strides[t][d]);
        kernel.define(fmt::format("STRIDES{}", d), fmt::format("(IVEC4({}))", fmt::join(lanes, ", ")));
    }
}

} // namespace

PlanPtr plan_formula(const char* name, const PointwiseTensors& tensors, const Formula& formula) {
    const Traversal walk(tensors);
    const TensorInfo& output = *tensors.output->info();
    const Backend backend = tensors.output->backend();
    Kernel kernel = formula.functions.empty() ? Kernel(backend, name, {"pointwise.kernel"})
                                              : Kernel(backend, name, {formula.functions, "pointwise.kernel"});
    bind_tensors(kernel, tensors, walk);
    for (size_t d = 1; d + 1 < MAX_DIMS; ++d) kernel.argument(fmt::format("extent{}", d), walk.extents[d]);
    for (const auto& argument : formula.arguments)
        std::visit([&](auto value) { kernel.argument(argument.first, value); }, argument.second);
    if (formula.table) kernel.input("table", *formula.table, false);
    if (formula.activation) kernel.activation(*formula.activation);

    const size_t quads_per_row = divide_up(walk.extents[0], 4);
    const size_t quads = quads_per_row * (output.tensor_shape().total_size() / walk.extents[0]);
    const size_t steps = 4 / std::min<size_t>(output.element_size(), 4); // 16 bytes an invocation.
    kernel.define("INPUTS", tensors.inputs.size())
        .define("STEPS", steps)
        .define("VECTOR", is_data_type_float(output.data_type()) ? "vec4" : "ivec4")
        .define("SATURATE", fmt::format("saturate_{}", to_string(output.data_type())))
        .define("EXPRESSION", fmt::format("{}({})", formula.activation ? "ACTIVATE" : "", formula.expression))
        .argument("wraps", size_t{formula.policy == ConvertPolicy::WRAP})
        .argument("rank", walk.rank)
        .argument("width", walk.extents[0])
        .argument("quads_per_row", quads_per_row)
        .argument("quads", quads)
        .group_sizes(preferred_group_size, 512);
    return plan_launch(std::move(kernel), divide_up(quads, steps));
}

} // namespace arm_compute::gpu
