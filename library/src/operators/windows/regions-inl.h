// The maxima of the bins of regions.
#if defined(ARM_COMPUTE_WINDOWS_REGIONS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_WINDOWS_REGIONS_INL_H
#undef ARM_COMPUTE_WINDOWS_REGIONS_INL_H
#else
#define ARM_COMPUTE_WINDOWS_REGIONS_INL_H
#endif

#include "operators/windows/pooling-inl.h"

#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::windows::HWY_NAMESPACE {

/// A job for cpu::RowPlan. Its rows are the rows of bins of all regions.
template <class T>
class Regions {
public:
    explicit Regions(const RegionPooling& job) : job_(job), w_(job.windows) {}

    size_t rows() const { return w_.images * w_.y.outputs; }
    /// The regions' sizes are data, so this supposes bins of 2x2.
    double nanoseconds() const { return (w_.planar ? 1 : 0.2) * static_cast<double>(w_.outputs()); }
    size_t scratch_bytes() const { return w_.x.outputs * sizeof(Range); }

    void run(Range range, uint8_t* scratch) const {
        const std::span bins(reinterpret_cast<Range*>(scratch), w_.x.outputs);
        for (size_t row = range.begin; row < range.end; ++row) {
            const size_t region = row / w_.y.outputs, y = row % w_.y.outputs;
            const uint16_t* const roi = first_element<uint16_t>(*job_.rois) + region * stride_of(*job_.rois->info(), 1);
            const uint16_t* const box = job_.has_sizes ? roi : roi + 1;
            const size_t image = roi[job_.has_sizes ? 4 : 0];
            const bool exists = image < w_.input->info()->dimension(3);
            for (size_t x = 0; x < bins.size(); ++x) bins[x] = bin(w_.x, box[0], box[2], x);
            const Range rows = exists ? bin(w_.y, box[1], box[3], y) : Range{0, 0};
            const T* const from = first_element<T>(*w_.input) + (exists ? image * w_.from.image : 0);
            T* const to = first_element<T>(*w_.output) + region * w_.to.image + y * w_.to.y;
            if (w_.planar)
                pool_planes(from, rows, bins, to);
            else
                for (size_t x = 0; x < bins.size(); ++x) pool_pixels(from, rows, bins[x], to + x * w_.to.x);
        }
    }

private:
    static constexpr float lowest = -std::numeric_limits<float>::infinity();

    /// `second` is the far edge or the size.
    Range bin(const Axis& axis, int first, int second, size_t index) const {
        const auto scaled = [&](int pixels) {
            return (static_cast<size_t>(static_cast<float>(pixels) * 2 * job_.scale) + 1) / 2;
        };
        const size_t size = std::max<size_t>(scaled(job_.has_sizes ? second : std::max(second - first, 0)), 1);
        const Range part = share(size, axis.outputs, index);
        return {std::min(scaled(first) + part.begin, axis.inputs), std::min(scaled(first) + part.end, axis.inputs)};
    }

    template <size_t Blocks>
    HWY_INLINE void pool_blocks(const T* from, Range rows, Range columns, T* to, size_t count) const {
        FloatVector largest[Blocks];
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < Blocks; ++i)
            largest[i] = hn::Set(Floats(), rows.size() * columns.size() > 0 ? lowest : 0);
        for (size_t y = rows.begin; y < rows.end; ++y)
            for (size_t x = columns.begin; x < columns.end; ++x) {
                const T* const pixel = from + y * w_.from.y + x * w_.from.x;
                ARM_COMPUTE_UNROLL
                for (size_t i = 0; i < Blocks; ++i)
                    largest[i] = larger(largest[i], real_.load(pixel + i * float_lanes, count));
            }
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < Blocks; ++i) real_.store(largest[i], to + i * float_lanes, count);
    }

    void pool_pixels(const T* from, Range rows, Range columns, T* to) const {
        constexpr size_t blocks = 8;
        size_t c = 0;
        for (; c + blocks * float_lanes <= w_.channels; c += blocks * float_lanes)
            pool_blocks<blocks>(from + c, rows, columns, to + c, float_lanes);
        for (; c < w_.channels; c += float_lanes) pool_blocks<1>(from + c, rows, columns, to + c, w_.channels - c);
    }

    /// Lanes are bins. For each vector of columns, every bin picks its own from their maxima.
    void pool_planes(const T* from, Range rows, std::span<const Range> bins, T* to) const {
        const Floats d;
        const Ints ints;
        for (size_t x = 0; x < bins.size(); x += float_lanes) {
            const size_t count = std::min(bins.size() - x, float_lanes), left = bins[x].begin,
                         right = bins[x + count - 1].end;
            int32_t begins[float_lanes] = {}, ends[float_lanes] = {}, widest = 0;
            for (size_t i = 0; i < count && rows.size() > 0; ++i) {
                begins[i] = static_cast<int32_t>(bins[x + i].begin - left);
                ends[i] = static_cast<int32_t>(bins[x + i].end - left);
                widest = std::clamp<int32_t>(ends[i] - begins[i], widest, float_lanes);
            }
            const auto begin = hn::LoadU(ints, begins), end = hn::LoadU(ints, ends), one = hn::Set(ints, 1);
            const FloatVector start = hn::IfThenZeroElse(hn::RebindMask(d, hn::Eq(begin, end)), hn::Set(d, lowest));
            const Steps steps = w_.from;
            for (size_t c = 0; c < w_.channels; ++c) {
                FloatVector result = start;
                for (size_t column = left; column < right; column += float_lanes) {
                    FloatVector columns = hn::Set(d, lowest);
                    for (size_t y = rows.begin; y < rows.end; ++y)
                        columns = larger(columns,
                                         real_.load(from + c * steps.channel + y * steps.y + column, right - column));
                    const auto passed = hn::Set(ints, static_cast<int32_t>(column - left));
                    const auto stop = hn::Min(hn::Sub(end, passed), hn::Set(ints, int32_t{float_lanes}));
                    auto lane = hn::Max(hn::Sub(begin, passed), hn::Zero(ints));
                    for (int32_t i = 0; i < widest; ++i, lane = hn::Add(lane, one)) {
                        const auto inside = hn::Lt(lane, stop);
                        const FloatVector picked =
                            hn::TableLookupLanes(columns, hn::IndicesFromVec(d, hn::IfThenElseZero(inside, lane)));
                        result = larger(result, hn::IfThenElse(hn::RebindMask(d, inside), picked, start));
                    }
                }
                real_.store(result, to + c * w_.to.channel + x, count);
            }
        }
    }

    RegionPooling job_;
    Windows w_;
    Real<T> real_;
};

inline PlanPtr plan_regions(const RegionPooling& job) {
    return with_real<float, hwy::float16_t>(
        *job.windows.input->info(), [&]<class T>(Real<T>) { return cpu::plan_rows<Regions<T>>("ROIPooling", job); });
}

} // namespace arm_compute::windows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
