#include "reference/features.h"

namespace arm_compute::reference {
namespace {

constexpr Surround zeros{BorderMode::CONSTANT, 0};
/// The first four come before the centre in raster order.
constexpr std::array<Coordinates2D, 8> neighbours{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

std::pair<Plane<int>, Plane<int>> sobel(const Array& image, int size, Surround surround) {
    using Taps = std::vector<int>;
    const Taps derivative = size == 3   ? Taps{-1, 0, 1}
                            : size == 5 ? Taps{-1, -2, 0, 2, 1}
                                        : Taps{-1, -4, -5, 0, 5, 4, 1};
    const Taps smoothing = size == 3 ? Taps{1, 2, 1} : size == 5 ? Taps{1, 4, 6, 4, 1} : Taps{1, 6, 15, 20, 15, 6, 1};
    const Plane<uint8_t> pixels(image);
    Plane<int> gx(pixels.width, pixels.height), gy = gx;
    pixels.for_each([&](int x, int y) {
        for (int row = 0; row < size; ++row)
            for (int column = 0; column < size; ++column) {
                const int pixel = pixels(x + column - size / 2, y + row - size / 2, surround);
                gx(x, y) += derivative[column] * smoothing[row] * pixel;
                gy(x, y) += smoothing[column] * derivative[row] * pixel;
            }
    });
    return {std::move(gx), std::move(gy)};
}

/// Whether 9 contiguous differences of the ring are all above `threshold`, or all below its negative.
bool has_arc(const std::array<int, 16>& differences, double threshold) {
    for (const int sign : {1, -1})
        for (int i = 0, run = 0; i < 16 + 8; ++i) {
            run = sign * differences[i % 16] > threshold ? run + 1 : 0;
            if (run == 9) return true;
        }
    return false;
}

} // namespace

Plane<uint8_t> canny_edges(const Array& image, int upper, int lower, int gradient_size, int norm, Surround surround,
                           const CannyConventions& conventions) {
    const auto gradients = sobel(image, gradient_size, surround);
    const Plane<int>&gx = gradients.first, &gy = gradients.second;
    Plane<double> magnitudes(gx.width, gx.height);
    gx.for_each([&](int x, int y) {
        const double a = gx(x, y), b = gy(x, y),
                     size = norm == 1 ? std::abs(a) + std::abs(b) : std::sqrt(a * a + b * b);
        magnitudes(x, y) = conventions.rounds_magnitude ? std::round(size) : size;
    });

    constexpr uint8_t weak = 1, edge = 255;
    const Surround around = conventions.magnitude_has_border ? surround : zeros;
    Plane<uint8_t> result(gx.width, gx.height);
    std::vector<Coordinates2D> reached;
    const auto classify = [&](int x, int y) {
        const double across = std::abs(gx(x, y)), down = std::abs(gy(x, y)), size = magnitudes(x, y);
        const int dy = down < across * conventions.tan_eighth ? 0 : 1;
        const int dx = down > across * (conventions.tan_eighth + 2)  ? 0
                       : dy == 0 || (gx(x, y) < 0) == (gy(x, y) < 0) ? 1
                                                                     : -1;
        const double before = magnitudes(x - dx, y - dy, around), after = magnitudes(x + dx, y + dy, around);
        const bool wins_tie = conventions.first_of_tie_wins && dx * dy == 0 && size == after;
        if (size <= lower || size <= before || (size <= after && !wins_tie)) return;
        result(x, y) = size > upper ? edge : weak;
        if (size > upper) reached.push_back({x, y});
    };
    gx.for_each(classify, surround.margin(gradient_size / 2 + 1));

    while (!reached.empty()) {
        const auto [x, y] = reached.back();
        reached.pop_back();
        for (const auto [dx, dy] : neighbours)
            if (result(x + dx, y + dy, zeros) == weak) {
                result(x + dx, y + dy) = edge;
                reached.push_back({x + dx, y + dy});
            }
    }
    result.for_each([&](int x, int y) { result(x, y) = result(x, y) == edge ? edge : 0; });
    return result;
}

std::vector<KeyPoint> fast_corners(const Array& image, double threshold, bool suppress, Surround surround,
                                   bool last_of_tie_wins) {
    constexpr std::array across{0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
    constexpr std::array down{-3, -3, -2, -1, 0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3};
    const Plane<uint8_t> pixels(image);
    Plane<int> strengths(pixels.width, pixels.height);
    pixels.for_each([&](int x, int y) {
        std::array<int, 16> differences{};
        for (size_t i = 0; i < 16; ++i) differences[i] = pixels(x + across[i], y + down[i], surround) - pixels(x, y);
        if (!has_arc(differences, threshold)) return;
        int passed = static_cast<int>(threshold);
        while (suppress && has_arc(differences, passed + 1)) ++passed;
        strengths(x, y) = suppress ? passed : 1;
    });

    std::vector<KeyPoint> corners;
    const auto list = [&](int x, int y) {
        bool kept = strengths(x, y) > 0;
        for (size_t i = 0; i < neighbours.size() && suppress && kept; ++i) {
            const int rival = strengths(x + neighbours[i].x, y + neighbours[i].y, zeros);
            kept = strengths(x, y) > rival || (strengths(x, y) == rival && i < 4 && last_of_tie_wins);
        }
        if (kept)
            corners.push_back({.x = x, .y = y, .strength = static_cast<float>(strengths(x, y)), .tracking_status = 1});
    };
    pixels.for_each(list, surround.margin(suppress ? 4 : 3));
    return corners;
}

std::vector<Finding> harris_maxima(const Array& image, double threshold, double sensitivity, int gradient_size,
                                   int block_size, Surround surround) {
    const auto gradients = sobel(image, gradient_size, surround);
    const Plane<int>&gx = gradients.first, &gy = gradients.second;
    const double scale = 1 / (255 * std::exp2(gradient_size - 1) * block_size);
    // A sum of n products is off by at most n roundings, and a product of two sums by twice that. The two products in
    // the determinant are together at most half of trace^2.
    const double relative_error = (2 * block_size * block_size + 8) * unit_roundoff * (0.5 + std::abs(sensitivity));
    Plane<Expected> strengths(gx.width, gx.height);
    gx.for_each([&](int x, int y) {
        double xx = 0, yy = 0, xy = 0;
        for (int row = y - block_size / 2; row <= y + block_size / 2; ++row)
            for (int column = x - block_size / 2; column <= x + block_size / 2; ++column) {
                const double a = gx(column, row, surround) * scale, b = gy(column, row, surround) * scale;
                xx += a * a;
                yy += b * b;
                xy += a * b;
            }
        const double trace = xx + yy;
        strengths(x, y) = {xx * yy - xy * xy - sensitivity * trace * trace, relative_error * trace * trace};
    });

    std::vector<Finding> maxima;
    const auto list = [&](int x, int y) {
        const Expected own = strengths(x, y);
        bool possible = own.value + own.bound > threshold, certain = own.value - own.bound > threshold;
        for (const auto [dx, dy] : neighbours) {
            if (!possible || !gx.contains(x + dx, y + dy)) continue;
            const Expected rival = strengths(x + dx, y + dy);
            possible = own.value + own.bound >= rival.value - rival.bound;
            certain = certain && own.value - own.bound > rival.value + rival.bound;
        }
        if (possible) maxima.push_back({x, y, own, certain});
    };
    gx.for_each(list, surround.margin(gradient_size / 2 + block_size / 2 + 1));
    return maxima;
}

} // namespace arm_compute::reference
