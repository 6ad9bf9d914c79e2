#include "core/sizes.h"
#include "cpu/parallel.h"

#include <bit>
#include <list>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/movement/cpu_kernels-inl.h"
#include <hwy/foreach_target.h>

#include "operators/movement/cpu_kernels-inl.h"

namespace arm_compute::movement {
namespace {

using namespace cpu;

constexpr size_t cache_line = 64;

/// Where the destination starts with several short axes, as Im2Col's rows do, and a long one is adjacent in the source:
/// joins the short ones into a single x to transpose with that, and returns where x's steps start in the source.
std::vector<size_t> join_short_axes(Walk& walk, size_t element) {
    constexpr size_t short_axis = 16, fewest = 8, most = 1 << 14;
    const auto y = std::ranges::find_if(
        walk.axes, [&](const Axis& axis) { return axis.from == element && axis.extent >= fewest; });
    if (y == walk.axes.end() || element > 4 || !std::has_single_bit(element)) return {};
    const size_t innermost = walk.run > element ? walk.run / element : walk.axes[0].extent;
    size_t count = walk.run / element;
    auto end = walk.axes.begin();
    for (; end != y && end->to == count * element; ++end) count *= end->extent;
    if (innermost >= short_axis || count <= innermost || count < fewest || count > most) return {};

    std::vector<size_t> starts(count);
    for (size_t i = 0; i < starts.size(); ++i) {
        starts[i] = i * element % walk.run;
        for (auto axis = walk.axes.begin(); axis != end; ++axis)
            starts[i] += i * element / axis->to % axis->extent * axis->from;
    }
    std::rotate(end, y, y + 1);
    walk.axes.insert(walk.axes.erase(walk.axes.begin(), end), {starts.size(), 0, element});
    walk.run = element;
    return starts;
}

/// One copy as nested loops: a kernel's run, x, y and z, and then the rest.
class Loops {
public:
    explicit Loops(const StridedCopy& copy) : copy_(copy) {
        Walk walk(copy);
        if (copy.from && !copy.requantizes) x_starts_ = join_short_axes(walk, copy.to->info()->element_size());
        if (const auto crossing = walk.axes.begin() + static_cast<ptrdiff_t>(walk.crossing_axis());
            crossing != walk.axes.begin())
            std::rotate(walk.axes.begin() + 1, crossing, crossing + 1);
        levels_ = {{walk.run, 1, 1}};
        levels_.insert(levels_.end(), walk.axes.begin(), walk.axes.end());
        levels_.resize(std::max(levels_.size(), kernel_levels));
        block_ = {nullptr,    nullptr,    walk.run,     levels_[1],
                  levels_[2], levels_[3], copy.pattern, x_starts_.empty() ? nullptr : x_starts_.data()};
        if (copy.requantizes) {
            block_.from_quantization = copy.from->info()->quantization_info().uniform();
            block_.to_quantization = copy.to->info()->quantization_info().uniform();
        }
        kernel_ = ARM_COMPUTE_FOR_ISA(choose_block_kernel)(copy, block_);
        // A run is cut only into parts that still suit the kernel that it was chosen for.
        const std::array least{4 * cache_line, kernel_.least_x, kernel_.least_y};
        for (size_t l = 0; l < levels_.size(); ++l) {
            const Axis& axis = levels_[l];
            const size_t grain = std::max(l < least.size() ? least[l] : 1, cache_line / std::max<size_t>(axis.to, 1));
            grains_.push_back({grain, std::max<size_t>(axis.extent / grain, 1)});
            bytes_ *= axis.extent;
        }
    }

    Loops(const Loops&) = delete; // The block points into x_starts_.
    Loops& operator=(const Loops&) = delete;

    size_t bytes() const { return bytes_; }
    double nanoseconds() const { return kernel_.cost * nanoseconds_to_move(2 * bytes_); }

    void run(size_t slice, size_t slices) const {
        Block block = block_;
        block.to = first_element(*copy_.to) + copy_.to_offset;
        block.from = copy_.from ? first_element(*copy_.from) + copy_.from_offset : block.to;
        const size_t cut = slices == 1 ? 0 : level_to_cut(slices);
        const Range part = share(grains_[cut].count, slices, slice);
        if (part.size() == 0) return;
        const size_t begin = part.begin * grains_[cut].size,
                     end = part.end == grains_[cut].count ? levels_[cut].extent : part.end * grains_[cut].size;
        block.from += begin * levels_[cut].from;
        block.to += begin * levels_[cut].to;
        if (cut < kernel_levels)
            *std::array{&block.run, &block.x.extent, &block.y.extent, &block.z.extent}[cut] = end - begin;
        run_level(levels_.size() - 1, block, cut, end - begin);
    }

private:
    static constexpr size_t kernel_levels = 4;
    /// The steps of a level that stay together; the last grain takes the remainder too.
    struct Grains {
        size_t size, count;
    };

    /// The outermost level that can be shared about evenly, or else the one with the most to share.
    size_t level_to_cut(size_t slices) const {
        for (size_t l = levels_.size(); l-- > 0;)
            if (grains_[l].count >= 4 * slices || (grains_[l].size == 1 && grains_[l].count % slices == 0)) return l;
        return static_cast<size_t>(std::ranges::max_element(grains_, {}, &Grains::count) - grains_.begin());
    }

    void run_level(size_t level, const Block& block, size_t cut, size_t cut_extent) const {
        if (level < kernel_levels) return kernel_.move(block);
        const Axis& axis = levels_[level];
        Block inner = block;
        for (size_t i = 0; i < (level == cut ? cut_extent : axis.extent); ++i) {
            inner.from = block.from + i * axis.from;
            inner.to = block.to + i * axis.to;
            run_level(level - 1, inner, cut, cut_extent);
        }
    }

    StridedCopy copy_;
    std::vector<size_t> x_starts_;
    Axes levels_;
    std::vector<Grains> grains_;
    Block block_{};
    BlockKernel kernel_{};
    size_t bytes_ = 1;
};

class CopyPlan final : public Plan {
public:
    CopyPlan(const char* name, const std::vector<StridedCopy>& copies) : name_(name) {
        size_t bytes = 0;
        for (const StridedCopy& copy : copies) {
            nanoseconds_ += copies_.emplace_back(copy).nanoseconds();
            bytes += copies_.back().bytes();
        }
        if (copies.size() > 1) slices_ = divide_up(bytes, slice_bytes);
    }

    void run() override {
        const size_t threads = threads_for(nanoseconds_), each = threads == 1 ? slices_ : divide_up(slices_, threads);
        parallel_for(name_, threads, threads, [&](size_t task, size_t) {
            for (size_t slice = task * each; slice < (task + 1) * each; ++slice)
                for (const Loops& copy : copies_) copy.run(slice, threads * each);
        });
    }

private:
    /// Copies whose results interleave, as when channels are joined, take turns, and meet in the cache.
    static constexpr size_t slice_bytes = 1 << 20;

    const char* name_;
    std::list<Loops> copies_;
    double nanoseconds_ = 0;
    size_t slices_ = 1;
};

} // namespace

PlanPtr plan_on_cpu(const char* name, const std::vector<StridedCopy>& copies) {
    return std::make_unique<CopyPlan>(name, copies);
}

} // namespace arm_compute::movement
