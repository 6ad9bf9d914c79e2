// Pooling's reducers, and the case of one window over each whole plane.
#if defined(ARM_COMPUTE_WINDOWS_POOLING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_WINDOWS_POOLING_INL_H
#undef ARM_COMPUTE_WINDOWS_POOLING_INL_H
#else
#define ARM_COMPUTE_WINDOWS_POOLING_INL_H
#endif

#include "operators/windows/planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::windows::HWY_NAMESPACE {

/// The larger of each pair of lanes, or NaN if either is.
template <class V>
HWY_INLINE V larger(V a, V b) {
    if constexpr (!hwy::IsFloat<hn::TFromV<V>>()) return hn::Max(a, b);
#if HWY_ARCH_X86
    return hn::MaskedMaxOr(a, hn::Eq(a, a), a, b); // The instruction gives b if either is NaN.
#else
    return hn::IfThenElse(hn::Or(hn::Gt(a, b), hn::Not(hn::Eq(a, a))), a, b);
#endif
}

template <class T>
T lowest_element() {
    if constexpr (std::is_integral_v<T>)
        return std::numeric_limits<T>::min();
    else
        return hwy::ConvertScalarTo<T>(-std::numeric_limits<float>::infinity());
}

/// Moves elements as F32 vectors. Quantised ones become the input's steps, whose sums are exact.
template <class T>
struct AsSteps {
    using Element = T;
    using Tag = Floats;

    explicit AsSteps(const Pooling& job)
        : from({1, job.windows.input->info()->quantization_info().uniform().offset}),
          to({job.step_ratio(), job.windows.output->info()->quantization_info().uniform().offset}) {}
    HWY_INLINE FloatVector load(const T* source, size_t count) const { return from.load(source, count); }
    HWY_INLINE void put(FloatVector value, T* target, size_t count) const { to.store(value, target, count); }

    Real<T> from, to;
};

/// Moves elements as they are.
template <class T>
struct AsStored {
    using Element = T;
    using Tag = hn::ScalableTag<T>;

    explicit AsStored(const Pooling&) {}
    HWY_INLINE hn::Vec<Tag> load(const T* source, size_t count) const { return load_first(Tag(), source, count); }
    HWY_INLINE void put(hn::Vec<Tag> value, T* target, size_t count) const { store_first(value, Tag(), target, count); }
};

template <class Access>
struct Maximum : Access {
    using Element = typename Access::Element;
    using Tag = typename Access::Tag;
    using Vector = hn::Vec<Tag>;
    static constexpr bool weighted = false, has_tiles = !std::is_integral_v<Element> || sizeof(hn::TFromD<Tag>) == 1;
    using Access::Access;

    HWY_INLINE Vector start(auto) const { return hn::Set(Tag(), lowest_element<hn::TFromD<Tag>>()); }
    HWY_INLINE Vector merge(Vector a, Vector b) const { return larger(a, b); }
    HWY_INLINE Vector add(Vector sum, Vector value, auto, size_t) const { return larger(sum, value); }
    HWY_INLINE Vector across_lanes(Vector v) const {
        return hn::AllTrue(Tag(), hn::Eq(v, v)) ? hn::MaxOfLanes(Tag(), v) : hn::NaN(Tag());
    }
    HWY_INLINE void finish(auto&, auto) const {}
    HWY_INLINE void store(Vector sum, Element* to, size_t count, auto, size_t, size_t) const {
        this->put(sum, to, count);
    }

    Element padding = lowest_element<Element>();
};

template <class T>
struct Mean : AsSteps<T> {
    static constexpr bool weighted = false, has_tiles = std::is_same_v<T, float>;

    /// `counts` has how many columns count for each x, and then how many rows for each y.
    Mean(const Pooling& job, const float* counts)
        : AsSteps<T>(job), columns(counts), rows(counts + job.windows.x.outputs), squares(job.type == PoolingType::L2),
          padding(hwy::ConvertScalarTo<T>(
              std::is_integral_v<T> ? job.windows.input->info()->quantization_info().uniform().offset : 0)) {}

    HWY_INLINE FloatVector start(auto) const { return hn::Zero(Floats()); }
    HWY_INLINE FloatVector merge(FloatVector a, FloatVector b) const { return hn::Add(a, b); }
    HWY_INLINE FloatVector add(FloatVector sum, FloatVector value, auto, size_t) const {
        return squares ? hn::MulAdd(value, value, sum) : hn::Add(sum, value);
    }
    HWY_INLINE FloatVector across_lanes(FloatVector v) const { return hn::SumOfLanes(Floats(), v); }
    HWY_INLINE void finish(auto&, auto) const {}
    template <class Lanes>
    HWY_INLINE void store(FloatVector sum, T* to, size_t count, Lanes, size_t x, size_t y) const {
        const Floats d;
        const FloatVector width = std::is_same_v<Lanes, Block> ? hn::Set(d, columns[x]) : hn::LoadU(d, columns + x);
        const FloatVector mean = hn::Div(sum, hn::Mul(width, hn::Set(d, rows[y])));
        this->put(squares ? hn::Sqrt(mean) : mean, to, count);
    }

    const float *columns, *rows;
    bool squares;
    T padding;
};

/// A job for cpu::RowPlan, for windows that each hold a whole plane.
template <class Reducer>
class WholePlanes {
public:
    static bool suits(const Windows& w) {
        const auto is_whole = [](const Axis& a) { return a.outputs == 1 && a.taps - a.before >= a.inputs; };
        return is_whole(w.x) && is_whole(w.y);
    }

    WholePlanes(const Windows& windows, const Reducer& reducer)
        : w_(windows), reducer_(reducer), groups_(w_.planar ? w_.channels : divide_up(w_.channels, blocks * lanes)) {
        if (w_.from.y != w_.x.inputs * w_.from.x) return;
        w_.x.inputs *= std::exchange(w_.y.inputs, 1);
    }

    size_t rows() const { return w_.images * groups_; }
    double nanoseconds() const { return nanoseconds_for(w_, lanes); }
    size_t scratch_bytes() const { return 0; }

    void run(Range range, uint8_t*) const {
        const Element* const input = first_element<Element>(*w_.input);
        Element* const output = first_element<Element>(*w_.output);
        for (size_t task = range.begin; task < range.end; ++task) {
            const size_t image = task / groups_, c = task % groups_ * (w_.planar ? 1 : blocks * lanes);
            const Element* const from = input + image * w_.from.image + c * w_.from.channel;
            Element* const to = output + image * w_.to.image + c * w_.to.channel;
            if (w_.planar) {
                if constexpr (lanes == float_lanes) reduce_plane(from, to);
            } else if (w_.channels - c >= blocks * lanes) {
                reduce_pixels<blocks>(from, to, lanes);
            } else {
                for (size_t i = 0; c + i < w_.channels; i += lanes)
                    reduce_pixels<1>(from + i, to + i, std::min(w_.channels - c - i, lanes));
            }
        }
    }

private:
    using Element = typename Reducer::Element;
    using Vector = hn::Vec<typename Reducer::Tag>;
    static constexpr typename Reducer::Tag d{};
    static constexpr size_t lanes = hn::MaxLanes(d), blocks = 8;
    static constexpr Block any{0};

    template <size_t Blocks>
    HWY_INLINE void reduce_pixels(const Element* from, Element* to, size_t count) const {
        const Reducer reducer = reducer_;
        Vector sums[Blocks];
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < Blocks; ++i) sums[i] = reducer.start(any);
        for (size_t y = 0; y < w_.y.inputs; ++y)
            for (size_t x = 0; x < w_.x.inputs; ++x) {
                const Element* const pixel = from + y * w_.from.y + x * w_.from.x;
                ARM_COMPUTE_UNROLL
                for (size_t i = 0; i < Blocks; ++i)
                    sums[i] = reducer.add(sums[i], reducer.load(pixel + i * lanes, count), any, 0);
            }
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < Blocks; ++i) reducer.store(sums[i], to + i * lanes, count, any, 0, 0);
    }

    HWY_INLINE void reduce_plane(const Element* from, Element* to) const {
        const Reducer reducer = reducer_;
        const size_t width = w_.x.inputs, whole = width / lanes * lanes;
        Vector sum = reducer.start(any);
        for (size_t y = 0; y < w_.y.inputs; ++y) {
            const Element* const row = from + y * w_.from.y;
            for (size_t x = 0; x < whole; x += lanes) sum = reducer.add(sum, reducer.load(row + x, lanes), any, 0);
            if (whole == width) continue;
            sum = hn::IfThenElse(hn::FirstN(d, width - whole),
                                 reducer.add(sum, reducer.load(row + whole, width - whole), any, 0), sum);
        }
        reducer.store(reducer.across_lanes(sum), to, 1, any, 0, 0);
    }

    Windows w_;
    Reducer reducer_;
    size_t groups_;
};

template <class Reducer>
PlanPtr plan_reducer(const Pooling& job, const Reducer& reducer) {
    return WholePlanes<Reducer>::suits(job.windows)
               ? cpu::plan_rows<WholePlanes<Reducer>>("Pooling", job.windows, reducer)
               : plan_windows("Pooling", job.windows, reducer, job.type != PoolingType::L2); // Tiles do not square.
}

/// Writes how many inputs count for each window along an axis, and returns the end.
inline float* count_inputs(const Axis& axis, Margins counted, float* counts) {
    for (size_t start = 0, i = 0; i < axis.outputs; ++i, start += axis.stride)
        counts[i] = static_cast<float>(std::min(start + axis.taps, axis.before + axis.inputs + counted.after) -
                                       std::max(start, axis.before - counted.before));
    return counts + axis.outputs;
}

inline PlanPtr plan_pooling(const Pooling& job) {
    const Windows& w = job.windows;
    const TensorInfo& input = *w.input->info();
    return with_real<float, hwy::float16_t, uint8_t, int8_t, int16_t>(input, [&]<class T>(Real<T>) -> PlanPtr {
        if (job.type == PoolingType::MAX) {
            if constexpr (std::is_integral_v<T>)
                if (!w.planar && input.quantization_info() == w.output->info()->quantization_info())
                    return plan_reducer(job, Maximum<AsStored<T>>(job));
            return plan_reducer(job, Maximum<AsSteps<T>>(job));
        }
        const auto counts = allocate_scratch<float>(w.x.outputs + w.y.outputs + float_lanes);
        count_inputs(w.y, job.counted_y, count_inputs(w.x, job.counted_x, counts.get()));
        std::vector<PlanPtr> steps;
        steps.push_back(plan_reducer(job, Mean<T>(job, counts.get())));
        return plan_sequence(std::move(steps), {counts});
    });
}

} // namespace arm_compute::windows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
