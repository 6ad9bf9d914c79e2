#include "gpu/pointwise.h"

#include "core/sizes.h"
#include "gpu/kernel.h"

#include <fmt/format.h>

namespace arm_compute::gpu {
namespace {

class KeyedLaunch final : public Plan {
public:
    KeyedLaunch(Kernel kernel, size_t invocations, const int* key)
        : kernel_(std::move(kernel)), invocations_(invocations), key_(key) {
        kernel_.argument("key", 0).build();
    }
    void run() override { kernel_.argument("key", *key_).launch(divide_up(invocations_, kernel_.group_size())); }

private:
    Kernel kernel_;
    size_t invocations_;
    const int* key_;
};

/// Binds the tensors, and gives the kernel STRIDES0 to STRIDES5: ivec4 of the inputs' strides and then the output's.
/// Returns the groups of four in a row, without a short last one that the kernel takes apart.
size_t bind_tensors(Kernel& kernel, const PointwiseTensors& tensors, const Traversal& walk, As as) {
    const size_t inputs = tensors.inputs.size();
    const auto tensor = [&](size_t t) -> const ITensor& { return t < inputs ? *tensors.inputs[t] : *tensors.output; };

    // One flag for all tensors that move along a row keeps the number of programs down.
    // One long row of odd length is worth a program of its own, though.
    constexpr size_t long_row = 1 << 16;
    const bool whole = walk.extents[0] % 4 == 0;
    bool aligned = whole || (walk.rank == 1 && walk.extents[0] >= long_row);
    for (size_t t = 0; t <= inputs; ++t) {
        const TensorInfo& info = *tensor(t).info();
        size_t starts = info.offset_first_element_in_bytes() / info.element_size();
        for (size_t d = 1; d < walk.rank; ++d) starts |= walk.strides[t][d];
        aligned = aligned && (walk.strides[t][0] == 0 || starts % 4 == 0);
    }
    if (aligned && !whole) kernel.define("SHORT_END", 1);
    for (size_t t = 0; t < inputs; ++t)
        kernel.input(fmt::format("in{}", t), tensor(t), aligned && walk.strides[t][0] == 1, as);
    kernel.output("result", *tensors.output, aligned, as);
    for (size_t t = 0; t <= inputs; ++t) {
        const DataType type = tensor(t).info()->data_type();
        const bool real = is_data_type_float(type) || (is_data_type_quantized(type) && as == As::Value);
        kernel.define(t < inputs ? fmt::format("VECTOR{}", t) : "VECTOR", real ? "vec4" : "ivec4");
    }

    for (size_t d = 0; d < MAX_DIMS; ++d) {
        std::array<std::string, 4> lanes{"0", "0", "0", "0"};
        for (size_t t = 0; t <= inputs; ++t)
            kernel.argument(lanes[t < inputs ? t : 3] = fmt::format("tensor{}_stride{}", t, d), walk.strides[t][d]);
        kernel.define(fmt::format("STRIDES{}", d), fmt::format("(IVEC4({}))", fmt::join(lanes, ", ")));
    }
    return aligned ? walk.extents[0] / 4 : divide_up(walk.extents[0], 4);
}

} // namespace

PlanPtr plan_formula(const char* name, const PointwiseTensors& tensors, const Formula& formula) {
    const Traversal walk(tensors);
    const TensorInfo& output = *tensors.output->info();
    const Backend backend = tensors.output->backend();
    Kernel kernel = formula.functions.empty() ? Kernel(backend, name, {"pointwise.kernel"})
                                              : Kernel(backend, name, {formula.functions, "pointwise.kernel"});
    const size_t quads_per_row = bind_tensors(kernel, tensors, walk, formula.on_integers ? As::Integer : As::Value);
    for (size_t d = 1; d + 1 < MAX_DIMS; ++d) kernel.argument(fmt::format("extent{}", d), walk.extents[d]);
    for (const auto& argument : formula.arguments)
        std::visit([&](auto value) { kernel.argument(argument.first, value); }, argument.second);
    if (formula.table) kernel.input("table", *formula.table, false);
    if (formula.activation) kernel.activation(*formula.activation);

    const size_t quads = quads_per_row * (output.tensor_shape().total_size() / walk.extents[0]);
    const size_t steps = 4 / std::min<size_t>(output.element_size(), 4); // 16 bytes an invocation.
    if (!is_data_type_quantized(output.data_type()))
        kernel.define("SATURATE", fmt::format("saturate_{}", to_string(output.data_type())));
    kernel.define("INPUTS", tensors.inputs.size())
        .define("STEPS", steps)
        .define("EXPRESSION", fmt::format("{}({})", formula.activation ? "ACTIVATE" : "", formula.expression))
        .argument("wraps", size_t{formula.policy == ConvertPolicy::WRAP})
        .argument("rank", walk.rank)
        .argument("width", walk.extents[0])
        .argument("quads_per_row", quads_per_row)
        .argument("quads", quads)
        .group_sizes(preferred_group_size, 512);
    if (formula.key) return std::make_unique<KeyedLaunch>(std::move(kernel), divide_up(quads, steps), formula.key);
    return plan_launch(std::move(kernel), divide_up(quads, steps));
}

} // namespace arm_compute::gpu
