#include "operators/movement/copy.h"

#include "runtime/plan_steps.h"

namespace arm_compute {
namespace movement {
namespace {

/// Drops axes of one step, and joins each to the one before where it continues that on both sides.
Axes merged(const Axes& axes) {
    Axes result;
    for (const Axis& axis : axes) {
        if (axis.extent == 1) continue;
        Axis* const last = result.empty() ? nullptr : &result.back();
        if (last && axis.from == last->from * last->extent && axis.to == last->to * last->extent)
            last->extent *= axis.extent;
        else
            result.push_back(axis);
    }
    return result;
}

/// Axes that walk both tensors in linear order. There are none if their gaps fall at places that do not nest.
std::optional<Axes> common_axes(const TensorInfo& from, const TensorInfo& to) {
    Axes sources = merged(with_dimensions({}, from, from)), results = merged(with_dimensions({}, to, to)), axes;
    for (auto source = sources.begin(), result = results.begin(); source != sources.end();) {
        const size_t extent = std::min(source->extent, result->extent);
        if (source->extent % extent != 0 || result->extent % extent != 0) return std::nullopt;
        axes.push_back({extent, source->from, result->to});
        for (auto* side : {&source, &result}) {
            Axis& rest = **side;
            rest = {rest.extent / extent, rest.from * extent, rest.to * extent};
            if (rest.extent == 1) ++*side;
        }
    }
    return axes;
}

} // namespace

Axes with_dimensions(Axes first_axes, const TensorInfo& from, const TensorInfo& to, size_t first) {
    for (size_t d = first; d < MAX_DIMS; ++d)
        first_axes.push_back({from.dimension(d), from.strides_in_bytes()[d], to.strides_in_bytes()[d]});
    return first_axes;
}

Walk::Walk(const StridedCopy& copy) : run(copy.to->info()->element_size()), axes(copy.axes) {
    if (!copy.from)
        for (Axis& axis : axes) axis.from = axis.to;
    std::ranges::sort(axes, {}, &Axis::to);
    axes = merged(axes);
    if (axes.empty() || axes[0].from != run || axes[0].to != run) return;
    run *= axes[0].extent;
    axes.erase(axes.begin());
}

size_t Walk::crossing_axis() const {
    return static_cast<size_t>(std::ranges::min_element(axes, {}, &Axis::from) - axes.begin());
}

PlanPtr plan_copies(const char* name, const std::vector<StridedCopy>& copies) {
    std::vector<StridedCopy> needed = copies;
    std::erase_if(needed, [](const StridedCopy& copy) { return std::ranges::count(copy.axes, 0U, &Axis::extent) > 0; });
    if (needed.empty()) return plan_sequence({});
    return needed[0].to->backend() == Backend::NEON ? plan_on_cpu(name, needed) : plan_on_gpu(name, needed);
}

} // namespace movement

PlanPtr plan_permute(const ITensor& from, ITensor& to, const PermutationVector& p, const char* name) {
    movement::Axes axes = movement::with_dimensions({}, *to.info(), *to.info());
    for (size_t d = 0; d < MAX_DIMS; ++d)
        axes[d].from = from.info()->strides_in_bytes()[d < p.num_dimensions() ? p[d] : d];
    return movement::plan_copies(name, {{&from, &to, axes}});
}

PlanPtr plan_reshape(const ITensor& from, ITensor& to, const char* name) {
    const TensorInfo& info = *from.info();
    const auto axes = movement::common_axes(info, *to.info());
    if (axes && axes->size() <= MAX_DIMS) return movement::plan_copies(name, {{&from, &to, *axes}});
    PlanSteps steps(to.backend());
    ITensor& dense = steps.scratch({info.tensor_shape(), info.num_channels(), info.data_type()});
    steps.add(plan_reshape(from, dense, name));
    steps.add(plan_reshape(dense, to, name));
    return steps.finish();
}

} // namespace arm_compute
