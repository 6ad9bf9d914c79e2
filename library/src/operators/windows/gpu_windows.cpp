#include "operators/windows/gpu_windows.h"

#include "core/require.h"

namespace arm_compute::windows {
namespace {

constexpr size_t most_iterations = 60000;

bool is_aligned(const Windows& w) {
    return !w.planar && w.multiplier == 1 && gpu::has_aligned_rows(*w.input->info()) &&
           gpu::has_aligned_rows(*w.output->info());
}

size_t strip_height(const Windows& w, WindowKernel::Kind kind) {
    const bool weighted = kind == WindowKernel::Weighted;
    const bool common = w.x.stride <= 2 && (w.side() == 3 || (weighted ? w.side() == 5 : w.side() == 2));
    return kind != WindowKernel::Regions && common && (w.planar || is_aligned(w)) ? 4 / w.x.stride : 0;
}

gpu::Kernel driver(Backend backend, const char* name, WindowKernel::Kind kind, bool strips) {
    const std::string_view file = kind == WindowKernel::Weighted ? "window_depthwise.kernel" : "window_pooling.kernel";
    if (strips) return {backend, name, {file, "window.kernel", "window_strip.kernel"}};
    if (kind == WindowKernel::Regions)
        return {
            backend, name, {file, "window_regions.kernel", "window.kernel", "window_team.kernel", "window_any.kernel"}};
    return {backend, name, {file, "window.kernel", "window_team.kernel", "window_any.kernel"}};
}

void add_value(gpu::Kernel& kernel, std::string_view name, size_t value, bool fixed) {
    fixed ? kernel.define(name, value) : kernel.argument(name, value);
}

} // namespace

void check_iterations(Backend backend, size_t iterations) {
    const DeviceInfo& device = gpu::device(backend).info();
    require<LimitExceeded>(backend != Backend::GC || device.is_gpu || iterations <= most_iterations,
                           "a window takes {} steps, but {} ends a shader's loops after {}", iterations, device.name,
                           most_iterations);
}

void add_geometry(gpu::Kernel& kernel, const Windows& w, bool fixed) {
    for (const auto& [prefix, steps] : {std::pair("from", w.from), std::pair("to", w.to)})
        for (const auto& [axis, step] :
             {std::pair("x", steps.x), {"y", steps.y}, {"channel", steps.channel}, {"image", steps.image}})
            kernel.argument(fmt::format("{}_{}", prefix, axis), step);
    for (const auto& [suffix, axis] : {std::pair("x", w.x), std::pair("y", w.y)}) {
        require<LimitExceeded>(axis.reach(axis.outputs + 4) <= size_t{1} << 30,
                               "the windows reach {} elements along {}, which is too far for a GPU's indices",
                               axis.reach(axis.outputs), suffix);
        add_value(kernel, fmt::format("taps_{}", suffix), axis.taps, fixed);
        add_value(kernel, fmt::format("stride_{}", suffix), axis.stride, fixed);
        kernel.argument(fmt::format("before_{}", suffix), axis.before)
            .argument(fmt::format("dilation_{}", suffix), axis.dilation);
    }
    add_value(kernel, "planar", w.planar, fixed);
    kernel.argument("width", w.x.inputs)
        .argument("height", w.y.inputs)
        .argument("output_width", w.x.outputs)
        .argument("output_height", w.y.outputs);
}

PlanPtr plan_teams(Backend backend, gpu::Kernel kernel, size_t items, Size2D usual, Size2D most, bool adjacent) {
    constexpr size_t invocations_to_fill = 1 << 17, short_sum = 4, long_sum = 256, apart_sum = 16;
    kernel.argument("items", items).argument("team", 1).argument("team_x", 1).build();
    Size2D team(1, 1);
    const auto part_of = [&](Size2D taps) {
        return Size2D(divide_up(taps.x(), team.x()), divide_up(taps.y(), team.y()));
    };
    const auto iterations = [&] { return (part_of(most).x() + 2) * part_of(most).y(); };
    // Alone, an invocation whose taps are adjacent would not share cache lines with its neighbours.
    const auto longest = [&] {
        return items * team.area() < invocations_to_fill ? short_sum
               : adjacent && team.area() < 16            ? apart_sum
                                                         : long_sum;
    };
    while (team.area() < kernel.group_size() && (part_of(usual).area() > longest() || iterations() > most_iterations)) {
        const Size2D part = part_of(most);
        (part.x() >= part.y() || (adjacent && part.x() > 1) ? team.width : team.height) *= 2;
    }
    check_iterations(backend, iterations());
    kernel.argument("team", team.area()).argument("team_x", team.x());
    return gpu::plan_launch(std::move(kernel), items * team.area());
}

WindowKernel::WindowKernel(const char* name, const Windows& windows, Kind kind, gpu::As source)
    : w_(windows), kind_(kind), strip_(strip_height(w_, kind)),
      kernel_(driver(w_.output->backend(), name, kind, strip_ != 0)) {
    const size_t lanes = kind == Regions && w_.planar ? 1 : 4, row_length = w_.output->info()->dimension(0),
                 strips = divide_up(w_.y.outputs, std::max<size_t>(strip_, 1));
    const std::array extents{divide_up(row_length, lanes), w_.planar ? strips : w_.x.outputs,
                             w_.planar ? w_.channels : strips};
    items_ = extents[0] * extents[1] * extents[2] * w_.images;
    kernel_.input("source", *w_.input, is_aligned(w_), source).output("result", *w_.output, is_aligned(w_));
    for (size_t i = 0; i < extents.size(); ++i) kernel_.argument(fmt::format("extent{}", i), extents[i]);
    kernel_.argument("row_length", row_length).argument("multiplier", w_.multiplier);
    add_constant("lanes", lanes);
    add_geometry(kernel_, w_, strip_ != 0);
}

void WindowKernel::add_constant(std::string_view name, size_t value) {
    add_value(kernel_, name, value, strip_ != 0);
}

PlanPtr WindowKernel::plan() && {
    if (strip_ != 0) {
        kernel_.define("STRIP", strip_).argument("items", items_);
        return gpu::plan_launch(std::move(kernel_), items_);
    }
    Size2D usual(w_.x.taps, w_.y.taps), most = usual;
    if (kind_ == Regions) {
        // A region is supposed to span a third of the input, but one bin can hold all of it.
        usual = {divide_up(w_.x.inputs, 3 * w_.x.outputs), divide_up(w_.y.inputs, 3 * w_.y.outputs)};
        most = {w_.x.inputs, w_.y.inputs};
    }
    return plan_teams(w_.output->backend(), std::move(kernel_), items_, usual, most, w_.planar);
}

} // namespace arm_compute::windows
