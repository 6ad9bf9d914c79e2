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
        : offset(job.windows.input->info()->quantization_info().uniform().offset),
          result({job.step_ratio(), job.windows.output->info()->quantization_info().uniform().offset}) {}
    HWY_INLINE FloatVector load(const T* source, size_t count) const {
        if constexpr (std::is_integral_v<T>)
            return hn::ConvertTo(Floats(), hn::Sub(load_integers(source, count), hn::Set(Ints(), offset)));
        else
            return result.load(source, count);
    }
    HWY_INLINE void put(FloatVector value, T* target, size_t count) const { result.store(value, target, count); }

    int32_t offset;
    Real<T> result;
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

/// A job for cpu::RowPlan, for windows that each hold a whole plane. Its rows are groups of channels.
class WholePlanes {
public:
    struct Kernel {
        size_t lanes, group;
        void (*reduce)(const WholePlanes&, const void* input, void* output, size_t channels);
    };

    static bool suits(const Windows& w) {
        const auto is_whole = [](const Axis& a) { return a.outputs == 1 && a.taps - a.before >= a.inputs; };
        return is_whole(w.x) && is_whole(w.y);
    }

    template <class Reducer>
    static Kernel kernel_for(const Windows& w) {
        constexpr size_t lanes = hn::MaxLanes(typename Reducer::Tag()), blocks = has_32_registers ? 16 : 4;
        if constexpr (lanes == float_lanes)
            if (w.planar) return {lanes, lanes, reduce_planes<Reducer>};
        return {lanes, blocks * lanes, reduce_pixels<Reducer, blocks>};
    }

    WholePlanes(const Windows& windows, const AnyReducer& reducer, const Kernel& kernel)
        : w_(windows), reducer_(reducer), kernel_(kernel), groups_(divide_up(w_.channels, kernel.group)) {
        if (w_.from.y == w_.x.inputs * w_.from.x) w_.x.inputs *= std::exchange(w_.y.inputs, 1);
    }

    size_t rows() const { return w_.images * groups_; }
    double nanoseconds() const { return nanoseconds_for(w_, kernel_.lanes); }
    size_t scratch_bytes() const { return 0; }

    void run(Range range, uint8_t*) const {
        const uint8_t* const input = first_element(*w_.input);
        uint8_t* const output = first_element(*w_.output);
        const size_t element = w_.input->info()->element_size();
        for (size_t task = range.begin; task < range.end; ++task) {
            const size_t image = task / groups_, c = task % groups_ * kernel_.group;
            kernel_.reduce(*this, input + (image * w_.from.image + c * w_.from.channel) * element,
                           output + (image * w_.to.image + c * w_.to.channel) * element,
                           std::min(w_.channels - c, kernel_.group));
        }
    }

private:
    static constexpr Block any{0};

    /// Takes the channels Blocks vectors at a time, and then fewer.
    template <class Reducer, size_t Blocks>
    static void reduce_pixels(const WholePlanes& job, const void* input, void* output, size_t channels) {
        using Element = typename Reducer::Element;
        using Vector = hn::Vec<typename Reducer::Tag>;
        constexpr typename Reducer::Tag d{};
        constexpr size_t lanes = hn::MaxLanes(d);
        const Reducer reducer = job.reducer_.as<Reducer>();
        const Windows& w = job.w_;
        const auto* const from = static_cast<const Element*>(input);
        auto* const to = static_cast<Element*>(output);
        size_t c = 0;
        for (; c + (Blocks == 1 ? 1 : Blocks * lanes) <= channels; c += Blocks * lanes) {
            const size_t count = Blocks == 1 ? std::min(channels - c, lanes) : lanes;
            Vector sums[Blocks];
            ARM_COMPUTE_UNROLL
            for (Vector& sum : sums) sum = reducer.start(any);
            for (size_t y = 0; y < w.y.inputs; ++y)
                for (size_t x = 0; x < w.x.inputs; ++x) {
                    const Element* const pixel = from + c + y * w.from.y + x * w.from.x;
                    ARM_COMPUTE_UNROLL
                    for (size_t i = 0; i < Blocks; ++i)
                        sums[i] = reducer.add(sums[i], reducer.load(pixel + i * lanes, count), any, 0);
                }
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < Blocks; ++i) reducer.store(sums[i], to + c + i * lanes, count, any, 0, 0);
        }
        if constexpr (Blocks > 1)
            if (c < channels) reduce_pixels<Reducer, Blocks / 4>(job, from + c, to + c, channels - c);
    }

    template <class Reducer>
    static void reduce_planes(const WholePlanes& job, const void* input, void* output, size_t planes) {
        using Element = typename Reducer::Element;
        using Vector = hn::Vec<typename Reducer::Tag>;
        constexpr typename Reducer::Tag d{};
        constexpr size_t lanes = hn::MaxLanes(d);
        const Reducer reducer = job.reducer_.as<Reducer>();
        const Windows& w = job.w_;
        const auto* const from = static_cast<const Element*>(input);
        auto* const to = static_cast<Element*>(output);
        const size_t width = w.x.inputs, whole = width / lanes * lanes;
        Vector sums[lanes];
        for (size_t i = 0; i < lanes; ++i) {
            Vector sum = reducer.start(any);
            for (size_t y = 0; i < planes && y < w.y.inputs; ++y) {
                const Element* const row = from + i * w.from.channel + y * w.from.y;
                for (size_t x = 0; x < whole; x += lanes) sum = reducer.add(sum, reducer.load(row + x, lanes), any, 0);
                if (whole == width) continue;
                sum = hn::IfThenElse(hn::FirstN(d, width - whole),
                                     reducer.add(sum, reducer.load(row + whole, width - whole), any, 0), sum);
            }
            sums[i] = sum;
        }
        // Each round halves the lanes of every plane, until plane i has lane i of the first vector.
        for (size_t pairs = lanes / 2; pairs > 0; pairs /= 2)
            for (size_t i = 0; i < pairs; ++i)
                sums[i] = reducer.merge(hn::ConcatEven(d, sums[2 * i + 1], sums[2 * i]),
                                        hn::ConcatOdd(d, sums[2 * i + 1], sums[2 * i]));
        Element results[lanes];
        reducer.store(sums[0], w.to.channel == 1 ? to : results, planes, any, 0, 0);
        for (size_t i = 0; w.to.channel != 1 && i < planes; ++i) to[i * w.to.channel] = results[i];
    }

    Windows w_;
    AnyReducer reducer_;
    Kernel kernel_;
    size_t groups_;
};

template <class Reducer>
PlanPtr plan_reducer(const Pooling& job, const Reducer& reducer) {
    const Windows& w = job.windows;
    return WholePlanes::suits(w)
               ? cpu::plan_rows<WholePlanes>("Pooling", w, AnyReducer(reducer), WholePlanes::kernel_for<Reducer>(w))
               : plan_windows("Pooling", w, reducer, job.type != PoolingType::L2); // Tiles do not square.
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
