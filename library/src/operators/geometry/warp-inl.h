// A warp has three stages: vectors locate the source pixels, scalar loads fetch them, and vectors finish the result.
// NEON has no gather, and x86's is slower than the loads it stands for and reads whole words.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::geometry::HWY_NAMESPACE {

struct Points {
    FloatVector u, v;
};

/// Reads a U8 image at points. A point outside is moved to the edge; a constant border is then faded in over it.
template <bool Bilinear>
class Sampler {
public:
    explicit Sampler(const Warp& warp)
        : pixels_(first_element(*warp.input)), stride_(broadcast_stride_of(*warp.input->info(), 1)),
          width_(static_cast<float>(warp.input->info()->dimension(0))),
          height_(static_cast<float>(warp.input->info()->dimension(1))), least_inside_(warp.least_inside()),
          border_(warp.border) {}

    /// `points(i)` gives the coordinates for result[i] onward. Each stage runs a few vectors behind the one before, so
    /// that the scalar and vector units work at once, and neither waits for the other's stores.
    template <class Source>
    HWY_INLINE void sample(const Source& points, uint8_t* HWY_RESTRICT result, size_t count) const {
        constexpr size_t lag = 3 * float_lanes, slots = 8;
        Slot ring[slots];
        const auto slot = [&](size_t i) -> Slot& { return ring[i / float_lanes % slots]; };
        for (size_t i = 0; i < count + 2 * lag; i += float_lanes) {
            const size_t fetched = i - lag, finished = i - 2 * lag; // These wrap at first, and then fail their tests.
            if (i < count) locate(points(i), slot(i));
            if (fetched < count) fetch(slot(fetched));
            if (finished < count) finish(slot(finished), result + finished, count - finished);
        }
    }

private:
    using Words = hn::ScalableTag<uint32_t>;

    struct Slot {
        HWY_ALIGN uint32_t words[float_lanes]; ///< Offsets, until they are replaced by one pixel or a square of four.
        FloatVector across, down, coverage;    ///< For nearest pixels, coverage is a mask.
    };

    /// NaN becomes 0.
    static HWY_INLINE FloatVector positive_part(FloatVector x) {
        const auto zero = hn::Zero(Floats());
        return HWY_ARCH_X86 ? hn::Max(x, zero) : hn::IfThenElseZero(hn::Gt(x, zero), x);
    }
    static HWY_INLINE FloatVector at_most(FloatVector x, float limit) { return hn::Min(x, hn::Set(Floats(), limit)); }
    static HWY_INLINE FloatVector nearness(FloatVector a, FloatVector b) {
        return positive_part(hn::Sub(hn::Set(Floats(), 1), hn::AbsDiff(a, b)));
    }

    HWY_INLINE void locate(const Points& points, Slot& slot) const {
        const Floats d;
        const auto [u, v] = points;
        const auto x = at_most(positive_part(u), width_ - 1), y = at_most(positive_part(v), height_ - 1);
        // A blend reaches the last pixel from the one before it, with a weight of 1.
        const auto left = hn::ConvertInRangeTo(Ints(), Bilinear ? at_most(x, last_left_) : x);
        const auto top = hn::ConvertInRangeTo(Ints(), Bilinear ? at_most(y, last_top_) : y);
        const auto stride = hn::Set(Words(), static_cast<uint32_t>(stride_));
        hn::Store(hn::MulAdd(hn::BitCast(Words(), top), stride, hn::BitCast(Words(), left)), Words(), slot.words);
        if constexpr (Bilinear) {
            slot.across = hn::Sub(x, hn::ConvertTo(d, left));
            slot.down = hn::Sub(y, hn::ConvertTo(d, top));
            if (border_.constant) slot.coverage = hn::Mul(nearness(u, x), nearness(v, y));
        } else if (border_.constant) {
            const auto before_ends = hn::And(hn::Lt(u, hn::Set(d, width_)), hn::Lt(v, hn::Set(d, height_)));
            slot.coverage = hn::VecFromMask(d, hn::And(before_ends, hn::Ge(hn::Min(u, v), hn::Set(d, least_inside_))));
        }
    }

    /// Lanes past the end of a row were located inside the image too.
    template <class Load>
    static HWY_INLINE void fetch_with(Slot& slot, const Load& load) {
        asm(""
            : "+m"(slot.words)); // Here and below: or the compiler moves lanes in and out of vectors, which is slower.
        ARM_COMPUTE_UNROLL
        for (uint32_t& word : slot.words) {
            uint32_t value = load(size_t{word});
            asm("" : "+r"(value));
            word = value;
        }
        asm("" : "+m"(slot.words));
    }

    HWY_INLINE void fetch(Slot& slot) const {
        const auto pair = [](const uint8_t* pixels) {
            uint16_t both = 0;
            std::memcpy(&both, pixels, sizeof(both));
            return uint32_t{both};
        };
        if constexpr (!Bilinear)
            fetch_with(slot, [&](size_t at) { return pixels_[at]; });
        else if (HWY_LIKELY(width_ > 1))
            fetch_with(slot, [&](size_t at) { return pair(pixels_ + at) | pair(below_ + at) << 16; });
        else
            fetch_with(slot, [&](size_t at) { return pixels_[at] | uint32_t{below_[at]} << 16; });
    }

    HWY_INLINE void finish(const Slot& slot, uint8_t* result, size_t count) const {
        const Floats d;
        auto words = hn::Load(Words(), slot.words);
        if constexpr (Bilinear) {
            const auto corner = [&](int shift) HWY_ATTR {
                return hn::ConvertTo(
                    d, hn::BitCast(Ints(), hn::And(hn::ShiftRightSame(words, shift), hn::Set(Words(), 0xFF))));
            };
            auto value = blend<uint8_t>(blend<uint8_t>(corner(0), corner(8), slot.across),
                                        blend<uint8_t>(corner(16), corner(24), slot.across), slot.down);
            if (border_.constant) value = blend<uint8_t>(hn::Set(d, border_.value), value, slot.coverage);
            words = hn::BitCast(Words(), hn::ConvertInRangeTo(Ints(), value));
        } else if (border_.constant) {
            words = hn::IfVecThenElse(hn::BitCast(Words(), slot.coverage), words, hn::Set(Words(), constant_));
        }
        const hn::Rebind<uint8_t, Words> bytes;
        store_first(hn::TruncateTo(bytes, words), bytes, result, count);
    }

    const uint8_t* pixels_;
    size_t stride_;
    float width_, height_, least_inside_;
    Border border_;
    const uint8_t* below_ = pixels_ + stride_;
    float last_left_ = std::max(width_ - 2, 0.0F), last_top_ = std::max(height_ - 2, 0.0F);
    uint32_t constant_ = static_cast<uint32_t>(border_.value);
};

template <Warp::Kind Kind, bool Bilinear>
class WarpJob {
public:
    explicit WarpJob(const Warp& warp)
        : warp_(warp), width_(warp.output->info()->dimension(0)), height_(warp.output->info()->dimension(1)) {}

    size_t rows() const { return height_; }
    double nanoseconds() const { return static_cast<double>(width_ * height_) * (Bilinear ? 0.5 : 0.25); }
    static size_t scratch_bytes() { return 0; }

    void run(Range range, uint8_t* /*scratch*/) const {
        // Tiles keep a rotated source in the cache. Maps are four times its size each, and are best read in order.
        const size_t tile_width = Kind == Warp::Kind::Maps ? width_ : 640, tile_height = 64;
        const Sampler<Bilinear> sampler(warp_);
        const Rows<> results(warp_.output);
        const Rows<float> map_x(warp_.map_x), map_y(warp_.map_y);
        const auto matrix = warp_.matrix;
        for (size_t top = range.begin; top < range.end; top += tile_height)
            for (size_t x = 0; x < width_; x += tile_width)
                for (size_t y = top; y < std::min(top + tile_height, range.end); ++y) {
                    const size_t count = std::min(tile_width, width_ - x);
                    const auto points = [&](size_t i) HWY_ATTR {
                        if constexpr (Kind == Warp::Kind::Maps)
                            return Points{read_map(map_x[y] + x + i, count - i), read_map(map_y[y] + x + i, count - i)};
                        else
                            return transformed(matrix, static_cast<int>(x + i), static_cast<int>(y));
                    };
                    sampler.sample(points, results[y] + x, count);
                }
    }

private:
    /// The scalar loads leave no room in the processor's window to run ahead to the next lines of a map.
    static HWY_INLINE FloatVector read_map(const float* map, size_t count) {
        constexpr size_t lead = 512;
        hwy::Prefetch(map + lead);
        return load_floats(map, count);
    }

    static HWY_INLINE Points transformed(const decltype(Warp::matrix)& matrix, int x, int y) {
        const Floats d;
        const auto xs = hn::ConvertTo(d, hn::Iota(Ints(), x));
        const auto times = [&](const std::array<float, 3>& row) HWY_ATTR {
            return hn::MulAdd(xs, hn::Set(d, row[0]), hn::Set(d, row[1] * static_cast<float>(y) + row[2]));
        };
        if constexpr (Kind == Warp::Kind::Affine) return {times(matrix[0]), times(matrix[1])};
        const auto z = times(matrix[2]);
        return {hn::Div(times(matrix[0]), z), hn::Div(times(matrix[1]), z)};
    }

    Warp warp_;
    size_t width_, height_;
};

template <Warp::Kind Kind>
PlanPtr plan_warp_of(const char* name, const Warp& warp) {
    return warp.bilinear ? plan_rows<WarpJob<Kind, true>>(name, warp) : plan_rows<WarpJob<Kind, false>>(name, warp);
}

inline PlanPtr plan_warp(const char* name, const Warp& warp) {
    using enum Warp::Kind;
    return warp.kind == Affine        ? plan_warp_of<Affine>(name, warp)
           : warp.kind == Perspective ? plan_warp_of<Perspective>(name, warp)
                                      : plan_warp_of<Maps>(name, warp);
}

} // namespace arm_compute::geometry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
