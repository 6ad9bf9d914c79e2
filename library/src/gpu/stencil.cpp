#include "gpu/stencil.h"

#include "core/sizes.h"
#include "gpu/kernel.h"

#include <fmt/core.h>

namespace arm_compute::gpu {

PlanPtr plan_stencil(const Stencil& stencil, const StencilCode& code) {
    const TensorInfo& input = *stencil.input->info();
    const Backend backend = stencil.input->backend();
    // One flag for all tensors keeps the number of programs down.
    bool aligned = has_aligned_rows(input);
    for (const ITensor* output : stencil.outputs) aligned = aligned && (!output || has_aligned_rows(*output->info()));

    Kernel kernel(
        backend, stencil.name,
        {backend == Backend::CL ? "stencil_words.cl" : "stencil_words.glsl", "stencil_lanes.kernel", "stencil.kernel"});
    kernel.input("source", *stencil.input, aligned);
    size_t outputs = 0, output_bytes = 0;
    for (size_t i = 0; i < stencil.outputs.size(); ++i) {
        if (!stencil.outputs[i]) continue;
        const TensorInfo& output = *stencil.outputs[i]->info();
        kernel.output(fmt::format("result{}", outputs), *stencil.outputs[i], aligned)
            .argument(fmt::format("result{}_stride", outputs), broadcast_stride_of(output, 1))
            .define(fmt::format("RESULT{}", outputs), code.results[i]);
        if (!code.across[i].empty()) kernel.define(fmt::format("ACROSS{}", outputs), code.across[i]);
        output_bytes = output.element_size();
        ++outputs;
    }
    for (const auto& [name, value] : code.arguments) kernel.argument(name, value);

    // Rows that start inside a word lag behind their invocations, so they may need one more.
    const bool realigns = !aligned && output_bytes < 4;
    const size_t width = input.dimension(0), height = input.dimension(1), stride = broadcast_stride_of(input, 1);
    const size_t quads_per_row = divide_up(width + (realigns ? 4 / output_bytes - 1 : 0), 4);
    kernel.define("RADIUS", stencil.radius)
        .define("STRIP", size_t{code.strip})
        .define("OUTPUTS", outputs)
        .define("REALIGNS", size_t{realigns})
        .define("Sums", code.sum_type)
        .define("STEPS", code.steps)
        .argument("width", width)
        .argument("height", height)
        .argument("quads_per_row", quads_per_row)
        .argument("source_stride", stride)
        .argument("source_last", (height - 1) * stride + width - 1)
        .argument("constant_border", size_t{stencil.border_mode == BorderMode::CONSTANT})
        .argument("border_value", size_t{stencil.border_value})
        .group_sizes(preferred_group_size, realigns ? preferred_group_size : 512);
    return plan_groups(std::move(kernel), [&](size_t group) {
        return divide_up(quads_per_row * divide_up(height, code.strip), realigns ? group - 1 : group);
    });
}

} // namespace arm_compute::gpu
