// Blurs and gradients: separable filters whose weights are known at compile time.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

/// The two weights never have opposite signs, since a derivative has a 0 between its halves.
template <int First, int Second>
HWY_INLINE hn::Vec<Shorts> add_pairs(hn::Vec<Shorts> sum, hn::Vec<Bytes> pixels) {
    static_assert(First * Second >= 0);
    if constexpr (First + Second == 0)
        return sum;
    else if constexpr (First + Second < 0)
        return hn::Sub(sum, hn::BitCast(Shorts(), weigh_pairs<-First, -Second>(pixels)));
    else
        return hn::Add(sum, hn::BitCast(Shorts(), weigh_pairs<First, Second>(pixels)));
}

/// Each load serves two taps of the even pixels and two of the odd ones.
template <filters::Taps Taps, int Offset = Taps.radius>
HWY_INLINE EvenOdd weigh_across(const uint8_t* pixels, const EvenOdd& sums) {
    const auto loaded = load_once(Bytes(), pixels + Offset);
    const EvenOdd added{add_pairs<Taps.at(Offset), Taps.at(Offset + 1)>(sums[0], loaded),
                        add_pairs<Taps.at(Offset - 1), Taps.at(Offset)>(sums[1], loaded)};
    if constexpr (Offset == -Taps.radius)
        return added;
    else
        return weigh_across<Taps, Offset - 2>(pixels, added);
}

/// Whether the taps are [1 1] applied over and over, after [-1 1] if they begin below 0.
constexpr bool is_binomial(filters::Taps taps) {
    filters::Taps made{taps.radius, {taps.weights[0] < 0 ? -1 : 1, 1}};
    for (int stage = 2; stage <= 2 * taps.radius; ++stage)
        for (int i = stage; i > 0; --i) made.weights[i] += made.weights[i - 1];
    return made == taps;
}

/// Weighs one vector of each row. `earlier` carries the rows before, or their partial sums, from call to call.
template <filters::Taps Taps, class V, size_t Count>
HWY_INLINE V weigh_down(std::array<V, Count>& earlier, V row) {
    if constexpr (is_binomial(Taps) && Taps != filters::central_difference) {
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < Count; ++i) {
            const V before = earlier[i];
            earlier[i] = row;
            row = i == 0 && Taps.weights[0] < 0 ? hn::Sub(row, before) : hn::Add(row, before);
        }
        return row;
    } else {
        static_assert(Taps.radius == 1);
        const hn::DFromV<V> d;
        const V outer = Taps.at(-1) < 0 ? hn::Sub(row, earlier[0]) : hn::Add(row, earlier[0]);
        const V sum = hn::Add(hn::Mul(outer, hn::Set(d, Taps.at(1))), hn::Mul(earlier[1], hn::Set(d, Taps.at(0))));
        shift_in(earlier, row);
        return sum;
    }
}

template <filters::Weighted Definition, size_t Output>
class WeightedFilter {
public:
    static constexpr size_t radius = Definition.smoothing.radius, rows_at_once = 4;

    HWY_INLINE WeightedFilter() : earlier_(zeros<decltype(earlier_)>()), sums_(zeros<decltype(sums_)>()) {}

    HWY_INLINE void push(const uint8_t* pixels) {
        const EvenOdd across = weigh_across<Definition.across(Output)>(pixels, zeros<EvenOdd>());
        if constexpr (is_wide) {
            const auto [first, second] = to_shorts(across);
            sums_ = {hn::PromoteLowerTo(Sums(), first), hn::PromoteUpperTo(Sums(), first),
                     hn::PromoteLowerTo(Sums(), second), hn::PromoteUpperTo(Sums(), second)};
        } else {
            sums_ = across;
        }
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < vectors; ++i) sums_[i] = weigh_down<Definition.down(Output)>(earlier_[i], sums_[i]);
    }

    template <size_t Step>
    HWY_INLINE auto result() const {
        if constexpr (is_wide) {
            return sums_;
        } else if constexpr (!Definition.is_blur()) {
            return to_shorts(sums_);
        } else if constexpr (Definition.divisor == 9) {
            const auto ninth = hn::Set(Shorts(), filters::ninth);
            return to_bytes<0>({hn::MulHigh(sums_[0], ninth), hn::MulHigh(sums_[1], ninth)});
        } else {
            return to_bytes<std::countr_zero(unsigned{Definition.divisor})>(sums_);
        }
    }

private:
    static constexpr bool is_wide = Definition.output_type == DataType::S32;
    static constexpr size_t vectors = is_wide ? 4 : 2;
    using Sums = std::conditional_t<is_wide, Ints, Shorts>;

    std::array<Vectors<Sums, 2 * radius>, vectors> earlier_;
    Vectors<Sums, vectors> sums_;
};

template <filters::Weighted Definition, filters::Weighted... Others>
StencilKernels weighted_kernels(const filters::Weighted& filter) {
    if constexpr (sizeof...(Others) > 0)
        if (filter != Definition) return weighted_kernels<Others...>(filter);
    return {stencil_kernel<WeightedFilter<Definition, 0>>(),
            stencil_kernel<WeightedFilter<Definition, Definition.is_blur() ? 0 : 1>>()};
}

inline PlanPtr plan_weighted(const Stencil& stencil, const filters::Weighted& filter) {
    using namespace filters;
    return plan_stencil(
        stencil,
        weighted_kernels<box3x3, gaussian3x3, gaussian5x5, sobel3x3, sobel5x5, sobel7x7, scharr3x3, derivative>(filter),
        1.0 + filter.smoothing.radius / 2.0);
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
