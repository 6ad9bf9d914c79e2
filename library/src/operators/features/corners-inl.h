// FAST and Harris on the CPU. A scorer makes one row of scores at a time, and one driver finds their maxima.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::features::HWY_NAMESPACE {

class FastScorer {
public:
    using Job = Fast;
    using Score = uint8_t;
    static constexpr double nanoseconds_per_pixel = 0.1;
    /// Whole rows, which keeps the corners in raster order.
    static constexpr size_t widest_strip = size_t{1} << 31;

    explicit FastScorer(const Fast& fast)
        : fast_(fast), width_(fast.image.width()), source_(fast.image), pixels_(width_) {}

    void start(size_t left, ptrdiff_t y) {
        source_.locate(left);
        for (ptrdiff_t i = -radius; i < radius; ++i) fetch(y + i);
    }

    /// Scores that cannot exceed the threshold may come out lower.
    void score(ptrdiff_t y, uint8_t* scores) const {
        fetch(y + radius);
        constexpr int across[16] = {0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
        const uint8_t* rows[2 * radius + 1];
        for (ptrdiff_t i = 0; i <= 2 * radius; ++i) rows[i] = pixels_[y + i - radius];
        const D d;
        const V threshold = hn::Set(d, static_cast<uint8_t>(fast_.threshold));
        const auto lesser = [](V a, V b) HWY_ATTR { return hn::Min(a, b); };
        const auto greater = [](V a, V b) HWY_ATTR { return hn::Max(a, b); };
        for (size_t x = 0, width = width_; x < width; x += hn::Lanes(d)) {
            const auto ring = [&](size_t i) HWY_ATTR {
                return hn::LoadU(d, rows[radius + across[(i + 12) % 16]] + x + across[i % 16]);
            };
            const V centre = hn::Load(d, rows[radius] + x);
            const auto contrast = [&](V bright, V dark) HWY_ATTR {
                return hn::Max(hn::SaturatedSub(bright, centre), hn::SaturatedSub(centre, dark));
            };
            // Every arc holds one of any two opposite pixels.
            const V north = ring(0), east = ring(4), south = ring(8), west = ring(12);
            V score = contrast(lesser(greater(north, south), greater(east, west)),
                               greater(lesser(north, south), lesser(east, west)));
            if (!hn::AllTrue(d, hn::Le(score, threshold)))
                score = contrast(best_arc(ring, lesser, greater), best_arc(ring, greater, lesser));
            hn::Store(score, d, scores + x);
        }
    }

private:
    using D = hn::ScalableTag<uint8_t>;
    using V = hn::Vec<D>;
    static constexpr ptrdiff_t radius = Fast::radius;

    /// The best, over all arcs of 9, of the arc's worst pixel. Two arcs share each run of 8, and runs share halves.
    template <class Ring, class Worse, class Better>
    static HWY_INLINE V best_arc(const Ring& ring, const Worse& worse, const Better& better) {
        V twos[8], fours[8];
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < 8; ++i) twos[i] = worse(ring(2 * i + 1), ring(2 * i + 2));
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < 8; ++i) fours[i] = worse(twos[i], twos[(i + 1) % 8]);
        const auto arcs = [&](size_t i) HWY_ATTR {
            return worse(worse(fours[i], fours[(i + 2) % 8]), better(ring(2 * i), ring(2 * i + 9)));
        };
        return better(better(better(arcs(0), arcs(1)), better(arcs(2), arcs(3))),
                      better(better(arcs(4), arcs(5)), better(arcs(6), arcs(7))));
    }

    void fetch(ptrdiff_t y) const {
        std::memcpy(pixels_[y], source_[y], width_);
        pixels_.pad<radius>(y, !fast_.image.has_constant_border(), fast_.image.border_value);
    }

    Fast fast_;
    size_t width_;
    ImageRows source_;
    RowRing<uint8_t, 2 * radius + 1> pixels_;
};

/// The vector that starts at lane `First` of `low`, and goes on into `high`.
template <size_t First, class D>
HWY_INLINE hn::Vec<D> lanes_from(D d, hn::Vec<D> low, hn::Vec<D> high) {
    if constexpr (hn::MaxLanes(D()) == 4)
        return hn::CombineShiftRightLanes<First>(d, high, low);
    else if constexpr (hn::MaxLanes(D()) == 8 && First < 4)
        return hn::CombineShiftRightLanes<First>(d, hn::ConcatLowerUpper(d, high, low), low);
    else if constexpr (hn::MaxLanes(D()) == 8)
        return hn::CombineShiftRightLanes<First - 4>(d, high, hn::ConcatLowerUpper(d, high, low));
    else
        return hn::TwoTablesLookupLanes(d, low, high, hn::IndicesFromVec(d, hn::Iota(hn::RebindToSigned<D>(), First)));
}

/// Each lane of `middle`, plus `Radius` on either side. Shuffles are quicker than loads that straddle cache lines.
template <size_t Radius>
HWY_INLINE FloatVector sum_across(FloatVector left, FloatVector middle, FloatVector right) {
    if constexpr (Radius == 0)
        return middle;
    else
        return hn::Add(sum_across<Radius - 1>(left, middle, right),
                       hn::Add(lanes_from<float_lanes - Radius>(Floats(), left, middle),
                               lanes_from<Radius>(Floats(), middle, right)));
}

template <int GradientSize, int BlockSize>
class HarrisScorer {
public:
    using Job = Harris;
    using Score = float;
    static constexpr double nanoseconds_per_pixel = 0.3;
    /// All the rows in use then fit in a level 1 cache of 32 KiB.
    static constexpr size_t widest_strip = 30000 / (sizeof(float) * (2 * BlockSize + 4));

    explicit HarrisScorer(const Harris& harris)
        : image_(harris.image), width_(image_.width()), sensitivity_(harris.sensitivity), scale_(harris.scale()),
          gradients_(image_), gx_(width_), gy_(width_) {}

    void start(size_t left, ptrdiff_t y) {
        gradients_.locate(left);
        for (ptrdiff_t i = -radius; i < radius; ++i) fetch(y + i);
    }

    HWY_FLATTEN void score(ptrdiff_t y, float* scores) const {
        fetch(y + radius);
        const Floats d;
        const float *gx_rows[BlockSize], *gy_rows[BlockSize];
        for (ptrdiff_t i = 0; i < BlockSize; ++i) {
            gx_rows[i] = gx_[y + i - radius];
            gy_rows[i] = gy_[y + i - radius];
        }
        const auto sum_down = [&](ptrdiff_t x) HWY_ATTR {
            Products sums{hn::Zero(d), hn::Zero(d), hn::Zero(d)};
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < BlockSize; ++i) {
                const FloatVector gx = hn::Load(d, gx_rows[i] + x), gy = hn::Load(d, gy_rows[i] + x);
                sums = {hn::MulAdd(gx, gx, sums.xx), hn::MulAdd(gy, gy, sums.yy), hn::MulAdd(gx, gy, sums.xy)};
            }
            return sums;
        };
        constexpr auto lanes = static_cast<ptrdiff_t>(float_lanes);
        const FloatVector sensitivity = hn::Set(d, sensitivity_), scale = hn::Set(d, scale_);
        Products left = sum_down(-lanes), middle = sum_down(0);
        for (ptrdiff_t x = 0, width = static_cast<ptrdiff_t>(width_); x < width; x += lanes) {
            const Products right = sum_down(x + lanes);
            const FloatVector xx = sum_across<radius>(left.xx, middle.xx, right.xx);
            const FloatVector yy = sum_across<radius>(left.yy, middle.yy, right.yy);
            const FloatVector xy = sum_across<radius>(left.xy, middle.xy, right.xy);
            const FloatVector trace = hn::Add(xx, yy), determinant = hn::NegMulAdd(xy, xy, hn::Mul(xx, yy));
            hn::Store(hn::Mul(hn::NegMulAdd(hn::Mul(sensitivity, trace), trace, determinant), scale), d, scores + x);
            left = middle;
            middle = right;
        }
    }

private:
    static constexpr ptrdiff_t radius = BlockSize / 2;
    struct Products {
        FloatVector xx, yy, xy;
    };

    void fetch(ptrdiff_t y) const {
        if (image_.is_constant_row(y)) {
            gx_.fill(y, image_.border_value);
            gy_.fill(y, image_.border_value);
            return;
        }
        gradients_.wide_row(image_.nearest_row(y),
                            [gx_row = gx_[y], gy_row = gy_[y]](size_t x, auto gx, auto gy) HWY_ATTR {
                                hn::Store(hn::ConvertTo(Floats(), gx), Floats(), gx_row + x);
                                hn::Store(hn::ConvertTo(Floats(), gy), Floats(), gy_row + x);
                            });
        gx_.template pad<radius>(y, !image_.has_constant_border(), image_.border_value);
        gy_.template pad<radius>(y, !image_.has_constant_border(), image_.border_value);
    }

    BorderedImage image_;
    size_t width_;
    float sensitivity_, scale_;
    GradientRows<GradientSize> gradients_;
    RowRing<float, BlockSize> gx_, gy_;
};

/// Lists the pixels of a band whose score exceeds the threshold and, if asked, is a 3x3 maximum. A wide image is taken
/// as strips, which overlap by so much that their false borders reach no listed pixel.
template <class Scorer>
class CornerFinder {
public:
    explicit CornerFinder(const typename Scorer::Job& job)
        : width_(job.image.width()), height_(job.image.height()), strip_width_(strip_width(width_)),
          columns_(job.area().x), threshold_(static_cast<Score>(job.threshold)), scorer_(on_strips(job)),
          scores_(strip_width_), hits_(divide_up(strip_width_, lanes) + 1) {}

    /// Stops after the row in which it has found `enough`, and returns how many it has.
    size_t run(Range rows, bool suppress, Candidate* found, size_t enough) {
        const auto top = static_cast<ptrdiff_t>(rows.begin), bottom = static_cast<ptrdiff_t>(rows.end);
        Candidate* next = found;
        for (size_t done = columns_.begin; done < columns_.end;) {
            const size_t left = std::min(done - std::min(done, overlap), width_ - strip_width_),
                         right = left + strip_width_;
            const size_t end = std::min(right == width_ ? right : right - overlap, columns_.end);
            scorer_.start(left, std::max<ptrdiff_t>(top - 1, 0));
            score(top - 1);
            score(top);
            for (ptrdiff_t y = top; y < bottom && static_cast<size_t>(next - found) < enough; ++y) {
                score(y + 1);
                next = list_row(left, y, {done - left, end - left}, suppress, next);
            }
            done = end;
        }
        return static_cast<size_t>(next - found);
    }

private:
    using Score = typename Scorer::Score;
    using D = hn::ScalableTag<Score>;
    static constexpr size_t lanes = hn::MaxLanes(D()), overlap = 8;
    struct Hit {
        size_t x;
        uint64_t lanes;
    };

    static size_t strip_width(size_t width) {
        const size_t strips = divide_up(width, Scorer::widest_strip);
        return std::min(width, round_up(divide_up(width, strips) + 2 * overlap, 32));
    }
    auto on_strips(typename Scorer::Job job) const {
        job.image.strip_width = strip_width_;
        return job;
    }

    void score(ptrdiff_t y) {
        if (static_cast<size_t>(y) >= height_) return scores_.fill(y, 0);
        scorer_.score(y, scores_[y]);
        scores_.template pad<1>(y, false, 0);
    }

    /// No branch could predict where corners are, so each test is a pass that shortens a list of vectors.
    Candidate* list_row(size_t left, ptrdiff_t y, Range columns, bool suppress, Candidate* next) {
        const D d;
        const Score *const above = scores_[y - 1], *const row = scores_[y], *const below = scores_[y + 1];
        const auto threshold = hn::Set(d, threshold_);
        Hit *const hits = hits_.data(), *end = hits;
        const auto keep = [&](size_t x, uint64_t passed) {
            *end = {x, passed};
            end += passed != 0;
        };
        for (size_t x = columns.begin / lanes * lanes; x < columns.end; x += lanes)
            keep(x, hn::BitsFromMask(d, hn::Gt(hn::Load(d, row + x), threshold)));

        const auto largest = [&](const Score* three, const Score* fourth) HWY_ATTR {
            return hn::Max(hn::Max(hn::LoadU(d, three - 1), hn::Load(d, three)),
                           hn::Max(hn::LoadU(d, three + 1), hn::LoadU(d, fourth)));
        };
        if (suppress)
            for (const auto [x, passed] : std::span(hits, std::exchange(end, hits))) {
                const auto score = hn::Load(d, row + x);
                keep(x, passed & hn::BitsFromMask(d, hn::And(hn::Ge(score, largest(above + x, row + x - 1)),
                                                             hn::Gt(score, largest(below + x, row + x + 1)))));
            }

        for (const auto [x, passed] : std::span(hits, end))
            for (uint64_t bits = passed; bits != 0; bits &= bits - 1) {
                const size_t column = x + std::countr_zero(bits);
                if (column - columns.begin < columns.size())
                    *next++ = {static_cast<int32_t>(left + column), static_cast<int32_t>(y),
                               static_cast<float>(row[column])};
            }
        return next;
    }

    size_t width_, height_, strip_width_;
    Range columns_;
    Score threshold_;
    Scorer scorer_;
    RowRing<Score, 3> scores_;
    std::vector<Hit> hits_;
};

template <class Scorer>
class CornerPlan final : public Plan {
public:
    /// The sink gets at least the first `enough` candidates.
    CornerPlan(const char* name, const typename Scorer::Job& job, bool suppress, size_t enough, CandidateSink sink)
        : name_(name), area_(job.area()), suppress_(suppress), enough_(enough), sink_(std::move(sink)),
          finders_(job, nanoseconds_for(job.image, Scorer::nanoseconds_per_pixel), area_.y.size()) {
        reserve(finders_.threads());
    }

    void run() override {
        const size_t threads = finders_.threads(), per_band = reserve(threads);
        std::array<size_t, Scheduler::max_threads> counts;
        cpu::parallel_for(name_, threads, threads, [&](size_t task, size_t thread) {
            const Range part = share(area_.y.size(), threads, task),
                        band{area_.y.begin + part.begin, area_.y.begin + part.end};
            counts[task] = finders_[thread].run(band, suppress_, found_.get() + task * per_band, enough_);
        });
        size_t total = counts[0];
        for (size_t task = 1; task < threads; total += counts[task++])
            std::memmove(found_.get() + total, found_.get() + task * per_band, counts[task] * sizeof(Candidate));
        sink_({found_.get(), total});
    }

private:
    /// Returns the room of each band.
    size_t reserve(size_t bands) {
        const size_t width = area_.x.size(), height = divide_up(area_.y.size(), bands);
        const size_t per_band = std::min(suppress_ ? most_maxima(width, height) : width * height, enough_ + width);
        if (!found_ || bands * per_band > room_) found_ = reserve_candidates(room_ = bands * per_band);
        return per_band;
    }

    const char* name_;
    Area area_;
    bool suppress_;
    size_t enough_, room_ = 0;
    CandidateSink sink_;
    Workers<CornerFinder<Scorer>, typename Scorer::Job> finders_;
    std::shared_ptr<Candidate[]> found_;
};

inline PlanPtr plan_fast(const Fast& fast) {
    const auto sink = [fast](std::span<Candidate> corners) {
        write_corners(*fast.corners, corners,
                      [suppress = fast.suppress](float score) { return suppress ? score - 1 : 1; });
    };
    return std::make_unique<CornerPlan<FastScorer>>("FastCorners", fast, fast.suppress,
                                                    fast.corners->max_num_values() + 1, sink);
}

inline PlanPtr plan_harris(const Harris& harris) {
    return with_size(harris.gradient_size, [&]<int GradientSize>() {
        return with_size(harris.block_size, [&]<int BlockSize>() -> PlanPtr {
            return std::make_unique<CornerPlan<HarrisScorer<GradientSize, BlockSize>>>("HarrisCorners", harris, true,
                                                                                       max_bytes, harris.sink());
        });
    });
}

} // namespace arm_compute::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
