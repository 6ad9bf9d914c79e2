// The locally connected layer. Each weight is used once for an image, so it is read where it lies.
#if defined(ARM_COMPUTE_WINDOWS_LOCAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_WINDOWS_LOCAL_INL_H
#undef ARM_COMPUTE_WINDOWS_LOCAL_INL_H
#else
#define ARM_COMPUTE_WINDOWS_LOCAL_INL_H
#endif

#include "cpu/real-inl.h"
#include "cpu/row_plan.h"
#include "operators/windows/jobs.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::windows::HWY_NAMESPACE {

using namespace cpu::HWY_NAMESPACE;

/// A job for cpu::RowPlan. Its rows are the output's positions.
template <class T>
class LocalFilters {
public:
    explicit LocalFilters(const LocallyConnected& job) : job_(job), w_(job.windows) {
        for (size_t i = 0; i < extent_.size(); ++i) {
            extent_[i] = job.weights->info()->dimension(i);
            step_[i] = stride_of(*job.weights->info(), i);
        }
        depth_ = extent_[0] * extent_[1] * extent_[2];
        run_ = step_[1] == extent_[0] && step_[2] == extent_[0] * extent_[1] ? depth_ : extent_[0];
    }

    size_t rows() const { return extent_[4]; }
    double nanoseconds() const { return cpu::nanoseconds_to_move(w_.images * job_.weights->info()->total_size()); }
    size_t scratch_bytes() const { return depth_ * sizeof(float); }

    void run(Range range, uint8_t* scratch) const {
        auto* const patch = reinterpret_cast<float*>(scratch);
        for (size_t position = range.begin; position < range.end; ++position) {
            const size_t x = position % w_.x.outputs, y = position / w_.x.outputs;
            const T* const weights = first_element<T>(*job_.weights) + position * step_[4];
            const T* const biases =
                job_.bias ? first_element<T>(*job_.bias) + position * stride_of(*job_.bias->info(), 1) : nullptr;
            for (size_t image = 0; image < w_.images; ++image) {
                gather(first_element<T>(*w_.input) + image * w_.from.image, x, y, patch);
                T* const pixel = first_element<T>(*w_.output) + image * w_.to.image + y * w_.to.y + x * w_.to.x;
                for (size_t first = 0; first < w_.channels; first += filters) {
                    const size_t count = std::min(w_.channels - first, filters);
                    FloatVector sums = products(patch, weights + first * step_[3], count);
                    if (biases) sums = hn::Add(sums, real_.load(biases + first, count));
                    T results[float_lanes];
                    real_.store(sums, results);
                    for (size_t i = 0; i < count; ++i) pixel[(first + i) * w_.to.channel] = results[i];
                }
            }
        }
    }

private:
    static constexpr size_t filters = 4;

    /// The taps of an output's window that lie in the input.
    static Range taps_inside(const Axis& axis, size_t output) {
        const auto tap_at = [&, start = output * axis.stride](size_t padded) {
            return std::clamp(padded, start, start + axis.taps) - start;
        };
        return {tap_at(axis.before), tap_at(axis.before + axis.inputs)};
    }

    /// Lays out a window as a filter's weights are.
    void gather(const T* image, size_t x, size_t y, float* patch) const {
        std::array<Range, 3> box{};
        box[w_.axes.x] = taps_inside(w_.x, x);
        box[w_.axes.y] = taps_inside(w_.y, y);
        box[w_.axes.channel] = {0, extent_[w_.axes.channel]};
        if (box[0].size() * box[1].size() * box[2].size() < depth_) std::fill_n(patch, depth_, 0.0F);
        const size_t corner = (x * w_.x.stride - w_.x.before) * w_.from.x + (y * w_.y.stride - w_.y.before) * w_.from.y;
        const size_t step1 = stride_of(*w_.input->info(), 1), step2 = stride_of(*w_.input->info(), 2);
        for (size_t k = box[2].begin; k < box[2].end; ++k)
            for (size_t j = box[1].begin; j < box[1].end; ++j)
                for (size_t i = box[0].begin; i < box[0].end; i += float_lanes)
                    store_first(real_.load(image + (corner + k * step2 + j * step1 + i), box[0].end - i), Floats(),
                                patch + (k * extent_[1] + j) * extent_[0] + i, box[0].end - i);
    }

    /// Lane i is the patch times filter i.
    HWY_INLINE FloatVector products(const float* patch, const T* weights, size_t count) const {
        FloatVector sums[filters];
        ARM_COMPUTE_UNROLL
        for (FloatVector& sum : sums) sum = hn::Zero(Floats());
        for (size_t row = 0; row * run_ < depth_; ++row) {
            const T* const from =
                row == 0 ? weights : weights + row % extent_[1] * step_[1] + row / extent_[1] * step_[2];
            const auto add = [&](size_t i, size_t lanes) HWY_ATTR {
                const FloatVector values = load_first(Floats(), patch + row * run_ + i, lanes);
                ARM_COMPUTE_UNROLL
                for (size_t f = 0; f < filters; ++f)
                    sums[f] =
                        hn::MulAdd(values, real_.load(from + std::min(f, count - 1) * step_[3] + i, lanes), sums[f]);
            };
            size_t i = 0;
            for (; i + float_lanes <= run_; i += float_lanes) add(i, float_lanes);
            if (i < run_) add(i, run_ - i);
        }
        return sums_of_lanes(sums);
    }

    LocallyConnected job_;
    Windows w_;
    Real<T> real_;
    std::array<size_t, 5> extent_{}, step_{}; ///< The weights'.
    size_t depth_, run_;                      ///< A filter's weights, and how many at a time are adjacent.
};

inline PlanPtr plan_local_filters(const LocallyConnected& job) {
    return with_real<float, hwy::float16_t>(*job.weights->info(), [&]<class T>(Real<T>) {
        return cpu::plan_rows<LocalFilters<T>>("LocallyConnected", job);
    });
}

} // namespace arm_compute::windows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
