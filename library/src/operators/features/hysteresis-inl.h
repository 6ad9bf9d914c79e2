// Canny's hysteresis on bitmaps, so that one vector operation follows hundreds of pixels.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::features::HWY_NAMESPACE {

/// One bit a pixel for the candidates, and one for those of them known to be edges. Both have a frame of zeros.
class EdgeMap {
public:
    EdgeMap(size_t width, size_t height)
        : width_(width), words_(divide_up(width, 64)), stride_(round_up(words_, lanes) + lanes),
          bits_(allocate_scratch<uint64_t>(2 * stride_ * (height + 3))), unsettled_(height + 2) {}

    uint64_t* candidates(size_t y) const { return bits_.get() + 2 * stride_ * (y + 2); }
    uint64_t* edges(size_t y) const { return candidates(y) + stride_; }
    void mark_written(size_t y) { unsettled_[y + 1] = true; }

    /// Grows the edges in these rows until they stop. It reads one more row on either side.
    void grow(Range rows) {
        for (bool downward = true, grew = true; grew; downward = !downward) {
            grew = false;
            for (size_t i = 0; i < rows.size(); ++i) {
                const size_t y = downward ? rows.begin + i : rows.end - 1 - i;
                if (!std::exchange(unsettled_[y + 1], false) || !grow_row(y)) continue;
                unsettled_[y] = unsettled_[y + 2] = true;
                grew = true;
            }
        }
    }

    void write_row(size_t y, uint8_t* output) const {
        const hn::ScalableTag<uint8_t> d;
        const auto* const bits = reinterpret_cast<const uint8_t*>(edges(y));
        for (size_t x = 0, width = width_; x < width; x += hn::Lanes(d))
            store_first(hn::VecFromMask(d, hn::LoadMaskBits(d, bits + x / 8)), d, output + x, width - x);
    }

private:
    using D = hn::ScalableTag<uint64_t>;
    using Words = hn::Vec<D>;
    static constexpr size_t lanes = hn::MaxLanes(D());

    static HWY_INLINE bool any(Words words) { return !hn::AllTrue(D(), hn::Eq(words, hn::Zero(D()))); }

    /// Spreads seeds along the runs of ones that they lie in: upward by a carry, downward by doubling steps.
    static HWY_INLINE Words fill_runs(Words seeds, Words runs) {
        seeds = hn::OrAnd(seeds, runs, hn::Xor(hn::Add(runs, seeds), runs));
        ARM_COMPUTE_UNROLL
        for (int step = 1; step < 64; step *= 2) {
            seeds = hn::OrAnd(seeds, runs, hn::ShiftRightSame(seeds, step));
            runs = hn::And(runs, hn::ShiftRightSame(runs, step));
        }
        return seeds;
    }

    bool grow_row(size_t y) const {
        const D d;
        const uint64_t* const possible = candidates(y);
        uint64_t* const row = edges(y);
        const size_t words = words_, pitch = 2 * stride_;
        const auto column = [&](const uint64_t* at) HWY_ATTR {
            return hn::Or3(hn::LoadU(d, at - pitch), hn::LoadU(d, at), hn::LoadU(d, at + pitch));
        };
        bool grew = false;
        for (bool reached_word_end = true; std::exchange(reached_word_end, false);)
            for (size_t i = 0; i < words; i += lanes) {
                const Words known = hn::Load(d, row + i), open = hn::AndNot(known, hn::Load(d, possible + i));
                const Words near = column(row + i);
                const Words carried =
                    hn::Or(hn::ShiftRight<63>(column(row + i - 1)), hn::ShiftLeft<63>(column(row + i + 1)));
                const Words touched =
                    hn::And(open, hn::Or(hn::Or3(near, hn::ShiftLeft<1>(near), hn::ShiftRight<1>(near)), carried));
                if (!any(touched)) continue;
                const Words gained = fill_runs(touched, open);
                hn::Store(hn::Or(known, gained), d, row + i);
                grew = true;
                reached_word_end |= any(hn::And(gained, hn::Set(d, 0x8000000000000001)));
            }
        return grew;
    }

    size_t width_, words_, stride_;
    std::shared_ptr<uint64_t> bits_;
    std::vector<uint8_t> unsettled_; ///< By row, from row -1: it or a neighbour has changed since it last grew.
};

} // namespace arm_compute::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
