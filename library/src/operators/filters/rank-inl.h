// Filters that compare: medians, minima, maxima and non-maxima suppression.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

using ByteVector = hn::Vec<Bytes>;

template <bool Max>
HWY_INLINE ByteVector extreme(ByteVector a, ByteVector b) {
    return Max ? hn::Max(a, b) : hn::Min(a, b);
}

HWY_INLINE void order(ByteVector& low, ByteVector& high) {
    const auto least = hn::Min(low, high);
    high = hn::Max(low, high);
    low = least;
}

template <const filters::SortingNetwork& Network, size_t Count>
HWY_INLINE void apply(Vectors<Bytes, Count>& values) {
#pragma GCC unroll 160
    for (size_t i = 0; i < Network.size; ++i) order(values[Network.steps[i].low], values[Network.steps[i].high]);
}

template <size_t Count>
inline constexpr auto sorting = filters::SortingNetwork().sort(0, Count);

/// The minimum or maximum of a pattern whose rows reach `Reach` pixels either side of its axis.
template <bool Max, size_t... Reach>
class ExtremeFilter {
public:
    static constexpr size_t radius = sizeof...(Reach) / 2, rows_at_once = 4;

    HWY_INLINE ExtremeFilter() : partial_(zeros<decltype(partial_)>()) {}

    HWY_INLINE void push(const uint8_t* pixels) {
        Vectors<Bytes, radius + 1> spans;
        spans[0] = load_once(Bytes(), pixels);
        ARM_COMPUTE_UNROLL
        for (size_t r = 1; r <= radius; ++r)
            spans[r] = extreme<Max>(spans[r - 1],
                                    extreme<Max>(hn::LoadU(Bytes(), pixels - r), hn::LoadU(Bytes(), pixels + r)));
        ARM_COMPUTE_UNROLL
        for (size_t y = 2 * radius; y > 0; --y) partial_[y] = extreme<Max>(partial_[y - 1], spans[reach[y]]);
        partial_[0] = spans[reach[0]];
    }

    template <size_t Step>
    HWY_INLINE Vectors<Bytes, 1> result() const {
        return {partial_.back()};
    }

private:
    static constexpr std::array reach{Reach...};
    Vectors<Bytes, 2 * radius + 1> partial_; ///< Entry y covers the pattern's rows 0 to y.
};

/// The median of such a pattern. Each row is sorted once. Even steps merge all rows but the first, and odd ones all
/// but the last: in a box those are the same rows, and the compiler merges them once for both.
template <size_t... Reach>
class MedianFilter {
public:
    static constexpr size_t radius = sizeof...(Reach) / 2, rows_at_once = 4;

    HWY_INLINE MedianFilter() : sorted_(zeros<decltype(sorted_)>()) {}

    HWY_INLINE void push(const uint8_t* pixels) { push_spans<radius>(pixels); }

    template <size_t Step>
    HWY_INLINE Vectors<Bytes, 1> result() const {
        constexpr size_t first = Step % 2 == 0 ? 1 : 0;
        Vectors<Bytes, count> values;
        gather<first, 0, 0>(values);
        apply<merging<first>>(values);
        auto median = hn::Set(Bytes(), UINT8_MAX);
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < candidates.size; ++i) {
            const auto [a, b] = candidates.pairs[i];
            const auto candidate = a == b ? values[a] : hn::Max(values[a], values[b]);
            median = i == 0 ? candidate : hn::Min(median, candidate);
        }
        return {median};
    }

private:
    static constexpr size_t side = sizeof...(Reach), count = ((2 * Reach + 1) + ...);
    static constexpr std::array lengths{2 * Reach + 1 ...};
    static constexpr filters::MedianCandidates candidates{count - lengths[0], lengths[0]};
    template <size_t First>
    static constexpr auto merging =
        filters::SortingNetwork().merge_runs(0, std::span(lengths).subspan(First, side - 1));

    template <size_t R>
    HWY_INLINE void push_spans(const uint8_t* pixels) {
        Vectors<Bytes, 2 * R + 1> span;
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < span.size(); ++i) span[i] = load_once(Bytes(), pixels - R + i);
        apply<sorting<2 * R + 1>>(span);
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < span.size(); ++i) shift_in(sorted_[R * R + i], span[i]);
        if constexpr (R > 0) push_spans<R - 1>(pixels);
    }

    /// Lays the pattern's sorted rows end to end, from row `First` round to the one before it.
    template <size_t First, size_t Done, size_t At>
    HWY_INLINE void gather(Vectors<Bytes, count>& values) const {
        constexpr size_t y = (First + Done) % side, length = lengths[y], r = length / 2;
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < length; ++i) values[At + i] = sorted_[r * r + i][y];
        if constexpr (Done + 1 < side) gather<First, Done + 1, At + length>(values);
    }

    /// Entry r * r + i has the pixel of rank i within r of the centre, for each recent row.
    std::array<Vectors<Bytes, side>, (radius + 1) * (radius + 1)> sorted_;
};

/// The minimum or maximum under any mask. Each row is loaded once, and goes into the results of all the rows it
/// reaches.
template <bool Largest, size_t Radius>
class MaskExtremeFilter {
public:
    static constexpr size_t radius = Radius, rows_at_once = 1, side = 2 * Radius + 1;

    HWY_INLINE explicit MaskExtremeFilter(const filters::Rank& rank) {
        for (ByteVector& tap : used_) tap = hn::Zero(Bytes());
        for (const auto& pixel : rank.pixels)
            used_[(static_cast<size_t>(pixel.y) + radius) * side + static_cast<size_t>(pixel.x) + radius] =
                hn::Set(Bytes(), UINT8_MAX);
    }

    HWY_INLINE void push(const uint8_t* pixels) {
        Vectors<Bytes, side> row;
        ARM_COMPUTE_UNROLL
        for (size_t x = 0; x < side; ++x) row[x] = flipped(hn::LoadU(Bytes(), pixels + x - radius));
        ARM_COMPUTE_UNROLL
        for (size_t step = 0; step < side; ++step) {
            const size_t y = side - 1 - step;
            ByteVector largest = y > 0 ? pending_[y - 1] : hn::Zero(Bytes());
            ARM_COMPUTE_UNROLL
            for (size_t x = 0; x < side; ++x) largest = hn::Max(largest, hn::And(row[x], used_[y * side + x]));
            pending_[y] = largest;
        }
    }

    template <size_t Step>
    HWY_INLINE Vectors<Bytes, 1> result() const {
        return {flipped(pending_[side - 1])};
    }

private:
    /// A minimum is the maximum of the complements, where an unused tap can be a zero.
    static HWY_INLINE ByteVector flipped(ByteVector v) { return Largest ? v : hn::Not(v); }

    Vectors<Bytes, side * side> used_;
    Vectors<Bytes, side> pending_ = zeros<Vectors<Bytes, side>>(); ///< Entry y has had the mask's rows 0 to y.
};

/// The median under any mask. It sorts `Capacity` values, with as many of 0 and 255 as bring the wanted one to the
/// middle.
template <size_t Capacity>
class MaskMedianFilter {
public:
    static constexpr size_t rows_at_once = 1;
    const size_t radius;

    HWY_INLINE explicit MaskMedianFilter(const filters::Rank& rank) : radius(rank.radius), pixels_(rank.pixels) {}

    HWY_INLINE void push(const uint8_t* pixels) { rows_[pushed_++ % rows_.size()] = pixels; }

    template <size_t Step>
    HWY_INLINE Vectors<Bytes, 1> result() const {
        const size_t count = pixels_.size();
        Vectors<Bytes, Capacity> values;
        const size_t zeros_end = count + Capacity / 2 - count / 2;
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < Capacity; ++i)
            values[i] = i < count ? load(i) : hn::Set(Bytes(), i < zeros_end ? 0 : UINT8_MAX);
        apply<sorting<Capacity>>(values);
        return {values[Capacity / 2]};
    }

private:
    HWY_INLINE ByteVector load(size_t i) const {
        const size_t row = pushed_ - 1 - radius + static_cast<size_t>(pixels_[i].y);
        return hn::LoadU(Bytes(), rows_[row % rows_.size()] + pixels_[i].x);
    }

    std::span<const filters::Rank::Offset> pixels_;
    size_t pushed_ = 0;
    std::array<const uint8_t*, std::bit_ceil(filters::Rank::max_side)> rows_{};
};

template <size_t... Reach>
StencilKernel pattern_kernel(NonLinearFilterFunction function) {
    return function == NonLinearFilterFunction::MEDIAN ? stencil_kernel<MedianFilter<Reach...>>()
           : function == NonLinearFilterFunction::MIN  ? stencil_kernel<ExtremeFilter<false, Reach...>>()
                                                       : stencil_kernel<ExtremeFilter<true, Reach...>>();
}

inline StencilKernel rank_kernel(const filters::Rank& rank) {
    using enum NonLinearFilterFunction;
    const auto is = [&](unsigned size, MatrixPattern pattern) {
        return rank.radius == size / 2 && rank.pixels == filters::Rank(rank.function, size, pattern).pixels;
    };
    if (is(3, MatrixPattern::BOX)) return pattern_kernel<1, 1, 1>(rank.function);
    if (is(3, MatrixPattern::CROSS)) return pattern_kernel<0, 1, 0>(rank.function);
    if (is(5, MatrixPattern::BOX)) return pattern_kernel<2, 2, 2, 2, 2>(rank.function);
    if (is(5, MatrixPattern::CROSS)) return pattern_kernel<0, 0, 2, 0, 0>(rank.function);
    if (is(5, MatrixPattern::DISK)) return pattern_kernel<1, 2, 2, 2, 1>(rank.function);
    if (rank.function == MIN)
        return rank.radius == 1 ? stencil_kernel<MaskExtremeFilter<false, 1>>(rank)
                                : stencil_kernel<MaskExtremeFilter<false, 2>>(rank);
    if (rank.function == MAX)
        return rank.radius == 1 ? stencil_kernel<MaskExtremeFilter<true, 1>>(rank)
                                : stencil_kernel<MaskExtremeFilter<true, 2>>(rank);
    return rank.pixels.size() <= 9    ? stencil_kernel<MaskMedianFilter<9>>(rank)
           : rank.pixels.size() <= 16 ? stencil_kernel<MaskMedianFilter<16>>(rank)
                                      : stencil_kernel<MaskMedianFilter<25>>(rank);
}

inline PlanPtr plan_rank(const Stencil& stencil, const filters::Rank& rank) {
    const bool sorts = rank.function == NonLinearFilterFunction::MEDIAN;
    return plan_stencil(stencil, {rank_kernel(rank)}, sorts ? 1 + static_cast<double>(rank.pixels.size()) / 6 : 1.5);
}

template <class T>
class SuppressionFilter {
    using D = hn::ScalableTag<T>;

public:
    static constexpr size_t radius = 1, rows_at_once = 4;

    HWY_INLINE SuppressionFilter() {
        centre_ = right_ = row_ = before_ = result_ = hn::Zero(D());
        nan_in_row_ = nan_in_two_rows_ = hn::MaskFalse(D());
    }

    HWY_INLINE void push(const uint8_t* bytes) {
        const auto* const pixels = reinterpret_cast<const T*>(bytes);
        const auto left = load_once(D(), pixels - 1), centre = load_once(D(), pixels);
        const auto right = load_once(D(), pixels + 1), row = hn::Max(centre, hn::Max(left, right));
        auto kept = hn::And(hn::Ge(centre_, before_), hn::Gt(centre_, hn::Max(right_, row)));
        if constexpr (std::is_floating_point_v<T>) {
            // A maximum hides a NaN, with which every comparison would fail.
            const auto has_nan = hn::Or(hn::IsEitherNaN(left, right), hn::IsNaN(centre));
            kept = hn::AndNot(hn::Or(nan_in_two_rows_, has_nan), kept);
            nan_in_two_rows_ = hn::Or(nan_in_row_, has_nan);
            nan_in_row_ = has_nan;
        }
        result_ = hn::IfThenElseZero(kept, centre_);
        before_ = hn::Max(row_, left);
        centre_ = centre;
        right_ = right;
        row_ = row;
    }

    template <size_t Step>
    HWY_INLINE Vectors<D, 1> result() const {
        return {result_};
    }

private:
    hn::Vec<D> centre_, right_, row_, before_, result_;
    hn::Mask<D> nan_in_row_, nan_in_two_rows_;
};

inline PlanPtr plan_suppression(const Stencil& stencil) {
    const bool floats = stencil.input->info()->data_type() == DataType::F32;
    return plan_stencil(
        stencil, {floats ? stencil_kernel<SuppressionFilter<float>>() : stencil_kernel<SuppressionFilter<uint8_t>>()},
        1.5);
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
