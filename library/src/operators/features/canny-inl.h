// Canny on the CPU: gradients, magnitudes and thinning on three rows in cache, then hysteresis on bitmaps.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::features::HWY_NAMESPACE {

/// l2_magnitude() on 32-bit lanes. An estimate's remainder is small, so it survives wrapping in 32 bits.
HWY_INLINE auto wide_l2_magnitude(hn::Vec<hn::ScalableTag<int32_t>> x, hn::Vec<hn::ScalableTag<int32_t>> y) {
    const hn::ScalableTag<int32_t> d;
    const hn::ScalableTag<uint32_t> wrapping;
    const auto square = [&](auto v) HWY_ATTR { return hn::Mul(hn::BitCast(wrapping, v), hn::BitCast(wrapping, v)); };
    const FloatVector fx = hn::ConvertTo(Floats(), x), fy = hn::ConvertTo(Floats(), y);
    const auto root = hn::ConvertInRangeTo(d, hn::Sqrt(hn::MulAdd(fx, fx, hn::Mul(fy, fy))));
    const auto rest = hn::BitCast(d, hn::Sub(hn::Add(square(x), square(y)), square(root)));
    return hn::Sub(root, hn::VecFromMask(d, hn::Gt(rest, root)));
}

/// floor(a * tan(22.5 degrees)), which is a * (sqrt(2) - 1), exactly for every |gradient| of this size.
template <int Size, class D>
HWY_INLINE hn::Vec<D> times_tan_eighth(D d, hn::Vec<D> a) {
    const hn::RebindToUnsigned<D> u;
    const auto size = hn::BitCast(u, a);
    if constexpr (Size == 3) {
        return hn::BitCast(d, hn::MulHigh(size, hn::Set(u, 0x6A0A)));
    } else if constexpr (Size == 5) {
        const auto high = hn::Set(u, 0x6A09), tail = hn::MulHigh(size, hn::Set(u, 0xE667));
        const auto carries = hn::Lt(hn::Add(hn::Mul(size, high), tail), tail);
        return hn::BitCast(d, hn::Sub(hn::MulHigh(size, high), hn::VecFromMask(u, carries)));
    } else {
        const auto nearest = hn::NearestInt(hn::Mul(hn::ConvertTo(Floats(), a), hn::Set(Floats(), 0.41421356F)));
        const auto sum = hn::Add(size, hn::BitCast(u, nearest));
        const auto room = hn::Sub(hn::Mul(size, hn::Add(size, size)), hn::Mul(sum, sum));
        return hn::Add(nearest, hn::BroadcastSignBit(hn::BitCast(d, room)));
    }
}

/// Finds the candidates and the strong pixels of a band of rows.
template <int Size>
class EdgeThinner {
public:
    explicit EdgeThinner(const Canny& canny)
        : canny_(canny), area_(canny.area()), gradients_(canny.image), gx_(canny.image.width()),
          gy_(canny.image.width()), magnitudes_(canny.image.width()), columns_(divide_up(canny.image.width(), 64)) {
        for (size_t x = area_.x.begin; x < area_.x.end; ++x) columns_[x / 64] |= uint64_t{1} << x % 64;
    }

    void run(Range rows, EdgeMap& map) {
        gradients_.locate();
        const auto first = static_cast<ptrdiff_t>(rows.begin);
        measure(first - 1);
        measure(first);
        for (ptrdiff_t y = first; y < static_cast<ptrdiff_t>(rows.end); ++y) {
            measure(y + 1);
            thin(y, map.candidates(y), map.edges(y));
            map.mark_written(y);
        }
    }

private:
    using Value = typename GradientRows<Size>::Value;
    using D = hn::ScalableTag<Value>;
    using V = hn::Vec<D>;

    static HWY_INLINE V euclidean(V gx, V gy) {
        if constexpr (Size == 7)
            return wide_l2_magnitude(gx, gy);
        else
            return l2_magnitude(gx, gy);
    }

    void measure(ptrdiff_t y) const {
        const BorderedImage& image = canny_.image;
        if (image.is_constant_row(y)) return magnitudes_.fill(y, image.border_value);
        gradients_.row(image.nearest_row(y), [gx_row = gx_[y], gy_row = gy_[y], row = magnitudes_[y],
                                              l2 = canny_.euclidean](size_t x, V gx, V gy) HWY_ATTR {
            hn::Store(gx, D(), gx_row + x);
            hn::Store(gy, D(), gy_row + x);
            hn::Store(l2 ? euclidean(gx, gy) : hn::Add(hn::Abs(gx), hn::Abs(gy)), D(), row + x);
        });
        magnitudes_.template pad<1>(y, !image.has_constant_border(), image.border_value);
    }

    void thin(ptrdiff_t y, uint64_t* candidates, uint64_t* strong) const {
        const D d;
        const auto threshold = [&](int value) HWY_ATTR {
            return hn::Set(d, static_cast<Value>(std::min<int>(value, hwy::LimitsMax<Value>())));
        };
        const V lower = threshold(canny_.lower), upper = threshold(canny_.upper);
        const Value *const above = magnitudes_[y - 1], *const row = magnitudes_[y], *const below = magnitudes_[y + 1];
        const Value *const gx_row = gx_[y], *const gy_row = gy_[y];
        const auto larger = [&](const Value* a, const Value* b)
                                HWY_ATTR { return hn::Max(hn::LoadU(d, a), hn::LoadU(d, b)); };
        const uint64_t* const columns = columns_.data();
        for (size_t word = 0, words = columns_.size(); word < words; ++word) {
            uint64_t candidate_bits = 0, strong_bits = 0;
            ARM_COMPUTE_UNROLL
            for (size_t bit = 0; bit < 64; bit += hn::MaxLanes(d)) {
                const size_t x = 64 * word + bit;
                const V gx = hn::Load(d, gx_row + x), gy = hn::Load(d, gy_row + x), across = hn::Abs(gx),
                        down = hn::Abs(gy);
                V rival = hn::IfNegativeThenElse(hn::Xor(gx, gy), larger(above + x + 1, below + x - 1),
                                                 larger(above + x - 1, below + x + 1));
                rival = hn::IfThenElse(hn::Gt(across, times_tan_eighth<Size>(d, down)), rival,
                                       larger(above + x, below + x));
                rival = hn::IfThenElse(hn::Gt(down, times_tan_eighth<Size>(d, across)), rival,
                                       larger(row + x - 1, row + x + 1));
                const V magnitude = hn::Load(d, row + x);
                candidate_bits |= hn::BitsFromMask(d, hn::Gt(magnitude, hn::Max(rival, lower))) << bit;
                strong_bits |= hn::BitsFromMask(d, hn::Gt(magnitude, upper)) << bit;
            }
            candidate_bits &= columns[word];
            candidates[word] = candidate_bits;
            strong[word] = candidate_bits & strong_bits;
        }
    }

    Canny canny_;
    Area area_;
    GradientRows<Size> gradients_;
    RowRing<Value, 2> gx_, gy_;
    RowRing<Value, 3> magnitudes_;
    std::vector<uint64_t> columns_; ///< A bit for each column that may hold edges.
};

template <int Size>
class CannyPlan final : public Plan {
public:
    explicit CannyPlan(const Canny& canny)
        : output_(canny.output), height_(canny.image.height()), rows_(canny.area().y),
          map_(canny.image.width(), height_), thinners_(canny, nanoseconds_for(canny.image, 0.1), rows_.size()) {}

    void run() override {
        const size_t threads = thinners_.threads();
        cpu::parallel_for("CannyThin", threads, threads, [&](size_t task, size_t thread) {
            const Range part = share(rows_.size(), threads, task),
                        band{rows_.begin + part.begin, rows_.begin + part.end};
            thinners_[thread].run(band, map_);
            if (threads > 1 && band.size() > 2) map_.grow({band.begin + 1, band.end - 1});
        });
        map_.grow(rows_); // What crosses from one band to another.
        cpu::parallel_for("CannyWrite", threads, threads, [&](size_t task, size_t) {
            const Range band = share(height_, threads, task);
            for (size_t y = band.begin; y < band.end; ++y) map_.write_row(y, row_of<uint8_t>(*output_, y));
        });
    }

private:
    ITensor* output_;
    size_t height_;
    Range rows_;
    EdgeMap map_;
    Workers<EdgeThinner<Size>, Canny> thinners_;
};

inline PlanPtr plan_canny(const Canny& canny) {
    return with_size(canny.gradient_size,
                     [&]<int Size>() -> PlanPtr { return std::make_unique<CannyPlan<Size>>(canny); });
}

} // namespace arm_compute::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
