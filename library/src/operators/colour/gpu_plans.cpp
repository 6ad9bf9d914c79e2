#include "operators/colour/plans.h"

#include "core/sizes.h"
#include "gpu/tuner.h"
#include "operators/colour/gpu_interleave.h"
#include "runtime/plan_steps.h"

#include <fmt/format.h>

namespace arm_compute::colour {
namespace {

using namespace bt709;

constexpr size_t strip = 8;

void read_plane(gpu::Kernel& kernel, const std::string& name, const ITensor* plane, bool aligned = false) {
    kernel.input(name, *plane, aligned).argument(name + "_stride", broadcast_stride_of(*plane->info(), 1));
}

void write_plane(gpu::Kernel& kernel, const std::string& name, const ITensor* plane, bool aligned) {
    kernel.output(name, *plane, aligned).argument(name + "_stride", broadcast_stride_of(*plane->info(), 1));
}

/// Launches one invocation for every `columns` of `length`, and every `rows` of `height`.
PlanPtr launch(gpu::Kernel kernel, size_t length, size_t columns, size_t height, size_t rows) {
    const size_t blocks_per_row = divide_up(length, columns);
    kernel.define("STRIP", rows)
        .argument("row_length", length)
        .argument("height", height)
        .argument("blocks_per_row", blocks_per_row);
    return gpu::plan_launch(std::move(kernel), blocks_per_row * divide_up(height, rows));
}

/// An invocation for every four bytes of a row makes stores fully coalesced, whatever the size of a pixel.
PlanPtr launch_by_words(gpu::Kernel kernel, const ITensor* result, size_t unit_bytes) {
    write_plane(kernel, "result", result, gpu::has_aligned_rows(*result->info()));
    kernel.argument("result_unit", unit_bytes);
    return launch(std::move(kernel), row_bytes(result), 4, height_of(result), strip);
}

PlanPtr plan_general(const char* name, const Shuffle& shuffle) {
    const auto& [sources, result, pattern] = shuffle;
    gpu::Kernel kernel(result->backend(), name, {"shuffle.kernel"});
    for (size_t i = 0; i < sources.size(); ++i) {
        const std::string source = "source" + std::to_string(i);
        read_plane(kernel, source, sources[i]);
        kernel.argument(source + "_unit", size_t{pattern.source_bytes[i]});
    }
    uint32_t picks = 0;
    for (size_t i = 0; i < pattern.picks.size(); ++i) picks |= (pattern.picks[i] & 0xFU) << 4 * i;
    kernel.define("SOURCES", sources.size())
        .define("AVERAGE", pattern.rows == Pattern::Rows::Average)
        .argument("row_shift", size_t{pattern.rows == Pattern::Rows::Repeat})
        .argument("picks", size_t{picks});
    return launch_by_words(std::move(kernel), result, pattern.result_bytes);
}

PlanPtr plan_general(const char* name, const ToRgb& job) {
    gpu::Kernel kernel(job.to->backend(), name, {"to_rgb.kernel"});
    for (size_t i = 0; i < 3; ++i) {
        const ChannelLayout& layout = job.from.channels[i];
        const std::string channel = std::array{"luma", "u", "v"}[i];
        read_plane(kernel, channel, job.from.planes[layout.plane]);
        kernel.argument(channel + "_start", layout.offset).argument(channel + "_step", layout.step);
    }
    set_rgb_factors(kernel.define("SHARED_ROWS", job.from.channels[1].y_shift + 1));
    return launch_by_words(std::move(kernel), job.to, job.to->info()->num_channels());
}

/// Interleaving needs a program for each pair of formats, which a small picture is not worth.
template <class Job>
PlanPtr plan_either(const char* name, const Job& job, std::span<const ITensor* const> sources, const ITensor* result) {
    const std::optional<Interleave> interleave = Interleave::of(job);
    if (!interleave) return plan_general(name, job);
    constexpr size_t small = 1 << 16;
    std::vector<std::string> variants{"interleaved", "general"};
    if (result->info()->total_size() <= small) std::ranges::reverse(variants);
    std::string key = fmt::format("{} {}x{} bytes from", name, row_bytes(result), height_of(result));
    for (const ITensor* source : sources) key += fmt::format(" {}x{}", row_bytes(source), height_of(source));
    return gpu::plan_tuned(result->backend(), key, variants, [&](size_t variant) {
        return variants[variant] == "general" ? plan_general(name, job) : interleave->plan(name);
    });
}

void add_shuffle(const char* name, const Shuffle& shuffle, PlanSteps& steps) {
    const auto& [sources, result, pattern] = shuffle;
    if (sources.size() == gpu::max_buffers) { // The result would be one too many, so red and blue are joined first.
        const TensorInfo& info = *result->info();
        const ITensor* const joined = steps.scratch({2 * info.dimension(0), info.dimension(1)}, DataType::U8);
        add_shuffle(name, {{sources[0], sources[2]}, joined, {{1, 1}, 2, {0, 1}}}, steps);
        add_shuffle(name, {{joined, sources[1], sources[3]}, result, {{2, 1, 1}, 4, {0, 2, 1, 3}}}, steps);
        return;
    }
    steps.add(plan_either(name, shuffle, sources, result));
}

} // namespace

PlanPtr plan_on_gpu(const char* name, const std::vector<Shuffle>& shuffles) {
    PlanSteps steps(shuffles.front().result->backend());
    for (const Shuffle& shuffle : shuffles) add_shuffle(name, shuffle, steps);
    return steps.finish();
}

PlanPtr plan_on_gpu(const char* name, const ToRgb& job) {
    return plan_either(name, job, job.from.planes, job.to);
}

PlanPtr plan_on_gpu(const char* name, const FromRgb& job) {
    const auto& planes = job.to.planes;
    const auto is_aligned = [](const ITensor* plane) { return gpu::has_aligned_rows(*plane->info()); };
    const bool aligned = is_aligned(job.from) && std::ranges::all_of(planes, is_aligned);
    const bool subsampled = job.to.channels.back().x_shift > 0;
    const size_t quads = subsampled && planes.size() == 3 ? 2 : 1; // Enough for a whole word of each plane.
    gpu::Kernel kernel(job.from->backend(), name, {"from_rgb.kernel"});
    read_plane(kernel, "source", job.from, aligned);
    for (size_t i = 0; i < planes.size(); ++i) write_plane(kernel, "plane" + std::to_string(i), planes[i], aligned);
    kernel.define("PLANES", planes.size())
        .define("SUBSAMPLED", subsampled)
        .define("QUADS", quads)
        .argument("pixel_bytes", job.from->info()->num_channels())
        .argument("red_in_luma", static_cast<float>(red_in_luma))
        .argument("blue_in_luma", static_cast<float>(blue_in_luma))
        .argument("u_per_blue", static_cast<float>(1 / blue_per_u))
        .argument("v_per_red", static_cast<float>(1 / red_per_v));
    return launch(std::move(kernel), row_bytes(planes[0]), 4 * quads, height_of(job.from), 2);
}

} // namespace arm_compute::colour
