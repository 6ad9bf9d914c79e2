#include "core/sizes.h"
#include "gpu/drivers.h"
#include "gpu/kernel.h"

#include <fmt/core.h>

namespace arm_compute::gpu {

PlanPtr plan_pointwise(const char* name, const PointwiseTensors& tensors, std::string_view expression,
                       const std::optional<ActivationLayerInfo>& activation) {
    const Traversal walk(tensors);
    const TensorInfo& output = *tensors.output->info();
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

    Kernel kernel(tensors.output->backend(), name, {"pointwise.kernel"});
    for (size_t t = 0; t <= inputs; ++t) {
        const std::string id = t < inputs ? fmt::format("in{}", t) : "result";
        t < inputs ? kernel.input(id, tensor(t), aligned) : kernel.output(id, tensor(t), aligned);
        for (size_t d = 0; d < MAX_DIMS; ++d) kernel.argument(fmt::format("{}_stride{}", id, d), walk.strides[t][d]);
    }
    for (size_t d = 1; d + 1 < MAX_DIMS; ++d) kernel.argument(fmt::format("extent{}", d), walk.extents[d]);

    const size_t quads_per_row = divide_up(walk.extents[0], 4);
    const size_t quads = quads_per_row * (output.tensor_shape().total_size() / walk.extents[0]);
    const size_t steps = 4 / std::min<size_t>(output.element_size(), 4); // 16 bytes an invocation.
    if (activation) kernel.activation(*activation);
    kernel.define("INPUTS", inputs)
        .define("STEPS", steps)
        .define("ROWS", walk.rank > 1)
        .define("VECTOR", is_data_type_float(output.data_type()) ? "vec4" : "ivec4")
        .define("SATURATE", fmt::format("saturate_{}", to_string(output.data_type())))
        .define("EXPRESSION", fmt::format("{}({})", activation ? "ACTIVATE" : "", expression))
        .argument("width", walk.extents[0])
        .argument("quads_per_row", quads_per_row)
        .argument("quads", quads);
    return plan_launch(std::move(kernel), divide_up(quads, steps));
}

} // namespace arm_compute::gpu
