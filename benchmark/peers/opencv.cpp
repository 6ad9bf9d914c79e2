#include "benchmark/peers/opencv.h"
#include <opencv2/imgproc.hpp>

namespace arm_compute::test {
namespace {

Kernel addition(const Params& p, const Tensors& t) {
    const cv::Mat a = matrix(t, "input1"), b = matrix(t, "input2"), sum = matrix(t, "output");
    needs(a.size == sum.size && b.size == sum.size, "equal shapes");
    needs(p.text("ConvertPolicy") == "SATURATE" && !activation(p).enabled(), "saturation and no activation");
    return {[=] { cv::add(a, b, sum, cv::noArray(), sum.type()); }};
}

Kernel gaussian(const Params& p, const Tensors& t) {
    const bool constant = border_mode(p) == BorderMode::CONSTANT;
    needs(!constant || p.count("BorderValue") == 0, "a constant border of 0");
    // With sigma 0, OpenCV's 5x5 kernel is [1 4 6 4 1] / 16.
    return {[=, input = matrix(t, "input"), output = matrix(t, "output")] {
        cv::GaussianBlur(input, output, {5, 5}, 0, 0, constant ? cv::BORDER_CONSTANT : cv::BORDER_REPLICATE);
    }};
}

// OpenCV's blur rounds where ours truncates.
const bool registered = add_opencv("ArithmeticAddition", addition) && add_opencv("Gaussian5x5", gaussian, 1);

} // namespace
} // namespace arm_compute::test
