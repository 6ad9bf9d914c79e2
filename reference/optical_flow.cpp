#include "reference/optical_flow.h"

namespace arm_compute::reference {
namespace {

struct Point {
    double x, y;
};

/// `value(x, y)` between whole positions.
template <class Value>
double bilinear(Point at, const Value& value) {
    const int x = static_cast<int>(std::floor(at.x)), y = static_cast<int>(std::floor(at.y));
    const double right = at.x - x, below = at.y - y;
    return (1 - below) * ((1 - right) * value(x, y) + right * value(x + 1, y)) +
           below * ((1 - right) * value(x, y + 1) + right * value(x + 1, y + 1));
}

/// One level's old window, which follows a point through the new image.
class Window {
public:
    Window(const Plane<uint8_t>& image, Point centre, const FlowSettings& settings)
        : settings_(settings), radius_(settings.window / 2), image_(image), centre_(centre) {
        if (!fits(centre)) return;
        const auto pixel = [&](int x, int y) { return image(x, y, settings.surround); };
        const auto scharr = [&](int dx, int dy) {
            return [=](int x, int y) {
                const auto difference = [&](int aside) {
                    return pixel(x + dx + aside * dy, y + dy + aside * dx) -
                           pixel(x - dx + aside * dy, y - dy + aside * dx);
                };
                return 3 * difference(-1) + 10 * difference(0) + 3 * difference(1);
            };
        };
        for (int dy = -radius_; dy <= radius_; ++dy)
            for (int dx = -radius_; dx <= radius_; ++dx) {
                const Point at{centre.x + dx, centre.y + dy};
                const Sample& sample = samples_.emplace_back(
                    Sample{dx, dy, bilinear(at, pixel), bilinear(at, scharr(1, 0)), bilinear(at, scharr(0, 1))});
                xx_ += sample.gx * sample.gx * 0x1p-20;
                xy_ += sample.gx * sample.gy * 0x1p-20;
                yy_ += sample.gy * sample.gy * 0x1p-20;
            }
    }

    /// Refines `shift`, with `push` added to each step and, as a share, to the thresholds. Returns whether it could.
    /// `path` gets the shift before each step.
    bool follow(const Plane<uint8_t>& image, Point& shift, Point push, std::vector<Point>& path) const {
        const double determinant = xx_ * yy_ - xy_ * xy_, eigenvalue = (xx_ + yy_ - std::hypot(xx_ - yy_, 2 * xy_)) / 2;
        if (eigenvalue < 1e-4 * settings_.window * settings_.window * (1 + push.x) || determinant < 1e-7 * (1 + push.y))
            return false;
        const bool counts = settings_.termination != Termination::TERM_CRITERIA_EPSILON;
        const bool measures = settings_.termination != Termination::TERM_CRITERIA_ITERATIONS;
        Point previous{INFINITY, INFINITY};
        for (size_t i = 0; i < 1000 && (!counts || i < settings_.iterations); ++i) {
            const Point at{centre_.x + shift.x, centre_.y + shift.y};
            if (!fits(at)) return false;
            path.push_back(shift);
            Point error{};
            for (const Sample& sample : samples_) {
                const double moved =
                    bilinear({at.x + sample.dx, at.y + sample.dy}, [&](int x, int y) { return image(x, y); });
                error.x += 32 * (moved - sample.pixel) * sample.gx * 0x1p-20;
                error.y += 32 * (moved - sample.pixel) * sample.gy * 0x1p-20;
            }
            const Point step{(xy_ * error.y - yy_ * error.x) / determinant + push.x,
                             (xy_ * error.x - xx_ * error.y) / determinant + push.y};
            shift = {shift.x + step.x, shift.y + step.y};
            if (measures && step.x * step.x + step.y * step.y <= settings_.epsilon) break;
            if (std::abs(step.x + previous.x) < 0.01 && std::abs(step.y + previous.y) < 0.01) {
                shift = {shift.x - step.x * settings_.pyramid_scale, shift.y - step.y * settings_.pyramid_scale};
                break;
            }
            previous = step;
        }
        return true;
    }

private:
    struct Sample {
        int dx, dy;
        double pixel, gx, gy;
    };

    bool fits(Point at) const {
        const int margin = radius_ + settings_.surround.margin(1);
        return std::floor(at.x) >= margin && std::floor(at.y) >= margin &&
               std::floor(at.x) + 1 < image_.width - margin && std::floor(at.y) + 1 < image_.height - margin;
    }

    const FlowSettings& settings_;
    int radius_;
    const Plane<uint8_t>& image_;
    Point centre_;
    std::vector<Sample> samples_;
    double xx_ = 0, xy_ = 0, yy_ = 0;
};

} // namespace

Destination track_point(std::span<const Plane<uint8_t>> old_levels, std::span<const Plane<uint8_t>> new_levels,
                        const KeyPoint& point, const KeyPoint& estimate, const FlowSettings& settings) {
    // Twice the spacing of F32 positions in an 8K image.
    constexpr double error = 0x1p-10;
    constexpr std::array<Point, 5> pushes{{{0, 0}, {error, error}, {error, -error}, {-error, error}, {-error, -error}}};
    const auto scale_of = [&](size_t level) { return static_cast<float>(std::pow(settings.pyramid_scale, level)); };
    const double coarsest = scale_of(old_levels.size() - 1);
    std::array<Point, pushes.size()> shifts{};
    // Only halving scales an estimate exactly, which matters if its window just touches an edge.
    const double inexact = settings.pyramid_scale != 0.5F && (estimate.x != point.x || estimate.y != point.y) ? 1 : 0;
    for (size_t i = 0; i < pushes.size(); ++i)
        shifts[i] = {(estimate.x - point.x) * coarsest + inexact * pushes[i].x,
                     (estimate.y - point.y) * coarsest + inexact * pushes[i].y};

    const auto apart = [](Point a, Point b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); };
    Destination destination{};
    double widest = 0; // Chaotic paths can part, and still end together by chance.
    for (size_t level = old_levels.size(); level-- > 0;) {
        const Window window(
            old_levels[level],
            {static_cast<float>(point.x) * scale_of(level), static_cast<float>(point.y) * scale_of(level)}, settings);
        std::array<std::vector<Point>, pushes.size()> paths;
        for (size_t i = 0; i < pushes.size(); ++i) {
            const bool found = window.follow(new_levels[level], shifts[i], pushes[i], paths[i]);
            for (size_t step = 0; step < std::min(paths[i].size(), paths[0].size()); ++step)
                widest = std::max(widest, apart(paths[i][step], paths[0][step]));
            if (level > 0)
                shifts[i] = {shifts[i].x / settings.pyramid_scale, shifts[i].y / settings.pyramid_scale};
            else
                (found && estimate.tracking_status != 0 ? destination.may_be_found : destination.may_be_lost) = true;
        }
    }
    double effect = error;
    for (const Point& shift : shifts) effect = std::max(effect, apart(shift, shifts[0]));
    if (2 * std::max(effect, widest) > 0.5) return {Expected::anything(), Expected::anything(), true, true};
    destination.x = {point.x + shifts[0].x, 2 * effect};
    destination.y = {point.y + shifts[0].y, 2 * effect};
    return destination;
}

} // namespace arm_compute::reference
