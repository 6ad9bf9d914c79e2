#include "reference/filters.h"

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

} // namespace

Oracle gaussian5x5(const Array& image, BorderMode mode, double constant) {
    return [&image, mode, constant](const Index& i) {
        constexpr std::array weights{1, 4, 6, 4, 1};
        double sum = 0;
        for (int dy = -2; dy <= 2; ++dy)
            for (int dx = -2; dx <= 2; ++dx) {
                const auto pixel = neighbour(image, i, dx, dy, mode, constant);
                if (!pixel) return Expected::anything();
                sum += weights.at(dx + 2) * weights.at(dy + 2) * *pixel;
            }
        return Expected{std::floor(sum / 256)};
    };
}

} // namespace arm_compute::reference
