#include "reference/pixel.h"

#include "reference/pointwise.h"

namespace arm_compute::reference {
namespace {

double blend(double x, double mean, double alpha) {
    return mean + alpha * (x - mean);
}

} // namespace

double absolute_difference(double a, double b) {
    return std::min(std::abs(a - b), 32767.0);
}

double accumulated(double x, double sum) {
    return std::min(sum + x, 32767.0);
}

double accumulated_square(double x, double sum, size_t shift) {
    return accumulated(std::floor(x * x / std::exp2(shift)), sum);
}

double accumulated_weighted(double x, double mean, double alpha) {
    return std::floor(blend(x, mean, alpha));
}

bool is_valid_weighted(double x, double mean, double alpha, double got) {
    return got == std::floor(blend(x, mean, alpha) + 1.0 / 128);
}

double bitwise_and(double a, double b) {
    return static_cast<int>(a) & static_cast<int>(b);
}

double bitwise_or(double a, double b) {
    return static_cast<int>(a) | static_cast<int>(b);
}

double bitwise_xor(double a, double b) {
    return static_cast<int>(a) ^ static_cast<int>(b);
}

double bitwise_not(double x) {
    return 255 - x;
}

double depth_converted(double x, DataType to, ConvertPolicy policy, size_t shift) {
    return to == DataType::U8 ? converted(std::floor(x / std::exp2(shift)), to, policy) : x * std::exp2(shift);
}

double thresholded(double x, const ThresholdKernelInfo& info) {
    const bool passes =
        info.type == ThresholdType::BINARY ? x > info.threshold : x >= info.threshold && x <= info.upper;
    return passes ? info.true_value : info.false_value;
}

double looked_up(double x, const Array& table) {
    const auto entries = static_cast<double>(table.size());
    const double origin = table.type() == DataType::U8 ? 0 : std::floor(entries / 2);
    return table[static_cast<size_t>(std::clamp(x + origin, 0.0, entries - 1))];
}

} // namespace arm_compute::reference
