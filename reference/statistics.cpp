#include "reference/statistics.h"

namespace arm_compute::reference {
namespace {

template <class Beats>
Extreme extreme_of(const Array& image, const Beats& beats) {
    Extreme extreme;
    for (size_t i = 0; i < image.size(); ++i)
        if (std::isnan(extreme.value) || beats(image[i], extreme.value)) extreme.value = image[i];
    for (size_t i = 0; i < image.size(); ++i)
        if (image[i] == extreme.value) extreme.places.push_back(index_in(image.shape(), i));
    return extreme;
}

} // namespace

Oracle histogram(const Array& image, size_t bins, int64_t offset, int64_t range) {
    std::vector<double> counts(bins);
    for (size_t i = 0; i < image.size(); ++i) {
        const auto value = static_cast<int64_t>(image[i]);
        if (value >= offset && value < offset + range) ++counts[(value - offset) * bins / range];
    }
    return [counts](const Index& i) { return Expected{counts[i[0]]}; };
}

Oracle equalize_histogram(const Array& image) {
    std::array<double, 256> cdf{};
    for (size_t i = 0; i < image.size(); ++i) ++cdf.at(static_cast<size_t>(image[i]));
    std::partial_sum(cdf.begin(), cdf.end(), cdf.begin());
    const double first = *std::ranges::find_if(cdf, [](double count) { return count > 0; });
    return [&image, cdf, first](const Index& i) {
        const double value = image.at(i), others = cdf.back() - first;
        return Expected{others == 0 ? value : std::round(255 * (cdf.at(static_cast<size_t>(value)) - first) / others)};
    };
}

Oracle integral_image(const Array& image) {
    const size_t width = image.shape()[0];
    std::vector<uint32_t> sums(image.size());
    for (size_t i = 0; i < image.size(); ++i) {
        const bool left = i % width > 0, above = i >= width;
        sums[i] = static_cast<uint32_t>(image[i]) + (left ? sums[i - 1] : 0) + (above ? sums[i - width] : 0) -
                  (left && above ? sums[i - width - 1] : 0);
    }
    return [sums = std::move(sums), width](const Index& i) {
        return Expected{static_cast<double>(sums[i[1] * width + i[0]])};
    };
}

Oracle mean_and_deviation(const Array& image) {
    const auto count = static_cast<double>(image.size());
    double sum = 0, squares = 0;
    for (size_t i = 0; i < image.size(); ++i) sum += image[i];
    for (size_t i = 0; i < image.size(); ++i) squares += (image[i] - sum / count) * (image[i] - sum / count);
    return [=](const Index& i) {
        // Sums of integers are exact. The bound is for `count` roundings in double, here or in an implementation.
        const double value = i[0] == 0 ? sum / count : std::sqrt(squares / count);
        return rounded_to(DataType::F32, {value, value * count * 0x1p-52});
    };
}

Extreme minimum_of(const Array& image) {
    return extreme_of(image, std::less());
}

Extreme maximum_of(const Array& image) {
    return extreme_of(image, std::greater());
}

} // namespace arm_compute::reference
