#include "benchmark/peers/opencv.h"
#include "validation/fixtures/pointwise.h"

#include <opencv2/imgproc.hpp>

#include <numbers>

namespace arm_compute::test {
namespace {

/// `call(input1, input2, output)`, for tensors of one shape.
template <class Call>
Kernel on_pair(const Tensors& t, const Call& call) {
    const cv::Mat a = matrix(t, "input1"), b = matrix(t, "input2"), output = matrix(t, "output");
    needs(a.size == output.size && b.size == output.size, "equal shapes");
    return {[=] { call(a, b, output); }};
}

void needs_plain_saturation(const Params& p) {
    needs(convert_policy(p) == ConvertPolicy::SATURATE && !activation(p).enabled(), "saturation and no activation");
}

/// cv::add or cv::subtract.
template <auto Function>
Kernel sum(const Params& p, const Tensors& t) {
    needs_plain_saturation(p);
    return on_pair(t, [](auto& a, auto& b, auto& output) { Function(a, b, output, cv::noArray(), output.type()); });
}

Kernel multiplication(const Params& p, const Tensors& t) {
    needs_plain_saturation(p);
    return on_pair(t, [scale = 1.0 / static_cast<double>(p.count("Divisor"))](auto& a, auto& b, auto& output) {
        cv::multiply(a, b, output, scale, output.type());
    });
}

Kernel difference(const Params& p, const Tensors& t) {
    needs(p.text("U8Inputs") == "none", "equal types");
    return on_pair(t, [](auto& a, auto& b, auto& output) { cv::absdiff(a, b, output); });
}

template <auto Function>
Kernel bitwise(const Params& /*p*/, const Tensors& t) {
    return on_pair(t, [](auto& a, auto& b, auto& output) { Function(a, b, output, cv::noArray()); });
}

Kernel complement(const Params& /*p*/, const Tensors& t) {
    return {[input = matrix(t, "input"), output = matrix(t, "output")] { cv::bitwise_not(input, output); }};
}

/// cv::accumulate sums only into floats, so the same work on our types is an addition.
Kernel accumulation(const Params& /*p*/, const Tensors& t) {
    return {[input = matrix(t, "input"), accum = matrix(t, "accum")] {
        cv::add(input, accum, accum, cv::noArray(), CV_16S);
    }};
}

Kernel weighted_accumulation(const Params& p, const Tensors& t) {
    return {[input = matrix(t, "input"), mean = matrix(t, "accum"), alpha = double{p.real("Alpha")}] {
        cv::addWeighted(input, alpha, mean, 1 - alpha, 0, mean);
    }};
}

Kernel conversion(const Params& p, const Tensors& t) {
    needs(convert_policy(p) == ConvertPolicy::SATURATE && p.count("Shift") == 0, "saturation and no shift");
    return {[input = matrix(t, "input"), output = matrix(t, "output")] { input.convertTo(output, output.type()); }};
}

Kernel threshold(const Params& p, const Tensors& t) {
    needs(p.text("Type") == "BINARY" && p.count("False") == 0, "a BINARY threshold with a false value of 0");
    return {[input = matrix(t, "input"), output = matrix(t, "output"), level = p.real("Threshold"),
             value = p.real("True")] { cv::threshold(input, output, level, value, cv::THRESH_BINARY); }};
}

Kernel lookup(const Params& p, const Tensors& t) {
    needs(data_type(p) == DataType::U8 && extent(t, "lut", 0) == 256, "256 entries of U8");
    return {[input = matrix(t, "input"), lut = matrix(t, "lut"), output = matrix(t, "output")] {
        cv::LUT(input, lut, output);
    }};
}

/// OpenCV has these for floats only. The conversions on the way in and out are not timed.
template <class Call, class Finish>
Kernel on_float_gradients(const Tensors& t, const Call& call, const Finish& finish) {
    const cv::Mat gx = matrix(t, "input1"), gy = matrix(t, "input2"), output = matrix(t, "output");
    const cv::Mat x(gx.size(), CV_32F), y(gx.size(), CV_32F), result(gx.size(), CV_32F);
    return {.run = [=] { call(x, y, result); },
            .before_run =
                [=] {
                    gx.convertTo(x, CV_32F);
                    gy.convertTo(y, CV_32F);
                },
            .after_run = [=] { finish(result, output); }};
}

Kernel magnitude(const Params& p, const Tensors& t) {
    needs(p.text("Type") == "L2NORM", "L2NORM");
    return on_float_gradients(
        t, [](auto& x, auto& y, auto& length) { cv::magnitude(x, y, length); },
        [](auto& length, auto& output) { length.convertTo(output, CV_16S); });
}

Kernel phase(const Params& p, const Tensors& t) {
    needs(p.text("Type") == "SIGNED", "SIGNED");
    return on_float_gradients(
        t, [](auto& x, auto& y, auto& radians) { cv::phase(x, y, radians); },
        [](auto& radians, auto& output) {
            cv::Mat steps;
            radians.convertTo(steps, CV_16S, 128 / std::numbers::pi);
            cv::Mat(steps & 255).convertTo(output, CV_8U);
        });
}

// OpenCV rounds products and weighted sums where we truncate, and rounds a magnitude that is itself rounded to F32.
const bool registered =
    add_opencv("ArithmeticAddition", sum<cv::add>) && add_opencv("ArithmeticSubtraction", sum<cv::subtract>) &&
    add_opencv("PixelWiseMultiplication", multiplication, 1) && add_opencv("AbsoluteDifference", difference) &&
    add_opencv("BitwiseAnd", bitwise<cv::bitwise_and>) && add_opencv("BitwiseOr", bitwise<cv::bitwise_or>) &&
    add_opencv("BitwiseXor", bitwise<cv::bitwise_xor>) && add_opencv("BitwiseNot", complement) &&
    add_opencv("Accumulate", accumulation) && add_opencv("AccumulateWeighted", weighted_accumulation, 1) &&
    add_opencv("DepthConvertLayer", conversion) && add_opencv("Threshold", threshold) &&
    add_opencv("TableLookup", lookup) && add_opencv("Magnitude", magnitude, 1) && add_opencv("Phase", phase);

} // namespace
} // namespace arm_compute::test
