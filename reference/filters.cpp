#include "reference/filters.h"

#include <algorithm>
#include <optional>

namespace arm_compute::reference {
namespace {

/// The pixel at an offset from `centre`; nothing if the border leaves it undefined.
std::optional<double> neighbour(const Array& image, const Index& centre, int dx, int dy, BorderMode mode,
                                double constant) {
    const int64_t x = static_cast<int64_t>(centre[0]) + dx, y = static_cast<int64_t>(centre[1]) + dy;
    const int64_t inside_x = std::clamp<int64_t>(x, 0, static_cast<int64_t>(image.shape()[0]) - 1);
    const int64_t inside_y = std::clamp<int64_t>(y, 0, static_cast<int64_t>(image.shape()[1]) - 1);
    if ((x == inside_x && y == inside_y) || mode == BorderMode::REPLICATE)
        return image.at({static_cast<size_t>(inside_x), static_cast<size_t>(inside_y)});
    return mode == BorderMode::CONSTANT ? std::optional(constant) : std::nullopt;
}

/// The pixels around `centre`, row by row; none if any is undefined.
std::vector<double> neighbours(const Array& image, const Index& centre, int width, int height, BorderMode mode,
                               double constant) {
    std::vector<double> pixels;
    pixels.reserve(static_cast<size_t>(width) * height);
    for (int dy = -height / 2; dy <= height / 2; ++dy)
        for (int dx = -width / 2; dx <= width / 2; ++dx) {
            const auto pixel = neighbour(image, centre, dx, dy, mode, constant);
            if (!pixel) return {};
            pixels.push_back(*pixel);
        }
    return pixels;
}

} // namespace

Neighbourhood Neighbourhood::separable(const std::vector<int>& across, const std::vector<int>& down) {
    Neighbourhood product{static_cast<int>(across.size()), static_cast<int>(down.size()), {}};
    for (const int y : down)
        for (const int x : across) product.values.push_back(x * y);
    return product;
}

Oracle correlation(const Array& image, const Neighbourhood& weights, double divisor, DataType type, BorderMode mode,
                   double constant) {
    return [=, &image](const Index& i) {
        const std::vector<double> pixels = neighbours(image, i, weights.width, weights.height, mode, constant);
        if (pixels.empty()) return Expected::anything();
        int64_t sum = 0;
        for (size_t k = 0; k < pixels.size(); ++k) sum += weights.values[k] * static_cast<int64_t>(pixels[k]);
        const int64_t quotient = sum / static_cast<int64_t>(divisor);
        return Expected{std::clamp(static_cast<double>(quotient), format_of(type).lowest, format_of(type).highest)};
    };
}

Oracle gaussian5x5(const Array& image, BorderMode mode, double constant) {
    const std::vector binomial{1, 4, 6, 4, 1};
    return correlation(image, Neighbourhood::separable(binomial, binomial), 256, DataType::U8, mode, constant);
}

Oracle non_linear_filter(const Array& image, NonLinearFilterFunction function, const Neighbourhood& mask,
                         BorderMode mode, double constant) {
    return [=, &image](const Index& i) {
        const std::vector<double> pixels = neighbours(image, i, mask.width, mask.height, mode, constant);
        if (pixels.empty()) return Expected::anything();
        std::vector<double> used;
        used.reserve(pixels.size());
        for (size_t k = 0; k < pixels.size(); ++k)
            if (mask.values[k] == 255) used.push_back(pixels[k]);
        std::ranges::sort(used);
        return Expected{function == NonLinearFilterFunction::MIN   ? used.front()
                        : function == NonLinearFilterFunction::MAX ? used.back()
                                                                   : used[used.size() / 2]};
    };
}

Oracle non_maxima_suppression(const Array& image, BorderMode mode) {
    return [=, &image](const Index& i) {
        const std::vector<double> pixels =
            neighbours(image, i, 3, 3, mode == BorderMode::UNDEFINED ? mode : BorderMode::CONSTANT, 0);
        if (pixels.empty()) return Expected::anything();
        const double centre = pixels[4];
        bool kept = true;
        for (size_t k = 0; k < 4; ++k) kept = kept && centre >= pixels[k] && centre > pixels[5 + k];
        return Expected{kept ? centre : 0};
    };
}

Oracle fill_border(const Array& frame, size_t channels, const PaddingSize& padding, size_t width, BorderMode mode,
                   double constant) {
    return [=, &frame](const Index& i) {
        const size_t x = i[0] / channels, y = i[1];
        const size_t inside_x = std::clamp<size_t>(x, padding.left, frame.shape()[0] / channels - padding.right - 1);
        const size_t inside_y = std::clamp<size_t>(y, padding.top, frame.shape()[1] - padding.bottom - 1);
        const size_t distance =
            std::max(std::max(x, inside_x) - std::min(x, inside_x), std::max(y, inside_y) - std::min(y, inside_y));
        if (distance == 0 || distance > width || mode == BorderMode::UNDEFINED) return Expected{frame.at(i)};
        Index nearest = i;
        nearest[0] = inside_x * channels + i[0] % channels;
        nearest[1] = inside_y;
        return Expected{mode == BorderMode::CONSTANT ? constant : frame.at(nearest)};
    };
}

} // namespace arm_compute::reference
