#include "benchmark/peers/opencv.h"

#include <opencv2/imgproc.hpp>

namespace arm_compute::test {
namespace {

Kernel histogram(const Params& p, const Tensors& t) {
    const int bins = extent(t, "output", 0);
    const float offset = std::trunc(p.real("Offset"));
    needs(p.count("Range") % p.count("Bins") == 0, "bins of whole widths");
    const auto counts = std::make_shared<cv::Mat>(bins, 1, CV_32F);
    return {.run =
                [=, input = matrix(t, "input"), range = std::array{offset, offset + p.real("Range")}] {
                    const float* ranges = range.data();
                    cv::calcHist(&input, 1, nullptr, cv::noArray(), *counts, 1, &bins, &ranges);
                },
            .after_run = [=, output = matrix(t, "output")] { counts->reshape(1, 1).convertTo(output, CV_32S); }};
}

Kernel equalization(const Params& /*p*/, const Tensors& t) {
    return {[input = matrix(t, "input"), output = matrix(t, "output")] { cv::equalizeHist(input, output); }};
}

/// OpenCV's sums have a first row and column of zeros.
Kernel integral(const Params& /*p*/, const Tensors& t) {
    const cv::Mat input = matrix(t, "input"), sums(input.rows + 1, input.cols + 1, CV_32S);
    return {.run = [=] { cv::integral(input, sums, CV_32S); },
            .after_run = [=, output = matrix(t, "output")] { sums({1, 1, input.cols, input.rows}).copyTo(output); }};
}

Kernel moments(const Params& /*p*/, const Tensors& t) {
    return {[input = matrix(t, "input"), moments = &t.at<float>("moments")] {
        cv::Scalar mean, deviation;
        cv::meanStdDev(input, mean, deviation);
        moments[0] = static_cast<float>(mean[0]);
        moments[1] = static_cast<float>(deviation[0]);
    }};
}

Kernel extremes(const Params& p, const Tensors& t) {
    needs(p.text("Results") == "values", "no counts");
    return {[input = matrix(t, "input"), extremes = matrix(t, "extremes")]() mutable {
        double low = 0, high = 0;
        cv::minMaxLoc(input, &low, &high);
        if (extremes.type() == CV_32F)
            extremes.at<cv::Vec2f>() = cv::Vec2d(low, high);
        else
            extremes.at<cv::Vec2i>() = cv::Vec2d(low, high);
    }};
}

// OpenCV builds the equalising table in F32, and rounds ties to even.
const bool registered = add_opencv("Histogram", histogram) && add_opencv("EqualizeHistogram", equalization, 1) &&
                        add_opencv("IntegralImage", integral) && add_opencv("MeanStdDev", moments) &&
                        add_opencv("MinMaxLocation", extremes);

} // namespace
} // namespace arm_compute::test
