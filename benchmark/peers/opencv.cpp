#include "benchmark/peers/opencv.h"

namespace arm_compute::test {
namespace {

Kernel addition(const Params& p, const Tensors& t) {
    const cv::Mat a = matrix(t, "input1"), b = matrix(t, "input2"), sum = matrix(t, "output");
    needs(a.size == sum.size && b.size == sum.size, "equal shapes");
    needs(p.text("ConvertPolicy") == "SATURATE" && !activation(p).enabled(), "saturation and no activation");
    return {[=] { cv::add(a, b, sum, cv::noArray(), sum.type()); }};
}

const bool registered = add_opencv("ArithmeticAddition", addition);

} // namespace
} // namespace arm_compute::test
