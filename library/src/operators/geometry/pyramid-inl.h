// One level of a pyramid in one pass. Only rows that some output needs are blurred: first down, into 16-bit sums of the
// even and of the odd columns, and then across. Halving thus skips three quarters of the second stage for free.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::geometry::HWY_NAMESPACE {

class PyramidJob {
    using Sums = hn::ScalableTag<uint16_t>;

public:
    explicit PyramidJob(const PyramidStep& step)
        : step_(step), width_(step.source->info()->dimension(0)), height_(step.source->info()->dimension(1)),
          length_(round_up(width_, 2 * vector_bytes) / 2 + 2 * short_lanes),
          border_row_(step.border.constant ? width_ : 0, static_cast<uint8_t>(step.border.value)),
          next_rows_(height_, unused) {
        for (size_t y = 0; y < step.rows.size(); ++y) next_rows_[static_cast<size_t>(step.rows[y].first)] = y;
        if (step.next && !step.halves) table_ = first_taps<uint8_t>(step.columns, std::max(width_, vector_bytes));
    }

    size_t rows() const { return height_; }
    double nanoseconds() const {
        return cpu::nanoseconds_to_move(width_ * height_ * (step_.residual || table_ ? 8 : 4));
    }
    size_t scratch_bytes() const { return 3 * length_ * sizeof(uint16_t); }

    void run(Range range, uint8_t* scratch) const {
        const Rows<> sources(step_.source), copies(step_.copy), nexts(step_.next);
        const Rows<int16_t> residuals(step_.residual), blurs(step_.blurred);
        uint16_t *const even = reinterpret_cast<uint16_t*>(scratch) + short_lanes, *const odd = even + length_;
        uint8_t* const blur = scratch + 2 * length_ * sizeof(uint16_t);
        const bool is_widened = step_.residual || step_.blurred;
        for (size_t y = range.begin; y < range.end; ++y) {
            if (step_.copy) std::memmove(copies[y], sources[y], width_);
            const size_t next_row = next_rows_[y];
            if (next_row == unused && !is_widened) continue;
            sum_down(sources, y, even, odd);
            if (is_widened || table_) blur_across(even, odd, blur);
            if (step_.residual) widen<true>(sources[y], blur, residuals[y]);
            if (step_.blurred) widen<false>(sources[y], blur, blurs[y]);
            if (next_row == unused) continue;
            if (table_)
                gather_row(*table_, blur, nexts[next_row], step_.columns.size());
            else if (step_.columns.front().first == 0)
                halve_across(even, odd - 1, nexts[next_row]);
            else
                halve_across(odd, even, nexts[next_row]);
        }
    }

private:
    static constexpr size_t unused = SIZE_MAX;

    /// [1 4 6 4 1] of tap(0) to tap(4).
    template <class Tap>
    static HWY_INLINE hn::Vec<Sums> binomial(const Tap& tap) {
        const auto outer = hn::Add(tap(0), tap(4)), inner = hn::ShiftLeft<2>(hn::Add(tap(1), tap(3)));
        return hn::MulAdd(tap(2), hn::Set(Sums(), 6), hn::Add(outer, inner));
    }

    /// Around centres[0], whose neighbours are sides[0] and sides[1].
    static HWY_INLINE hn::Vec<Sums> sum_across(const uint16_t* centres, const uint16_t* sides) {
        return binomial([&](int i) HWY_ATTR { return hn::LoadU(Sums(), (i % 2 == 0 ? centres - 1 : sides) + i / 2); });
    }

    HWY_INLINE void sum_down(const Rows<>& sources, size_t y, uint16_t* even, uint16_t* odd) const {
        const Sums d;
        const size_t width = width_;
        std::array<const uint8_t*, 5> rows;
        for (size_t i = 0; i < rows.size(); ++i) {
            const int row = step_.border.resolve(static_cast<int>(y + i) - 2, height_);
            rows[i] = row == Border::outside ? border_row_.data() : sources[static_cast<size_t>(row)];
        }
        for_each_vector<vector_bytes>(width, [&](size_t x, size_t count) HWY_ATTR {
            const auto pairs = [&](size_t i)
                                   HWY_ATTR { return hn::BitCast(d, load_first(Bytes(), rows[i] + x, count)); };
            // The sum of whole pairs wraps, but is right modulo 2^16: less the odd pixels' part, it is the even ones'.
            const auto odds = binomial([&](size_t i) HWY_ATTR { return hn::ShiftRight<8>(pairs(i)); });
            hn::Store(hn::Sub(binomial(pairs), hn::ShiftLeft<8>(odds)), d, even + x / 2);
            hn::Store(odds, d, odd + x / 2);
        });

        const auto column = [&](size_t at) -> uint16_t& {
            // Under UBSan, g++ 12 miscompiles a subscript on the conditional itself.
            uint16_t* const sums = at % 2 == 0 ? even : odd;
            return sums[at / 2];
        };
        const auto outside = static_cast<uint16_t>(16 * step_.border.value);
        even[-1] = odd[-1] = step_.border.constant ? outside : column(0);
        column(width) = column(width + 1) = step_.border.constant ? outside : column(width - 1);
    }

    HWY_INLINE void blur_across(const uint16_t* even, const uint16_t* odd, uint8_t* blur) const {
        for (size_t i = 0, count = divide_up(width_, 2); i < count; i += short_lanes) {
            const auto pairs = hn::OrAnd(hn::ShiftRight<8>(sum_across(even + i, odd + i - 1)),
                                         sum_across(odd + i, even + i), hn::Set(Sums(), 0xFF00));
            hn::Store(hn::BitCast(Bytes(), pairs), Bytes(), blur + 2 * i);
        }
    }

    HWY_INLINE void halve_across(const uint16_t* centres, const uint16_t* sides, uint8_t* result) const {
        const Bytes d;
        const auto at = [&](size_t x) HWY_ATTR { return hn::BitCast(d, sum_across(centres + x, sides + x)); };
        for (size_t x = 0, count = step_.columns.size(); x < count; x += vector_bytes)
            store_first(hn::ConcatOdd(d, at(x + short_lanes), at(x)), d, result + x, count - x);
    }

    /// The blur as S16, or the source less it.
    template <bool Subtract>
    HWY_INLINE void widen(const uint8_t* source, const uint8_t* blur, int16_t* result) const {
        const Shorts d;
        const hn::Rebind<uint8_t, Shorts> bytes;
        for_each_vector<short_lanes>(width_, [=](size_t x, size_t count) HWY_ATTR {
            auto values = hn::PromoteTo(d, hn::Load(bytes, blur + x));
            if constexpr (Subtract) values = hn::Sub(hn::PromoteTo(d, load_first(bytes, source + x, count)), values);
            store_first(values, d, result + x, count);
        });
    }

    PyramidStep step_;
    size_t width_, height_;
    size_t length_; ///< Of the even or the odd sums, with a vector to spare at each end.
    std::vector<uint8_t> border_row_;
    std::vector<size_t> next_rows_; ///< For each source row, the row of the next level that it becomes.
    std::optional<GatherTable> table_;
};

inline PlanPtr plan_pyramid_step(const char* name, const PyramidStep& step) {
    return plan_rows<PyramidJob>(name, step);
}

} // namespace arm_compute::geometry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
