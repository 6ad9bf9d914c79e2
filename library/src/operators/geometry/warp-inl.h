// Warps work on short runs of a row in three stages: vectors find the source offsets, scalar loads fetch the pixels,
// and vectors blend them. NEON has no gather, and x86's is slower than the loads it stands for and reads whole words.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::geometry::HWY_NAMESPACE {

struct Points {
    FloatVector u, v;
};

/// Reads a U8 image at points. A point outside is moved to the edge; a constant border is then faded in over it.
class Sampler {
public:
    static constexpr size_t max_run = 256;

    explicit Sampler(const Warp& warp)
        : pixels_(first_element(*warp.input)), stride_(broadcast_stride_of(*warp.input->info(), 1)),
          width_(static_cast<float>(warp.input->info()->dimension(0))),
          height_(static_cast<float>(warp.input->info()->dimension(1))), least_inside_(warp.least_inside()),
          border_(warp.border) {}

    /// `points(i)` gives the coordinates for result[i] onward.
    template <class Source>
    HWY_INLINE void nearest(const Source& points, uint8_t* HWY_RESTRICT result, size_t count) const {
        const Floats d;
        HWY_ALIGN uint32_t offsets[max_run];
        HWY_ALIGN uint8_t inside[max_run];
        for (size_t i = 0; i < count; i += float_lanes) {
            const auto [u, v] = points(i);
            store_offsets(whole(clamped(u, width_ - 1)), whole(clamped(v, height_ - 1)), offsets + i);
            if (!border_.constant) continue;
            const auto least = hn::Set(d, least_inside_);
            const auto mask = hn::And(hn::And(hn::Ge(u, least), hn::Lt(u, hn::Set(d, width_))),
                                      hn::And(hn::Ge(v, least), hn::Lt(v, hn::Set(d, height_))));
            const hn::Rebind<uint8_t, Floats> bytes;
            hn::Store(hn::TruncateTo(bytes, hn::BitCast(Offsets(), hn::VecFromMask(d, mask))), bytes, inside + i);
        }
        HWY_ALIGN uint8_t fetched[max_run];
        fetch(offsets, count, fetched, [](const uint8_t* pixel) { return *pixel; });
        for (size_t i = 0; i < count; i += vector_bytes) {
            const Bytes bytes;
            auto values = hn::Load(bytes, fetched + i);
            if (border_.constant)
                values = hn::IfVecThenElse(hn::Load(bytes, inside + i), values,
                                           hn::Set(bytes, static_cast<uint8_t>(border_.value)));
            store_first(values, bytes, result + i, count - i);
        }
    }

    template <class Source>
    HWY_INLINE void bilinear(const Source& points, uint8_t* HWY_RESTRICT result, size_t count) const {
        const Floats d;
        HWY_ALIGN uint32_t offsets[max_run];
        HWY_ALIGN float across[max_run], down[max_run], coverage[max_run];
        for (size_t i = 0; i < count; i += float_lanes) {
            const auto [u, v] = points(i);
            const auto x = clamped(u, width_ - 1), y = clamped(v, height_ - 1);
            // The last pixel is reached from the one before it, with a weight of 1.
            const auto left = whole(hn::Min(x, hn::Set(d, std::max(width_ - 2, 0.0F))));
            const auto top = whole(hn::Min(y, hn::Set(d, std::max(height_ - 2, 0.0F))));
            store_offsets(left, top, offsets + i);
            hn::Store(hn::Sub(x, hn::ConvertTo(d, left)), d, across + i);
            hn::Store(hn::Sub(y, hn::ConvertTo(d, top)), d, down + i);
            if (border_.constant) hn::Store(hn::Mul(nearness(u, x), nearness(v, y)), d, coverage + i);
        }

        HWY_ALIGN uint32_t squares[max_run];
        const auto pair = [](const uint8_t* pixels) {
            uint16_t both;
            std::memcpy(&both, pixels, sizeof(both));
            return uint32_t{both};
        };
        if (width_ > 1)
            fetch(offsets, count, squares, [&](const uint8_t* at) { return pair(at) | pair(at + stride_) << 16; });
        else
            fetch(offsets, count, squares, [&](const uint8_t* at) { return at[0] | uint32_t{at[stride_]} << 16; });

        for (size_t i = 0; i < count; i += float_lanes) {
            const auto square = hn::BitCast(Ints(), hn::Load(Offsets(), squares + i));
            const auto corner = [&](int shift) HWY_ATTR {
                return hn::ConvertTo(d, hn::And(hn::ShiftRightSame(square, shift), hn::Set(Ints(), 0xFF)));
            };
            const auto weight = hn::Load(d, across + i);
            auto value = blend<uint8_t>(blend<uint8_t>(corner(0), corner(8), weight),
                                        blend<uint8_t>(corner(16), corner(24), weight), hn::Load(d, down + i));
            if (border_.constant) value = blend<uint8_t>(hn::Set(d, border_.value), value, hn::Load(d, coverage + i));
            store_floats(value, result + i, count - i);
        }
    }

private:
    using Offsets = hn::ScalableTag<uint32_t>;

    /// NaN becomes 0.
    static HWY_INLINE FloatVector positive_part(FloatVector x) {
        return hn::IfThenElseZero(hn::Gt(x, hn::Zero(Floats())), x);
    }
    static HWY_INLINE FloatVector clamped(FloatVector x, float last) {
        return hn::Min(positive_part(x), hn::Set(Floats(), last));
    }
    static HWY_INLINE FloatVector nearness(FloatVector a, FloatVector b) {
        return positive_part(hn::Sub(hn::Set(Floats(), 1), hn::AbsDiff(a, b)));
    }
    static HWY_INLINE hn::Vec<Ints> whole(FloatVector x) { return hn::ConvertInRangeTo(Ints(), x); }

    HWY_INLINE void store_offsets(hn::Vec<Ints> x, hn::Vec<Ints> y, uint32_t* to) const {
        const Offsets d;
        hn::Store(hn::MulAdd(hn::BitCast(d, y), hn::Set(d, static_cast<uint32_t>(stride_)), hn::BitCast(d, x)), d, to);
    }

    /// Works in whole vectors: the offsets past `count` are inside the image too.
    template <class T, class Load>
    HWY_INLINE void fetch(const uint32_t* offsets, size_t count, T* to, const Load& load) const {
        for (size_t i = 0; i < count; i += float_lanes) {
            ARM_COMPUTE_UNROLL
            for (size_t lane = 0; lane < float_lanes; ++lane) {
                T value = load(pixels_ + offsets[i + lane]);
                asm("" : "+r"(value)); // Or the compiler builds vectors lane by lane, which is slower.
                to[i + lane] = value;
            }
        }
    }

    const uint8_t* pixels_;
    size_t stride_;
    float width_, height_, least_inside_;
    Border border_;
};

template <Warp::Kind Kind>
class WarpJob {
public:
    explicit WarpJob(const Warp& warp)
        : warp_(warp), width_(warp.output->info()->dimension(0)), height_(warp.output->info()->dimension(1)) {}

    size_t rows() const { return height_; }
    double nanoseconds() const { return static_cast<double>(width_ * height_) * (warp_.bilinear ? 0.5 : 0.25); }
    size_t scratch_bytes() const { return 0; }

    void run(Range range, uint8_t* /*scratch*/) const {
        // Tiles keep a rotated source in the cache. Maps are four times its size each, and are best read in order.
        constexpr size_t tile_height = Kind == Warp::Kind::Maps ? 1 : 64;
        const Sampler sampler(warp_);
        const Rows<> results(warp_.output);
        const Rows<float> map_x(warp_.map_x), map_y(warp_.map_y);
        const auto matrix = warp_.matrix;
        for (size_t top = range.begin; top < range.end; top += tile_height)
            for (size_t x = 0; x < width_; x += Sampler::max_run)
                for (size_t y = top; y < std::min(top + tile_height, range.end); ++y) {
                    const size_t count = std::min(Sampler::max_run, width_ - x);
                    const auto points = [&](size_t i) HWY_ATTR {
                        if constexpr (Kind == Warp::Kind::Maps)
                            return Points{load_floats(map_x[y] + x + i, count - i),
                                          load_floats(map_y[y] + x + i, count - i)};
                        else
                            return transformed(matrix, static_cast<int>(x + i), static_cast<int>(y));
                    };
                    if (warp_.bilinear)
                        sampler.bilinear(points, results[y] + x, count);
                    else
                        sampler.nearest(points, results[y] + x, count);
                }
    }

private:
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

inline PlanPtr plan_warp(const char* name, const Warp& warp) {
    using enum Warp::Kind;
    return warp.kind == Affine        ? plan_rows<WarpJob<Affine>>(name, warp)
           : warp.kind == Perspective ? plan_rows<WarpJob<Perspective>>(name, warp)
                                      : plan_rows<WarpJob<Maps>>(name, warp);
}

} // namespace arm_compute::geometry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
