#include "core/require.h"
#include "core/sizes.h"
#include "gpu/kernel.h"
#include "gpu/pointwise.h"
#include "operators/statistics/statistics.h"

#include <bit>
#include <cmath>

namespace arm_compute::statistics {
namespace {

using gpu::Kernel;
using enum DataType;

/// A work-group measures this many groups of four pixels.
constexpr size_t tile_quads = 2048;

size_t quads_of(const Area& area) {
    return divide_up(area.row_length, 4) * area.rows;
}

size_t tiles_of(const Area& area) {
    return divide_up(quads_of(area), tile_quads);
}

/// Gives the kernel what area.kernel needs.
Kernel reading(const Area& area, Kernel kernel) {
    const TensorInfo& info = *area.image->info();
    const size_t start = info.offset_first_element_in_bytes() / info.element_size() + area.first;
    kernel.input("source", *area.image, (start | area.row_length | (area.rows > 1 ? area.stride : 0)) % 4 == 0)
        .define("TILE_QUADS", tile_quads)
        .define("FLOAT_SOURCE", info.data_type() == F32)
        .argument("first", area.first)
        .argument("stride", area.stride)
        .argument("row_length", area.row_length)
        .argument("quads_per_row", divide_up(area.row_length, 4))
        .argument("quads", quads_of(area))
        .argument("tile_count", tiles_of(area));
    return kernel;
}

PlanPtr plan_groups(Kernel kernel, size_t groups) {
    return gpu::plan_groups(std::move(kernel), [=](size_t) { return groups; });
}

/// The value of one of the ordered integers that extremes.kernel compares.
float from_key(int32_t key, DataType type) {
    return type == F32 ? std::copysign(std::bit_cast<float>(std::abs(key)), static_cast<float>(key))
                       : static_cast<float>(key);
}

} // namespace

PlanPtr plan_gpu_histogram(const char* name, const Area& area, const Bins& bins) {
    const size_t groups = std::min<size_t>(tiles_of(area), 1024); // Each ends with up to 256 atomic additions.
    Kernel kernel = reading(area, {area.image->backend(), name, {"area.kernel", "value_counts.kernel"}});
    kernel.output("result", *bins.counts, false)
        .argument("groups", groups)
        .argument("lowest", bins.offset)
        .argument("range", size_t{bins.range})
        .argument("bins", bins.counts->info()->dimension(0));
    return plan_sequence(in_order(gpu::plan_formula(name, {{bins.counts}, bins.counts}, {"IVEC4(0)"}),
                                  plan_groups(std::move(kernel), groups)));
}

PlanPtr plan_gpu_equalizer(const ITensor& counts, size_t pixels, ITensor& table) {
    Kernel kernel(table.backend(), "EqualizeHistogram", {"equalizer.kernel"});
    kernel.input("counts", counts, true).output("table", table, true).argument("pixels", pixels);
    return gpu::plan_launch(std::move(kernel), 256 / 4);
}

PlanPtr plan_gpu_integral(const ITensor& input, ITensor& output) {
    constexpr size_t strip = 8, widest = 1 << 18; // A work-group loops along a whole row, and drivers limit loops.
    const size_t width = input.info()->dimension(0), height = input.info()->dimension(1);
    require<LimitExceeded>(width <= widest && height <= widest, "input is {}, but on a GPU no side may exceed {}",
                           to_string(input.info()->tensor_shape()), widest);
    const size_t quads_per_row = divide_up(width, 4), strips = divide_up(height, strip);
    const bool aligned = gpu::has_aligned_rows(*input.info()) && gpu::has_aligned_rows(*output.info());
    const auto columns = scratch_tensor(input.backend(), {4 * quads_per_row, strips}, U32);
    const auto pass = [&](const char* step) {
        Kernel kernel(input.backend(), "IntegralImage", {"group_scan.kernel", "integral.kernel"});
        kernel.output("columns", *columns, true)
            .define(step, 1)
            .define("STRIP", strip)
            .argument("width", width)
            .argument("height", height)
            .argument("quads_per_row", quads_per_row)
            .argument("strips", strips)
            .argument("source_stride", broadcast_stride_of(*input.info(), 1))
            .argument("result_stride", broadcast_stride_of(*output.info(), 1));
        return kernel;
    };
    return plan_sequence(
        in_order(
            gpu::plan_launch(pass("SUM_STRIPS").input("source", input, aligned), quads_per_row * strips),
            plan_groups(pass("SCAN_COLUMNS"), quads_per_row),
            plan_groups(pass("SCAN_ROWS").input("source", input, aligned).output("result", output, aligned), strips)),
        {columns});
}

PlanPtr plan_gpu_moments(const Area& area, const MomentResults& results) {
    const size_t count = tiles_of(area);
    const auto tiles = scratch_tensor(area.image->backend(), {4, count}, U32);
    Kernel kernel =
        reading(area, {tiles->backend(), "MeanStdDev", {"area.kernel", "group_scan.kernel", "moments.kernel"}});
    kernel.output("tiles", *tiles, true);
    const auto finish = [=] {
        const Mapped mapped(*tiles);
        const uint32_t* const sums = first_element<uint32_t>(*tiles);
        Moments total;
        for (size_t i = 0; i < count; ++i) total = {total.sum + sums[4 * i], total.squares + sums[4 * i + 1]};
        results.write(total, area.pixels());
    };
    return plan_sequence(in_order(plan_groups(std::move(kernel), count), plan_call(finish)));
}

PlanPtr plan_gpu_extremes(const Area& area, const ExtremeResults& min, const ExtremeResults& max) {
    const Backend backend = area.image->backend();
    const size_t count = tiles_of(area);
    const auto tiles = scratch_tensor(backend, {4, count}, S32), whole = scratch_tensor(backend, 4, S32);
    const auto pass = [&](const char* step) {
        Kernel kernel(backend, "MinMaxLocation", {"area.kernel", "group_scan.kernel", "extremes.kernel"});
        kernel.define(step, 1)
            .output("tiles", *tiles, true)
            .output("whole", *whole, true)
            .argument("tile_count", count);
        return kernel;
    };
    std::vector<PlanPtr> steps =
        in_order(plan_groups(reading(area, pass("MEASURE_TILES")), count), plan_groups(pass("RANK_TILES"), 1));
    for (const ExtremeResults* side : {&min, &max}) {
        if (!side->locations) continue;
        Kernel kernel = reading(area, pass("LIST_PLACES"));
        kernel.output("list", *side->locations->storage(), false)
            .argument("capacity", side->locations->max_num_values())
            .argument("count_index", side->locations->count_index())
            .argument("of_maximum", size_t{side == &max})
            .argument("left", area.left)
            .argument("top", area.top)
            .argument("width", area.width);
        steps.push_back(plan_groups(std::move(kernel), count));
    }
    steps.push_back(plan_call([=, type = area.image->info()->data_type()] {
        const Mapped mapped(*whole);
        const auto [low, low_count, high, high_count] = *first_element<std::array<int32_t, 4>>(*whole);
        min.write(type, low <= high ? from_key(low, type) : NAN, static_cast<uint32_t>(low_count));
        max.write(type, low <= high ? from_key(high, type) : NAN, static_cast<uint32_t>(high_count));
    }));
    return plan_sequence(std::move(steps), {tiles});
}

} // namespace arm_compute::statistics
