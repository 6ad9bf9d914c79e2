// Lucas-Kanade on the CPU. Interpolation and Scharr's filter commute, so gradients are taken of each interpolated
// window, and never of a whole image.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::features::HWY_NAMESPACE {

/// Reads squares of an image at fractional positions.
class PatchReader {
public:
    PatchReader(const BorderedImage& image, size_t longest_side)
        : image_(image), width_(static_cast<ptrdiff_t>(image.width())), height_(static_cast<ptrdiff_t>(image.height())),
          rows_(image), copy_((longest_side + 1) * (round_up(longest_side, float_lanes) + 1)) {}
    void locate() { rows_.locate(); }

    /// Calls use(row, column, values) down each vector-wide column. Lanes past `side` hold any pixels.
    template <class Use>
    HWY_INLINE void read(float x, float y, size_t side, const Use& use) {
        const Floats d;
        const float left = std::floor(x), top = std::floor(y);
        const FloatVector across = hn::Set(d, x - left), down = hn::Set(d, y - top);
        const auto [pixels, stride] = find(static_cast<ptrdiff_t>(left), static_cast<ptrdiff_t>(top), side);
        const auto blend = [&](const uint8_t* at) HWY_ATTR {
            const hn::RebindToSigned<Floats> ints;
            const FloatVector first = hn::ConvertTo(d, load_widened(ints, at));
            return hn::MulAdd(hn::Sub(hn::ConvertTo(d, load_widened(ints, at + 1)), first), across, first);
        };
        for (size_t column = 0; column < side; column += float_lanes) {
            const uint8_t* at = pixels + column;
            FloatVector upper = blend(at);
            for (size_t row = 0; row < side; ++row) {
                const FloatVector lower = blend(at += stride);
                use(row, column, hn::MulAdd(hn::Sub(lower, upper), down, upper));
                upper = lower;
            }
        }
    }

private:
    /// The image's own pixels where whole vectors stay inside it, and else a copy with the border written out.
    std::pair<const uint8_t*, size_t> find(ptrdiff_t left, ptrdiff_t top, size_t side) {
        const auto columns = static_cast<ptrdiff_t>(round_up(side, float_lanes) + 1),
                   rows = static_cast<ptrdiff_t>(side + 1);
        if (left >= 0 && top >= 0 && left + columns <= width_ && top + rows <= height_)
            return {rows_[top] + left, rows_[top + 1] - rows_[top]};
        // The window itself is inside, so at most one column on either side is not.
        const ptrdiff_t first = std::max<ptrdiff_t>(left, 0), end = std::min(left + rows, width_);
        const bool constant = image_.has_constant_border();
        for (ptrdiff_t i = 0; i < rows; ++i) {
            const uint8_t* const from = rows_[top + i];
            uint8_t* const to = copy_.data() + i * columns;
            to[0] = constant ? image_.border_value : from[first];
            to[side] = constant ? image_.border_value : from[end - 1];
            std::copy(from + first, from + end, to + (first - left));
        }
        return {copy_.data(), columns};
    }

    BorderedImage image_;
    ptrdiff_t width_, height_;
    ImageRows rows_;
    std::vector<uint8_t> copy_;
};

class Tracker {
public:
    explicit Tracker(const Flow& flow)
        : flow_(flow), side_(2 * flow.radius + 1), stride_(round_up(side_, float_lanes) + float_lanes),
          patch_(allocate_scratch<float>((side_ + 2) * stride_)),
          window_(allocate_scratch<float>(3 * side_ * stride_)) {
        for (const Flow::Level& level : flow.levels)
            readers_.push_back({{level.old_image, side_ + 2}, {level.new_image, side_}});
    }

    void locate() {
        for (auto& [old_image, new_image] : readers_) {
            old_image.locate();
            new_image.locate();
        }
    }

    KeyPoint track(const KeyPoint& from, const KeyPoint& estimate) {
        const Point start{static_cast<float>(from.x), static_cast<float>(from.y)};
        const float coarsest = flow_.levels.back().scale;
        Point shift{(static_cast<float>(estimate.x) - start.x) * coarsest,
                    (static_cast<float>(estimate.y) - start.y) * coarsest};
        for (size_t level = flow_.levels.size() - 1; level > 0; --level) {
            refine(level, start, shift);
            shift = {shift.x / flow_.pyramid_scale, shift.y / flow_.pyramid_scale};
        }
        const bool found = refine(0, start, shift);
        const auto nearest = [](float position) {
            return static_cast<int32_t>(std::round(std::clamp(position, -0x1p30F, 0x1p30F)));
        };
        return {.x = nearest(start.x + shift.x),
                .y = nearest(start.y + shift.y),
                .tracking_status = found && estimate.tracking_status != 0};
    }

private:
    struct Point {
        float x, y;
    };
    struct Structure {
        float xx, xy, yy;
    };

    /// Returns whether the point could be followed at this level.
    bool refine(size_t index, Point start, Point& shift) {
        const Flow::Level& level = flow_.levels[index];
        const auto inside = [&](Point p) {
            return p.x >= level.left && p.x < level.right && p.y >= level.top && p.y < level.bottom;
        };
        const Point origin{start.x * level.scale, start.y * level.scale};
        if (!inside(origin)) return false;
        const auto [xx, xy, yy] = describe_window(readers_[index].first, origin);
        const float determinant = xx * yy - xy * xy;
        const float eigenvalue = (xx + yy - std::sqrt((xx - yy) * (xx - yy) + 4 * xy * xy)) / 2;
        if (eigenvalue < flow_.least_eigenvalue || determinant < Flow::least_determinant) return false;

        const float gain = Flow::scharr_gain * Flow::sum_scale / determinant;
        Point previous{};
        for (size_t i = 0; i < flow_.steps; ++i) {
            const Point position{origin.x + shift.x, origin.y + shift.y};
            if (!inside(position)) return false;
            const Point error = mismatch(readers_[index].second, position);
            const Point step{(xy * error.y - yy * error.x) * gain, (xy * error.x - xx * error.y) * gain};
            const bool small = step.x * step.x + step.y * step.y <= flow_.epsilon;
            const bool swings =
                i > 0 && std::max(std::abs(step.x + previous.x), std::abs(step.y + previous.y)) < Flow::oscillation;
            const float taken = swings && !small ? 1 - flow_.pyramid_scale : 1;
            shift = {shift.x + taken * step.x, shift.y + taken * step.y};
            if (small || swings) break;
            previous = step;
        }
        return true;
    }

    /// Keeps the window's pixels and gradients, in the order in which mismatch() reads them.
    Structure describe_window(PatchReader& image, Point centre) const {
        const Floats d;
        const size_t side = side_, stride = stride_;
        const auto reach = static_cast<float>(flow_.radius + 1);
        float *const patch = patch_.get(), *kept = window_.get();
        image.read(centre.x - reach, centre.y - reach, side + 2,
                   [=](size_t row, size_t column, FloatVector values)
                       HWY_ATTR { hn::Store(values, d, patch + row * stride + column); });

        FloatVector xx = hn::Zero(d), xy = xx, yy = xx;
        for (size_t column = 0; column < side; column += float_lanes) {
            // Zero weights leave the lanes past the window without gradients.
            const auto used = hn::FirstN(d, side - column);
            const FloatVector three = hn::IfThenElseZero(used, hn::Set(d, 3)),
                              ten = hn::IfThenElseZero(used, hn::Set(d, 10));
            struct Filtered {
                FloatVector pixels, differenced, smoothed;
            };
            const auto filter = [&](size_t row) HWY_ATTR {
                const float* const at = patch + row * stride + column;
                const FloatVector left = hn::Load(d, at), middle = hn::LoadU(d, at + 1), right = hn::LoadU(d, at + 2);
                return Filtered{middle, hn::Sub(right, left),
                                hn::MulAdd(hn::Add(left, right), three, hn::Mul(middle, ten))};
            };
            Filtered above = filter(0), here = filter(1);
            for (size_t row = 0; row < side; ++row, kept += 3 * float_lanes) {
                const Filtered below = filter(row + 2);
                const FloatVector gx =
                    hn::MulAdd(hn::Add(above.differenced, below.differenced), three, hn::Mul(here.differenced, ten));
                const FloatVector gy = hn::Sub(below.smoothed, above.smoothed);
                hn::Store(here.pixels, d, kept);
                hn::Store(gx, d, kept + float_lanes);
                hn::Store(gy, d, kept + 2 * float_lanes);
                xx = hn::MulAdd(gx, gx, xx);
                xy = hn::MulAdd(gx, gy, xy);
                yy = hn::MulAdd(gy, gy, yy);
                above = here;
                here = below;
            }
        }
        return {hn::ReduceSum(d, xx) * Flow::sum_scale, hn::ReduceSum(d, xy) * Flow::sum_scale,
                hn::ReduceSum(d, yy) * Flow::sum_scale};
    }

    Point mismatch(PatchReader& image, Point centre) const {
        const Floats d;
        const auto reach = static_cast<float>(flow_.radius);
        const float* kept = window_.get();
        FloatVector across = hn::Zero(d), down = across;
        image.read(centre.x - reach, centre.y - reach, side_, [&](size_t, size_t, FloatVector values) HWY_ATTR {
            const FloatVector difference = hn::Sub(values, hn::Load(d, kept));
            across = hn::MulAdd(difference, hn::Load(d, kept + float_lanes), across);
            down = hn::MulAdd(difference, hn::Load(d, kept + 2 * float_lanes), down);
            kept += 3 * float_lanes;
        });
        return {hn::ReduceSum(d, across), hn::ReduceSum(d, down)};
    }

    Flow flow_;
    size_t side_, stride_;
    std::shared_ptr<float> patch_, window_;
    std::vector<std::pair<PatchReader, PatchReader>> readers_; ///< Of each level's old and new image.
};

class FlowPlan final : public Plan {
public:
    explicit FlowPlan(const Flow& flow)
        : flow_(flow), trackers_(flow, nanoseconds(flow.old_points->max_num_values()), Scheduler::max_threads) {}

    void run() override {
        constexpr size_t batch = 8;
        const size_t offered = flow_.old_points->num_values(),
                     count = std::min(offered, flow_.new_points->max_num_values());
        const size_t estimated = flow_.estimates ? flow_.estimates->num_values() : 0;
        const KeyPoint *const from = flow_.old_points->buffer(), *const estimates = estimated > 0
                                                                                        ? flow_.estimates->buffer()
                                                                                        : nullptr;
        KeyPoint* const to = flow_.new_points->buffer();
        const size_t threads = std::min(trackers_.threads(), cpu::threads_for(nanoseconds(count)));
        for (size_t thread = 0; thread < threads; ++thread) trackers_[thread].locate();
        if (count > 0)
            cpu::parallel_for("OpticalFlow", divide_up(count, batch), threads, [&](size_t task, size_t thread) {
                for (size_t i = task * batch; i < std::min(count, (task + 1) * batch); ++i)
                    to[i] = trackers_[thread].track(
                        from[i],
                        i < estimated ? estimates[i] : KeyPoint{.x = from[i].x, .y = from[i].y, .tracking_status = 1});
            });
        flow_.new_points->set_offered(offered);
    }

private:
    double nanoseconds(size_t points) const {
        return static_cast<double>(points * flow_.levels.size() * 30 * flow_.radius);
    }

    Flow flow_;
    Workers<Tracker, Flow> trackers_;
};

inline PlanPtr plan_flow(const Flow& flow) {
    return std::make_unique<FlowPlan>(flow);
}

} // namespace arm_compute::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
