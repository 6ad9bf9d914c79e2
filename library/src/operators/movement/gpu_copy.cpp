#include "core/require.h"
#include "core/sizes.h"
#include "gpu/kernel.h"
#include "operators/movement/copy.h"
#include "runtime/plan_steps.h"

namespace arm_compute::movement {
namespace {

/// As many as copy_axes.kernel follows.
constexpr size_t max_axes = 7;
/// Shorter axes would leave most of a tile empty.
constexpr size_t least_tiled = 16;

/// One copy, counted in the widest units, up to a word, that all its runs and strides are made of.
class GpuCopy {
public:
    GpuCopy(PlanSteps& steps, const char* name, const StridedCopy& copy)
        : steps_(steps), name_(name), copy_(copy), walk_(copy), axes_(walk_.axes) {
        start_.to = copy.to->info()->offset_first_element_in_bytes() + copy.to_offset;
        if (copy.from) start_.from = copy.from->info()->offset_first_element_in_bytes() + copy.from_offset;
        size_t sizes = (copy.requantizes ? 1 : 4) | walk_.run | start_.from | start_.to;
        for (const Axis& axis : axes_) sizes |= axis.from | axis.to;
        unit_ = sizes & (~sizes + 1);
        start_ = {1, start_.from / unit_, start_.to / unit_};
        for (Axis& axis : axes_) axis = {axis.extent, axis.from / unit_, axis.to / unit_};
        if (walk_.run > unit_ || axes_.empty() || axes_[0].to != 1)
            axes_.insert(axes_.begin(), {walk_.run / unit_, 1, 1});
    }

    PlanPtr plan() {
        const size_t crossing = walk_.crossing_axis();
        if (axes_.size() > walk_.axes.size() || crossing == 0 || axes_[0].extent < least_tiled) return plan_rows({});
        const Axis y = axes_[crossing];
        axes_.erase(axes_.begin() + static_cast<ptrdiff_t>(crossing));
        if (y.extent < least_tiled) return plan_rows(y);
        if (y.from == 1) return plan_tiles(y);
        axes_.insert(axes_.begin() + 1, y);
        return plan_rows({});
    }

private:
    /// An invocation writes four adjacent units, at each step of `repeat`.
    PlanPtr plan_rows(const Axis& repeat) {
        // Short rows that follow one another in the destination are gathered as one long row.
        size_t row_axes = 1, width = axes_[0].extent;
        if (width % 4 != 0 && width < 64)
            for (; row_axes < axes_.size() && axes_[row_axes].to == width; ++row_axes) width *= axes_[row_axes].extent;
        const bool gathers = copy_.from && (row_axes > 1 || axes_[0].from != 1);
        Axis starts{width, width | repeat.from, width | repeat.to};
        const size_t quads_per_row = divide_up(width, 4), quads = quads_per_row * others(row_axes, starts);
        gpu::Kernel kernel = bound("copy_rows.kernel", !gathers && starts.from % 4 == 0, starts.to % 4 == 0);
        kernel.define("FILLS", size_t{!copy_.from})
            .define("GATHERS", size_t{gathers})
            .argument("pattern", static_cast<int>(copy_.pattern))
            .argument("width", width)
            .argument("quads_per_row", quads_per_row)
            .argument("quads", quads)
            .argument("repeats", repeat.extent)
            .argument("repeat_from", repeat.from)
            .argument("repeat_to", repeat.to);
        return gpu::plan_launch(std::move(kernel), quads);
    }

    /// A work-group transposes a tile of axes_[0] and y through shared memory.
    PlanPtr plan_tiles(const Axis& y) {
        const Axis x = axes_[0];
        Axis starts{1, y.extent | x.from, x.extent | y.to};
        const size_t across = divide_up(x.extent, 128 / unit_), down = divide_up(y.extent, 32),
                     tiles = across * down * others(1, starts);
        axes_.erase(axes_.begin());
        gpu::Kernel kernel = bound("copy_tiles.kernel", starts.from % 4 == 0, starts.to % 4 == 0);
        kernel.argument("width", x.extent)
            .argument("height", y.extent)
            .argument("x_from", x.from)
            .argument("y_to", y.to)
            .argument("across", across)
            .argument("down", down)
            .argument("tiles", tiles);
        return gpu::plan_groups(std::move(kernel), [tiles](size_t) { return tiles; });
    }

    /// The number of points on the axes from `first` on. Adds the bits of their offsets to `starts`.
    size_t others(size_t first, Axis& starts) const {
        size_t points = 1;
        starts.from |= start_.from;
        starts.to |= start_.to;
        for (size_t a = first; a < axes_.size(); ++a) {
            points *= axes_[a].extent;
            starts.from |= axes_[a].from;
            starts.to |= axes_[a].to;
        }
        return points;
    }

    /// The tensor's whole buffer, in units.
    const ITensor& units_of(const ITensor& tensor) {
        const TensorInfo& info = *tensor.info();
        const DataType bits = unit_ == 4 ? DataType::U32 : unit_ == 2 ? DataType::U16 : DataType::U8;
        return steps_.view(tensor, {TensorShape(info.total_size() / unit_), 1,
                                    copy_.requantizes ? info.data_type() : bits, info.quantization_info()});
    }

    gpu::Kernel bound(std::string_view file, bool source_aligned, bool result_aligned) {
        require<LimitExceeded>(axes_.size() <= max_axes, "the copy has {} axes, but a GPU's limit is {}", axes_.size(),
                               max_axes);
        gpu::Kernel kernel(steps_.backend(), name_, {"copy_axes.kernel", file});
        if (copy_.from) kernel.input("source", units_of(*copy_.from), source_aligned);
        kernel.output("result", units_of(*copy_.to), result_aligned)
            .argument("from_start", start_.from)
            .argument("to_start", start_.to)
            .argument("rank", axes_.size());
        for (size_t a = 0; a < max_axes; ++a) {
            const Axis axis = a < axes_.size() ? axes_[a] : Axis();
            kernel.argument(fmt::format("extent{}", a), axis.extent)
                .argument(fmt::format("from{}", a), axis.from)
                .argument(fmt::format("to{}", a), axis.to);
        }
        return kernel;
    }

    PlanSteps& steps_;
    const char* name_;
    const StridedCopy& copy_;
    Walk walk_;
    Axes axes_;
    Axis start_;
    size_t unit_ = 1;
};

} // namespace

PlanPtr plan_on_gpu(const char* name, const std::vector<StridedCopy>& copies) {
    PlanSteps steps(copies.at(0).to->backend());
    for (const StridedCopy& copy : copies) steps.add(GpuCopy(steps, name, copy).plan());
    return steps.finish();
}

} // namespace arm_compute::movement
