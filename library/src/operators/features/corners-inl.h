// FAST and Harris on the CPU. A scorer makes one row of scores at a time, and one driver finds their maxima.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::features::HWY_NAMESPACE {

class FastScorer {
public:
    using Job = Fast;
    using Score = uint8_t;
    static constexpr double nanoseconds_per_pixel = 0.1;

    explicit FastScorer(const Fast& fast)
        : fast_(fast), width_(fast.image.width()), source_(fast.image), pixels_(width_) {}

    void start(ptrdiff_t y) {
        source_.locate();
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

template <int GradientSize, int BlockSize>
class HarrisScorer {
public:
    using Job = Harris;
    using Score = float;
    static constexpr double nanoseconds_per_pixel = 0.3;

    explicit HarrisScorer(const Harris& harris)
        : image_(harris.image), width_(image_.width()), sensitivity_(harris.sensitivity), scale_(harris.scale()),
          gradients_(image_), gx_(width_), gy_(width_), sums_(width_) {}

    void start(ptrdiff_t y) {
        gradients_.locate();
        for (ptrdiff_t i = -radius; i < radius; ++i) fetch(y + i);
    }

    void score(ptrdiff_t y, float* scores) const {
        fetch(y + radius);
        sum_down(y);
        const Floats d;
        const float *const xx_row = sums_[0], *const yy_row = sums_[1], *const xy_row = sums_[2];
        const FloatVector sensitivity = hn::Set(d, sensitivity_), scale = hn::Set(d, scale_);
        for (size_t x = 0, width = width_; x < width; x += float_lanes) {
            const auto across = [&](const float* row) HWY_ATTR {
                FloatVector sum = hn::Load(d, row + x);
                ARM_COMPUTE_UNROLL
                for (ptrdiff_t i = 1; i <= radius; ++i)
                    sum = hn::Add(sum, hn::Add(hn::LoadU(d, row + x - i), hn::LoadU(d, row + x + i)));
                return sum;
            };
            const FloatVector xx = across(xx_row), yy = across(yy_row), xy = across(xy_row), trace = hn::Add(xx, yy);
            const FloatVector determinant = hn::NegMulAdd(xy, xy, hn::Mul(xx, yy));
            hn::Store(hn::Mul(hn::NegMulAdd(hn::Mul(sensitivity, trace), trace, determinant), scale), d, scores + x);
        }
    }

private:
    static constexpr ptrdiff_t radius = BlockSize / 2;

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
    }

    void sum_down(ptrdiff_t y) const {
        const Floats d;
        const float *gx_rows[BlockSize], *gy_rows[BlockSize];
        for (ptrdiff_t i = 0; i < BlockSize; ++i) {
            gx_rows[i] = gx_[y + i - radius];
            gy_rows[i] = gy_[y + i - radius];
        }
        float *const xx_row = sums_[0], *const yy_row = sums_[1], *const xy_row = sums_[2];
        for (size_t x = 0, width = width_; x < width; x += float_lanes) {
            FloatVector xx = hn::Zero(d), yy = xx, xy = xx;
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < BlockSize; ++i) {
                const FloatVector gx = hn::Load(d, gx_rows[i] + x), gy = hn::Load(d, gy_rows[i] + x);
                xx = hn::MulAdd(gx, gx, xx);
                yy = hn::MulAdd(gy, gy, yy);
                xy = hn::MulAdd(gx, gy, xy);
            }
            hn::Store(xx, d, xx_row + x);
            hn::Store(yy, d, yy_row + x);
            hn::Store(xy, d, xy_row + x);
        }
        const auto outside = static_cast<float>(BlockSize * image_.border_value * image_.border_value);
        for (ptrdiff_t i = 0; i < 3; ++i) sums_.template pad<radius>(i, !image_.has_constant_border(), outside);
    }

    BorderedImage image_;
    size_t width_;
    float sensitivity_, scale_;
    GradientRows<GradientSize> gradients_;
    RowRing<float, BlockSize> gx_, gy_;
    RowRing<float, 3> sums_;
};

/// Lists the pixels of a band whose score exceeds the threshold and, if asked, is a 3x3 maximum.
template <class Scorer>
class CornerFinder {
public:
    explicit CornerFinder(const typename Scorer::Job& job)
        : scorer_(job), scores_(job.image.width()), height_(job.image.height()), columns_(job.area().x),
          threshold_(static_cast<Score>(job.threshold)) {}

    /// Stops after the row in which it has found `enough`, and returns how many it has.
    size_t run(Range rows, bool suppress, Candidate* found, size_t enough) {
        const auto first = static_cast<ptrdiff_t>(rows.begin);
        scorer_.start(std::max<ptrdiff_t>(first - 1, 0));
        score(first - 1);
        score(first);
        Candidate* next = found;
        for (ptrdiff_t y = first; y < static_cast<ptrdiff_t>(rows.end) && static_cast<size_t>(next - found) < enough;
             ++y) {
            score(y + 1);
            next = list_row(y, suppress, next);
        }
        return static_cast<size_t>(next - found);
    }

private:
    using Score = typename Scorer::Score;

    void score(ptrdiff_t y) {
        if (static_cast<size_t>(y) >= height_) return scores_.fill(y, 0);
        scorer_.score(y, scores_[y]);
        scores_.template pad<1>(y, false, 0);
    }

    Candidate* list_row(ptrdiff_t y, bool suppress, Candidate* next) const {
        const hn::ScalableTag<Score> d;
        constexpr size_t lanes = hn::MaxLanes(d);
        const Score *const above = scores_[y - 1], *const row = scores_[y], *const below = scores_[y + 1];
        const auto threshold = hn::Set(d, threshold_);
        const auto largest = [&](const Score* three, const Score* fourth) HWY_ATTR {
            return hn::Max(hn::Max(hn::LoadU(d, three - 1), hn::Load(d, three)),
                           hn::Max(hn::LoadU(d, three + 1), hn::LoadU(d, fourth)));
        };
        const Range columns = columns_;
        for (size_t x = columns.begin / lanes * lanes; x < columns.end; x += lanes) {
            const auto score = hn::Load(d, row + x);
            auto kept = hn::Gt(score, threshold);
            if (hn::AllFalse(d, kept)) continue;
            if (suppress)
                kept = hn::And(kept, hn::And(hn::Ge(score, largest(above + x, row + x - 1)),
                                             hn::Gt(score, largest(below + x, row + x + 1))));
            for (uint64_t bits = hn::BitsFromMask(d, kept); bits != 0; bits &= bits - 1) {
                const size_t column = x + std::countr_zero(bits);
                if (column - columns.begin < columns.size())
                    *next++ = {static_cast<int32_t>(column), static_cast<int32_t>(y), static_cast<float>(row[column])};
            }
        }
        return next;
    }

    Scorer scorer_;
    RowRing<Score, 3> scores_;
    size_t height_;
    Range columns_;
    Score threshold_;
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
        write_list(*fast.corners, 0, corners,
                   [&](const Candidate& corner) { return corner_at(corner, fast.suppress ? corner.score - 1 : 1); });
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
