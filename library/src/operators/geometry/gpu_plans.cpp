#include "operators/geometry/plans.h"

#include "core/sizes.h"
#include "gpu/kernel.h"
#include "runtime/plan_steps.h"

#include <bit>
#include <cstring>

namespace arm_compute::geometry {
namespace {

using enum InterpolationPolicy;

/// Binds an image as `name`, with its row stride as `<name>_stride`.
void bind_image(gpu::Kernel& kernel, const std::string& name, const ITensor& image, bool aligned, bool written) {
    written ? kernel.output(name, image, aligned) : kernel.input(name, image, aligned);
    kernel.argument(name + "_stride", broadcast_stride_of(*image.info(), 1));
}

bool all_aligned(std::initializer_list<const ITensor*> images) {
    return std::ranges::all_of(images, [](auto* image) { return !image || gpu::has_aligned_rows(*image->info()); });
}

void set_source(gpu::Kernel& kernel, size_t width, size_t height, const Border& border) {
    kernel.argument("source_width", width)
        .argument("source_height", height)
        .argument("constant_border", size_t{border.constant})
        .argument("border_value", border.value);
}

/// How a row of the output is cut into groups of four elements. It is one run unless its pixels have gaps between them.
struct Quads {
    explicit Quads(const Planes& out)
        : run_length(out.has_dense_rows() ? out.row_length() : out.channels), per_run(divide_up(run_length, 4)),
          per_row(out.row_length() / run_length * per_run) {}
    size_t run_length, per_run, per_row;
};

/// The table that resize.kernel describes.
const ITensor& upload_taps(const Resize& resize, const Planes& in, const Quads& quads, PlanSteps& steps) {
    const size_t length = 4 * quads.per_row, padded_run = 4 * quads.per_run;
    const auto offset = [&](int tap, size_t size, size_t stride, size_t channel) {
        const int inside = resize.border.resolve(tap, size);
        return inside == Border::outside ? inside : static_cast<int>(static_cast<size_t>(inside) * stride + channel);
    };
    const auto entry = [&](const Taps& taps, size_t size, size_t stride, size_t channel) -> std::array<int32_t, 4> {
        if (resize.policy == AREA) return {taps.first, static_cast<int>(channel)};
        return {offset(taps.first, size, stride, channel), offset(taps.last, size, stride, channel),
                std::bit_cast<int32_t>(taps.weight)};
    };
    std::vector<int32_t> table(3 * length);
    for (size_t i = 0; i < length; ++i) {
        const size_t element = i / padded_run * quads.run_length + std::min(i % padded_run, quads.run_length - 1);
        const auto column =
            entry(resize.columns[element / in.channels], in.width, in.pixel_stride, element % in.channels);
        for (size_t part = 0; part < 3; ++part) table[part * length + i] = column[part];
    }
    for (const Taps& taps : resize.rows)
        std::ranges::copy(entry(taps, in.height, in.row_stride, 0), back_inserter(table));

    ITensor& tensor = steps.kept({TensorShape(table.size()), 1, DataType::S32});
    const Mapped mapped(tensor);
    std::memcpy(tensor.buffer(), table.data(), table.size() * sizeof(int32_t));
    return tensor;
}

void add_resize(const char* name, const Resize& resize, size_t divisor, PlanSteps& steps) {
    const TensorInfo& result = *resize.output->info();
    const Planes in(*resize.input->info(), resize.layout), out(result, resize.layout);
    const Quads quads(out);
    const size_t strip = resize.policy == AREA ? 1 : 4, strips = divide_up(out.height, strip);
    const size_t gaps = out.has_dense_rows() ? 0 : out.pixel_stride;
    const size_t start = result.offset_first_element_in_bytes() / result.element_size();
    const bool aligned =
        (start | quads.run_length | gaps | out.row_stride | out.depth_stride | out.batch_stride) % 4 == 0 &&
        all_aligned({resize.addend});

    gpu::Kernel kernel(resize.output->backend(), name, {"resize.kernel"});
    kernel.input("source", *resize.input, false, gpu::As::Integer)
        .input("taps", upload_taps(resize, in, quads, steps), true)
        .output("result", *resize.output, aligned, gpu::As::Integer)
        .define("STRIP", strip)
        .define("BILINEAR", resize.policy == BILINEAR)
        .define("AREA", resize.policy == AREA)
        .define("FLOATS", is_data_type_float(result.data_type()))
        .argument("run_length", quads.run_length)
        .argument("quads_per_run", quads.per_run)
        .argument("quads_per_row", quads.per_row)
        .argument("strips", strips)
        .argument("height", out.height)
        .argument("depth", out.depth)
        .argument("batches", out.batches)
        .argument("window_width", resize.columns.front().count())
        .argument("window_height", resize.rows.front().count())
        .argument("rounds", is_data_type_quantized(result.data_type()))
        .argument("divisor", divisor);
    for (const auto& [tensor, planes] : {std::pair<std::string, Planes>{"source", in}, {"result", out}})
        kernel.argument(tensor + "_pixel_stride", planes.pixel_stride)
            .argument(tensor + "_row_stride", planes.row_stride)
            .argument(tensor + "_depth_stride", planes.depth_stride)
            .argument(tensor + "_batch_stride", planes.batch_stride);
    set_source(kernel, in.width, in.height, resize.border);
    if (resize.addend) {
        bind_image(kernel, "addend", *resize.addend, aligned, false);
        kernel.define("SATURATE", "saturate_" + std::string(to_string(result.data_type())));
    }
    steps.add(gpu::plan_launch(std::move(kernel), quads.per_row * strips * out.count()));
}

PlanPtr plan_blur(const char* name, const PyramidStep& step) {
    constexpr size_t strip = 8;
    const size_t width = step.source->info()->dimension(0), height = step.source->info()->dimension(1);
    const size_t blocks_per_row = divide_up(width, 8);
    const bool aligned = all_aligned({step.source, step.copy, step.residual, step.blurred});
    gpu::Kernel kernel(step.source->backend(), name, {"pyramid.kernel"});
    bind_image(kernel, "source", *step.source, aligned, false);
    if (step.copy) bind_image(kernel, "copy", *step.copy, aligned, true);
    if (step.residual) bind_image(kernel, "residual", *step.residual, aligned, true);
    if (step.blurred) bind_image(kernel, "blurred", *step.blurred, aligned, true);
    if (step.next) bind_image(kernel, "next", *step.next, aligned && all_aligned({step.next}), true);
    set_source(kernel, width, height, step.border);
    kernel.define("STRIP", strip).argument("blocks_per_row", blocks_per_row);
    return gpu::plan_launch(std::move(kernel), blocks_per_row * divide_up(height, strip));
}

} // namespace

PlanPtr plan_on_gpu(const char* name, const Resize& resize) {
    constexpr size_t largest_window = 1024;
    PlanSteps steps(resize.output->backend());
    if (resize.window_area() <= largest_window) {
        add_resize(name, resize, resize.window_area(), steps);
        return steps.finish();
    }
    // Few outputs with large windows would leave the GPU idle in long loops, so these are summed down and then across.
    const size_t x = width_dimension(resize.layout), width = resize.input->info()->dimension(x);
    Resize down = resize, across = resize;
    across.input = down.output =
        steps.scratch(TensorShape(resize.output->info()->tensor_shape()).set(x, width), DataType::S32);
    down.columns = identity_axis(width);
    across.rows = identity_axis(resize.rows.size());
    across.border.value *= static_cast<float>(resize.rows.front().count());
    add_resize(name, down, 1, steps);
    add_resize(name, across, resize.window_area(), steps);
    return steps.finish();
}

PlanPtr plan_on_gpu(const char* name, const Warp& warp) {
    constexpr size_t tile_quads = 8, tile_height = 16;
    const size_t width = warp.output->info()->dimension(0), height = warp.output->info()->dimension(1);
    const size_t tiles_per_row = divide_up(width, 4 * tile_quads);
    const bool aligned = all_aligned({warp.output, warp.map_x, warp.map_y});
    gpu::Kernel kernel(warp.output->backend(), name, {"warp.kernel"});
    bind_image(kernel, "source", *warp.input, false, false);
    bind_image(kernel, "result", *warp.output, aligned, true);
    if (warp.kind == Warp::Kind::Maps) {
        bind_image(kernel, "map_x", *warp.map_x, aligned, false);
        bind_image(kernel, "map_y", *warp.map_y, aligned, false);
    }
    for (size_t i = 0; i < 9; ++i)
        kernel.argument(std::string{"uvz"[i / 3], '_', "xy1"[i % 3]}, warp.matrix[i / 3][i % 3]);
    set_source(kernel, warp.input->info()->dimension(0), warp.input->info()->dimension(1), warp.border);
    kernel.define("TILE_QUADS", tile_quads)
        .define("TILE_HEIGHT", tile_height)
        .argument("perspective", size_t{warp.kind == Warp::Kind::Perspective})
        .argument("bilinear", size_t{warp.bilinear})
        .argument("least_inside", warp.least_inside())
        .argument("width", width)
        .argument("height", height)
        .argument("tiles_per_row", tiles_per_row);
    return gpu::plan_launch(std::move(kernel), tiles_per_row * tile_quads * round_up(height, tile_height));
}

PlanPtr plan_on_gpu(const char* name, const PyramidStep& step) {
    if (step.halves || !step.next) return plan_blur(name, step);
    // The next level keeps most pixels, at uneven steps. Fused, each would gather its own 25 taps.
    PlanSteps steps(step.source->backend());
    ITensor* const blurred = steps.scratch(step.source->info()->tensor_shape(), DataType::U8);
    steps.add(plan_blur(name, {.source = step.source, .border = step.border, .copy = step.copy, .blurred = blurred}));
    add_resize(name, {blurred, step.next, NEAREST_NEIGHBOR, step.columns, step.rows}, 1, steps);
    return steps.finish();
}

} // namespace arm_compute::geometry
