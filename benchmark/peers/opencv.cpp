#include "benchmark/peers/peer.h"

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

namespace arm_compute::test {
namespace {

/// The tensor's own memory, as rows of dimension 0.
cv::Mat matrix(const Tensors& t, const std::string& name) {
    const TensorInfo& info = *t[name]->info();
    needs(info.data_type() != DataType::F16, "U8, S16 or F32");
    const int type = info.data_type() == DataType::U8 ? CV_8U : info.data_type() == DataType::S16 ? CV_16S : CV_32F;
    return {static_cast<int>(info.tensor_shape().total_size_upper(1)), extent(t, name, 0), type, &t.at<uint8_t>(name)};
}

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

bool add(const char* fixture, Kernel (*configure)(const Params&, const Tensors&), double extra_error = 0) {
    return add_implementation({.name = "OpenCV", .fixture = fixture, .configure = configure,
                               .set_threads = [](unsigned threads) { cv::setNumThreads(static_cast<int>(threads)); }, .is_peer = true, .extra_error = extra_error});
}

// OpenCV's blur rounds where ours truncates.
const bool registered = add("ArithmeticAddition", addition) && add("Gaussian5x5", gaussian, 1);

} // namespace
} // namespace arm_compute::test
