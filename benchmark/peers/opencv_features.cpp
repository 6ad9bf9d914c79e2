#include "benchmark/peers/opencv.h"
#include "reference/features.h"
#include "validation/fixtures/detectors.h"
#include "validation/fixtures/pyramid_adapter.h"

#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

// Only OpenCV's own calls are timed. Turning their results into our lists is not.
namespace arm_compute::test {
namespace {

Array array_of(const cv::Mat& image) {
    Array array({static_cast<size_t>(image.cols), static_cast<size_t>(image.rows)}, DataType::U8);
    image.copyTo(cv::Mat(image.size(), CV_8U, array.bytes().data()));
    return array;
}

void write_points(ITensor* storage, const std::vector<KeyPoint>& points) {
    ListOver<KeyPoint> list(storage);
    list.clear();
    for (const KeyPoint& point : points) list.push_back(point);
}

void needs_replicated_border(const Params& p) {
    needs(border_mode(p) == BorderMode::REPLICATE, "a replicated border");
}

/// One tie can decide a whole edge, so the result is checked here, exactly, against the reference with OpenCV's
/// conventions.
Kernel canny(const Params& p, const Tensors& t) {
    needs_replicated_border(p);
    const int upper = whole(p, "Upper"), lower = whole(p, "Lower"), size = whole(p, "GradientSize"),
              norm = whole(p, "Norm");
    needs(size < 7, "a gradient that fits in 16 bits");
    const cv::Mat input = matrix(t, "input"), output = matrix(t, "output");
    const auto check = [=] {
        const auto edges = reference::canny_edges(array_of(input), upper, lower, size, norm, {BorderMode::REPLICATE},
                                                  {.tan_eighth = 13573 / 32768.0,
                                                   .rounds_magnitude = false,
                                                   .magnitude_has_border = false,
                                                   .first_of_tie_wins = true});
        edges.for_each([&](int x, int y) {
            if (edges(x, y) != output.at<uint8_t>(y, x))
                throw Failure(cv::format("the output is wrong at (%d, %d)", x, y));
        });
    };
    return {.run = [=] { cv::Canny(input, output, lower, upper, size, norm == 2); }, .after_run = check};
}

/// OpenCV suppresses both of two equal neighbours. Its list must be the reference's under that rule, and is then
/// completed.
Kernel fast(const Params& p, const Tensors& t) {
    needs(border_mode(p) == BorderMode::UNDEFINED, "an undefined border");
    const cv::Mat input = matrix(t, "input");
    const auto threshold = static_cast<int>(p.real("Threshold"));
    const bool suppress = p.flag("Suppress");
    const auto found = std::make_shared<std::vector<cv::KeyPoint>>();
    const auto convert = [=, storage = t["corners"]] {
        const int margin = suppress ? 4 : 3;
        std::vector<KeyPoint> corners;
        for (const cv::KeyPoint& point : *found)
            if (const cv::Point at = point.pt;
                cv::Rect(margin, margin, input.cols - 2 * margin, input.rows - 2 * margin).contains(at))
                corners.push_back(
                    {.x = at.x, .y = at.y, .strength = suppress ? point.response : 1, .tracking_status = 1});
        if (suppress) {
            const auto expected = [&](bool ties) {
                return reference::fast_corners(array_of(input), threshold, true, {BorderMode::UNDEFINED}, ties);
            };
            if (corners != expected(false)) throw Failure("the corners differ from the reference's, even without ties");
            corners = expected(true);
        }
        write_points(storage, corners);
    };
    return {.run = [=] { cv::FAST(input, *found, threshold, suppress); }, .after_run = convert};
}

/// Only the strengths are timed, which favours OpenCV, and they are what is checked: at each of the reference's maxima,
/// to 32 times our bound, since OpenCV also rounds its gradients. The list is then made from the reference.
Kernel harris(const Params& p, const Tensors& t) {
    needs_replicated_border(p);
    needs(p.real("Threshold") > 1e-6, "a threshold above its rounding noise");
    const cv::Mat input = matrix(t, "input"), strengths(input.size(), CV_32F);
    const int block = whole(p, "BlockSize"), size = whole(p, "GradientSize");
    const double k = p.real("Sensitivity"), distance = p.real("MinDistance");
    const auto check = [=, storage = t["corners"]] {
        auto maxima = reference::harris_maxima(array_of(input), p.real("Threshold"), k, size, block, surround(p));
        std::ranges::stable_sort(maxima, std::greater(),
                                 [](const auto& m) { return static_cast<float>(m.score.value); });
        std::vector<KeyPoint> corners;
        for (const reference::Finding& m : maxima) {
            if (!(std::abs(strengths.at<float>(m.y, m.x) - m.score.value) <= 32 * m.score.bound))
                throw Failure(cv::format("the strength is wrong at (%d, %d)", m.x, m.y));
            const auto is_near = [&](const KeyPoint& kept) {
                const cv::Point apart(kept.x - m.x, kept.y - m.y);
                return apart.ddot(apart) < distance * distance;
            };
            if (std::ranges::none_of(corners, is_near))
                corners.push_back(
                    {.x = m.x, .y = m.y, .strength = static_cast<float>(m.score.value), .tracking_status = 1});
        }
        write_points(storage, corners);
    };
    return {.run = [=] { cv::cornerHarris(input, strengths, block, size, k, cv::BORDER_REPLICATE); },
            .after_run = check};
}

Kernel hog_gradient(const Params& p, const Tensors& t) {
    needs_replicated_border(p);
    const cv::Mat input = matrix(t, "input");
    const auto floats = [&] { return cv::Mat(input.size(), CV_32F); };
    const cv::Mat gx = floats(), gy = floats(), lengths = floats(), degrees = floats();
    needs(p.text("PhaseType") == "UNSIGNED", "degrees");
    const auto run = [=] {
        cv::Sobel(input, gx, CV_32F, 1, 0, 1, 1, 0, cv::BORDER_REPLICATE);
        cv::Sobel(input, gy, CV_32F, 0, 1, 1, 1, 0, cv::BORDER_REPLICATE);
        cv::cartToPolar(gx, gy, lengths, degrees, true);
    };
    const auto round = [=, magnitude = matrix(t, "output_magnitude"), phase = matrix(t, "output_phase")] {
        lengths.convertTo(magnitude, CV_16S);
        cv::subtract(degrees, 180, degrees, gy < 0);
        degrees.convertTo(phase, CV_8U);
    };
    return {.run = run, .after_run = round};
}

/// OpenCV gets the same levels, with the margins that it needs. Like us, it takes the gradients during the call.
Kernel optical_flow(const Params& p, const Tensors& t) {
    needs(p.flag("Inset") && p.text("Scale") == "HALF" && !p.flag("Estimates") && p.text("Termination") == "BOTH",
          "points away from the edges, halving pyramids, both criteria and no estimates");
    struct State {
        std::vector<cv::Mat> old_levels, new_levels;
        std::vector<cv::Point2f> from, to;
        std::vector<uint8_t> found;
    };
    const auto state = std::make_shared<State>();
    const int window = whole(p, "Window"), levels = whole(p, "Levels");
    const auto load = [=] {
        *state = {};
        for (int i = 0; i < 2 * levels; ++i) {
            const cv::Mat level = matrix(t, level_name(i < levels ? "old" : "new", i % levels));
            cv::Mat padded;
            cv::copyMakeBorder(level, padded, window, window, window, window, cv::BORDER_REPLICATE);
            (i < levels ? state->old_levels : state->new_levels).push_back(padded({{window, window}, level.size()}));
        }
        const ListOver<KeyPoint> points(t["old_points"]);
        for (size_t i = 0; i < points.num_values(); ++i)
            state->from.emplace_back(cv::Point(points.at(i).x, points.at(i).y));
    };
    const cv::TermCriteria criteria(cv::TermCriteria::COUNT | cv::TermCriteria::EPS, whole(p, "Iterations"),
                                    std::sqrt(p.real("Epsilon")));
    const auto run = [=] {
        cv::calcOpticalFlowPyrLK(state->old_levels, state->new_levels, state->from, state->to, state->found,
                                 cv::noArray(), {window, window}, levels - 1, criteria);
    };
    const auto convert = [=, storage = t["new_points"]] {
        std::vector<KeyPoint> points;
        points.reserve(state->to.size());
        for (size_t i = 0; i < state->to.size(); ++i)
            points.push_back(
                {.x = cvRound(state->to[i].x), .y = cvRound(state->to[i].y), .tracking_status = state->found[i]});
        write_points(storage, points);
    };
    return {.run = run, .before_run = load, .after_run = convert};
}

// OpenCV's angles are within 0.3 degrees, so they may round the other way.
const bool registered = add_opencv("CannyEdge", canny, 255) && add_opencv("FastCorners", fast) &&
                        add_opencv("HarrisCorners", harris) && add_opencv("HOGGradient", hog_gradient, 1) &&
                        add_opencv("OpticalFlow", optical_flow);

} // namespace
} // namespace arm_compute::test
