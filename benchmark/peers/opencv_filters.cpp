#include "benchmark/peers/opencv.h"
#include "validation/fixtures/filters.h"

#include <opencv2/imgproc.hpp>

namespace arm_compute::test {
namespace {

int border_of(const Params& p) {
    return border_mode(p) == BorderMode::CONSTANT ? cv::BORDER_CONSTANT : cv::BORDER_REPLICATE;
}

/// Linear filters take no value for a constant border.
int linear_border(const Params& p) {
    needs(border_mode(p) != BorderMode::CONSTANT || p.count("BorderValue") == 0, "a constant border of 0");
    return border_of(p);
}

cv::Mat converted(const std::vector<int>& values, int rows, int type, double scale = 1) {
    cv::Mat result;
    cv::Mat(values).reshape(1, rows).convertTo(result, type, scale);
    return result;
}

Kernel box(const Params& p, const Tensors& t) {
    return {[input = matrix(t, "input"), output = matrix(t, "output"), border = linear_border(p)] {
        cv::blur(input, output, {3, 3}, {-1, -1}, border);
    }};
}

/// With sigma 0, OpenCV's kernels of these sizes are the binomial ones.
template <int Side>
Kernel gaussian(const Params& p, const Tensors& t) {
    return {[input = matrix(t, "input"), output = matrix(t, "output"), border = linear_border(p)] {
        cv::GaussianBlur(input, output, {Side, Side}, 0, 0, border);
    }};
}

Kernel rank(const Params& p, const Tensors& t, std::string_view function, const cv::Mat& mask) {
    const cv::Mat input = matrix(t, "input"), output = matrix(t, "output");
    const int border = border_of(p);
    if (function == "MEDIAN") {
        needs(cv::countNonZero(mask) == mask.size().area() && border == cv::BORDER_REPLICATE,
              "a box and a replicated border");
        return {[=] { cv::medianBlur(input, output, mask.rows); }};
    }
    const auto extreme = function == "MIN" ? cv::erode : cv::dilate;
    const cv::Scalar value(static_cast<double>(p.count("BorderValue")));
    return {[=] { extreme(input, output, mask, {-1, -1}, 1, border, value); }};
}

auto rank_3x3(const char* function) {
    return [=](const Params& p, const Tensors& t) { return rank(p, t, function, cv::Mat::ones(3, 3, CV_8U)); };
}

Kernel non_linear(const Params& p, const Tensors& t) {
    const reference::Neighbourhood mask = filter_mask(p);
    return rank(p, t, p.text("Function"), converted(mask.values, mask.height, CV_8U));
}

template <int Side>
Kernel convolution(const Params& p, const Tensors& t) {
    const ConvolutionWeights weights(p, Side);
    const cv::Mat input = matrix(t, "input"), output = matrix(t, "output");
    const int border = linear_border(p);
    if (weights.across.empty())
        return {[=, kernel = converted(weights.matrix.values, weights.matrix.height, CV_32F, 1 / weights.divisor)] {
            cv::filter2D(input, output, output.depth(), kernel, {-1, -1}, 0, border);
        }};
    return {[=, across = converted(weights.across, 1, CV_32F),
             down = converted(weights.down, 1, CV_32F, 1 / weights.divisor)] {
        cv::sepFilter2D(input, output, output.depth(), across, down, {-1, -1}, 0, border);
    }};
}

/// `Size` is Sobel's, where 1 is the plain derivative. OpenCV has no S32 result, so 7x7 is timed into F32.
template <int Size>
Kernel gradient(const Params& p, const Tensors& t) {
    const cv::Mat input = matrix(t, "input");
    const int border = linear_border(p);
    std::array<cv::Mat, 2> outputs, results;
    for (const char axis : p.text("Axes")) {
        outputs.at(axis - 'x') = matrix(t, std::string("output_") + axis);
        results.at(axis - 'x') = Size == 7 ? cv::Mat(input.size(), CV_32F) : outputs.at(axis - 'x');
    }
    if (Size == 3 && p.text("Axes") == "xy" && border == cv::BORDER_REPLICATE)
        return {[=] { cv::spatialGradient(input, results[0], results[1], Size, border); }};
    return {.run =
                [=] {
                    for (int y = 0; y < 2; ++y)
                        if (!results[y].empty())
                            cv::Sobel(input, results[y], results[y].depth(), 1 - y, y, Size, 1, 0, border);
                },
            .after_run =
                [=] {
                    for (int y = 0; y < 2; ++y)
                        if (Size == 7 && !results[y].empty()) results[y].convertTo(outputs[y], CV_32S);
                }};
}

/// OpenCV leaves the inside alone when it is already in place.
Kernel fill_border(const Params& p, const Tensors& t) {
    const PaddingSize padding = frame_padding(p);
    needs(p.shape("Shape").num_dimensions() <= 2 && border_mode(p) != BorderMode::UNDEFINED &&
              std::max({padding.top, padding.right, padding.bottom, padding.left}) <= p.count("Width"),
          "one plane, with all of its padding to fill");
    const cv::Mat frame = matrix(t, "frame");
    const cv::Rect inside(cv::Point2l(padding.left, padding.top),
                          cv::Point2l(frame.cols - padding.right, frame.rows - padding.bottom));
    return {[=, border = border_of(p), value = cv::Scalar::all(static_cast<double>(p.count("BorderValue")))] {
        cv::copyMakeBorder(frame(inside), frame, inside.y, frame.rows - inside.br().y, inside.x,
                           frame.cols - inside.br().x, border | cv::BORDER_ISOLATED, value);
    }};
}

/// OpenCV rounds where we truncate.
constexpr double rounding = 1;

const bool registered =
    add_opencv("Box3x3", box, rounding) && add_opencv("Gaussian3x3", gaussian<3>, rounding) &&
    add_opencv("Gaussian5x5", gaussian<5>, rounding) && add_opencv("Median3x3", rank_3x3("MEDIAN")) &&
    add_opencv("Erode", rank_3x3("MIN")) && add_opencv("Dilate", rank_3x3("MAX")) &&
    add_opencv("NonLinearFilter", non_linear) && add_opencv("Convolution3x3", convolution<3>, rounding) &&
    add_opencv("Convolution5x5", convolution<5>, rounding) && add_opencv("Convolution7x7", convolution<7>, rounding) &&
    add_opencv("Convolution9x9", convolution<9>, rounding) &&
    add_opencv("ConvolutionRectangle", convolution<0>, rounding) && add_opencv("Sobel3x3", gradient<3>) &&
    add_opencv("Sobel5x5", gradient<5>) && add_opencv("Sobel7x7", gradient<7>) &&
    add_opencv("Scharr3x3", gradient<cv::FILTER_SCHARR>) && add_opencv("Derivative", gradient<1>) &&
    add_opencv("FillBorder", fill_border);

} // namespace
} // namespace arm_compute::test
