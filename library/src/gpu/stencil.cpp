#include "core/sizes.h"
#include "gpu/drivers.h"
#include "gpu/kernel.h"

namespace arm_compute::gpu {

PlanPtr plan_separable(const char* name, const Stencil& stencil, size_t radius, std::string_view across,
                       std::string_view down) {
    constexpr size_t strip = 8;
    const TensorInfo &input = *stencil.input->info(), &output = *stencil.output->info();
    const size_t width = input.dimension(0), height = input.dimension(1), quads_per_row = divide_up(width, 4);
    const bool aligned = has_aligned_rows(input) && has_aligned_rows(output);
    Kernel kernel(stencil.output->backend(), name, {"stencil.kernel"});
    kernel.input("source", *stencil.input, aligned)
        .output("result", *stencil.output, aligned)
        .define("RADIUS", radius)
        .define("STRIP", strip)
        .define("ACROSS", across)
        .define("DOWN", down)
        .argument("width", width)
        .argument("height", height)
        .argument("quads_per_row", quads_per_row)
        .argument("source_stride", broadcast_stride_of(input, 1))
        .argument("result_stride", broadcast_stride_of(output, 1))
        .argument("constant_border", size_t{stencil.border_mode == BorderMode::CONSTANT})
        .argument("border_value", size_t{stencil.border_value});
    return plan_launch(std::move(kernel), quads_per_row * divide_up(height, strip));
}

} // namespace arm_compute::gpu
