#include "gpu/stencil.h"

#include "core/sizes.h"
#include "gpu/kernel.h"
#include "gpu/tuner.h"

#include <fmt/core.h>

namespace arm_compute::gpu {
namespace {

/// What one invocation computes.
struct Tile {
    size_t width, height;
};
constexpr size_t narrow = 4, wide = 16;

std::vector<ITensor*> outputs_of(const Stencil& stencil) {
    std::vector outputs(stencil.outputs.begin(), stencil.outputs.end());
    std::erase(outputs, nullptr);
    return outputs;
}

/// Gives a kernel what stencil.kernel and stencil_wide.kernel both need.
Kernel bound(const Stencil& stencil, const StencilCode& code, Tile tile, bool aligned) {
    const Backend backend = stencil.input->backend();
    const TensorInfo& input = *stencil.input->info();
    const As as = tile.width == wide ? As::Words : As::Value;
    const auto stride = [&](const TensorInfo& info) {
        return broadcast_stride_of(info, 1) / (as == As::Words ? 4 : 1);
    };
    Kernel kernel(backend, stencil.name,
                  {backend == Backend::CL ? "stencil_words.cl" : "stencil_words.glsl", "stencil_lanes.kernel",
                   tile.width == wide ? "stencil_wide.kernel" : "stencil.kernel"});
    kernel.input("source", *stencil.input, aligned, as);
    size_t outputs = 0;
    for (size_t i = 0; i < stencil.outputs.size(); ++i) {
        if (!stencil.outputs[i]) continue;
        kernel.output(fmt::format("result{}", outputs), *stencil.outputs[i], aligned, as)
            .argument(fmt::format("result{}_stride", outputs), stride(*stencil.outputs[i]->info()))
            .define(fmt::format("RESULT{}", outputs), code.results[i]);
        if (!code.across[i].empty()) kernel.define(fmt::format("ACROSS{}", outputs), code.across[i]);
        ++outputs;
    }
    for (const auto& [name, value] : code.arguments) kernel.argument(name, value);
    kernel.define("RADIUS", stencil.radius)
        .define("STRIP", tile.height)
        .define("OUTPUTS", outputs)
        .define("FLOAT_SOURCE", input.data_type() == DataType::F32)
        .define("Sums", code.sum_type)
        .define("STEPS", code.steps)
        .argument("height", input.dimension(1))
        .argument("source_stride", stride(input))
        .argument("constant_border", size_t{stencil.border_mode == BorderMode::CONSTANT})
        .argument("border_value", size_t{stencil.border_value});
    return kernel;
}

PlanPtr plan_narrow(const Stencil& stencil, const StencilCode& code, size_t strip) {
    const TensorInfo& input = *stencil.input->info();
    const std::vector outputs = outputs_of(stencil);
    // One flag for all tensors keeps the number of programs down.
    const bool aligned = has_aligned_rows(input) && std::ranges::all_of(outputs, [](ITensor* output) {
                             return has_aligned_rows(*output->info());
                         });
    // Rows that start inside a word lag behind their invocations, so they may need one more.
    const size_t output_bytes = outputs[0]->info()->element_size();
    const bool realigns = !aligned && output_bytes < 4;
    const size_t width = input.dimension(0), height = input.dimension(1);
    const size_t quads_per_row = divide_up(width + (realigns ? 4 / output_bytes - 1 : 0), 4);
    Kernel kernel = bound(stencil, code, {narrow, strip}, aligned);
    kernel.define("REALIGNS", size_t{realigns})
        .argument("width", width)
        .argument("quads_per_row", quads_per_row)
        .argument("source_last", (height - 1) * broadcast_stride_of(input, 1) + width - 1)
        .group_sizes(preferred_group_size, realigns ? preferred_group_size : 512);
    return plan_groups(std::move(kernel), [&](size_t group) {
        return divide_up(quads_per_row * divide_up(height, strip), realigns ? group - 1 : group);
    });
}

PlanPtr plan_wide(const Stencil& stencil, const StencilCode& code, size_t strip) {
    const size_t columns = stencil.input->info()->dimension(0) / wide;
    Kernel kernel = bound(stencil, code, {wide, strip}, true);
    kernel.argument("columns", columns);
    return plan_launch(std::move(kernel), columns * divide_up(stencil.input->info()->dimension(1), strip));
}

/// The default first.
std::vector<Tile> tiles_for(const Stencil& stencil, const StencilCode& code) {
    const auto suits_wide = [](const ITensor* image) {
        return image->info()->element_size() == 1 && has_rows_aligned_to(*image->info(), wide);
    };
    const std::vector outputs = outputs_of(stencil);
    std::vector<Tile> tiles{{narrow, code.strip}};
    // Wide tiles pay only for weighted sums, and on the GPU that was measured only in OpenCL and on large images.
    if (!code.across[0].empty() && code.arguments.empty() && outputs.size() == 1 && suits_wide(stencil.input) &&
        suits_wide(outputs[0])) {
        const bool first = stencil.input->backend() == Backend::CL && stencil.input->info()->total_size() >= 8'000'000;
        tiles.insert(first ? tiles.begin() : tiles.end(), {wide, code.strip});
        tiles.push_back({wide, code.strip / 2});
    }
    if (code.strip > 2) tiles.push_back({narrow, code.strip / 2});
    return tiles;
}

} // namespace

PlanPtr plan_stencil(const Stencil& stencil, const StencilCode& code) {
    const std::vector<Tile> tiles = tiles_for(stencil, code);
    std::vector<std::string> names(tiles.size());
    std::ranges::transform(tiles, names.begin(),
                           [](Tile tile) { return fmt::format("tiles of {}x{}", tile.width, tile.height); });
    const std::string key =
        fmt::format("{} {} stride {} #{:016x}", stencil.name, to_string(stencil.input->info()->tensor_shape()),
                    broadcast_stride_of(*stencil.input->info(), 1),
                    std::hash<std::string>()(code.across[0] + code.steps + code.results[0] + code.results[1]));
    return plan_tuned(stencil.input->backend(), key, std::move(names), [&](size_t variant) {
        return (tiles[variant].width == wide ? plan_wide : plan_narrow)(stencil, code, tiles[variant].height);
    });
}

} // namespace arm_compute::gpu
