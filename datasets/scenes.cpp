#include "datasets/scenes.h"

#include "reference/plane.h"

namespace arm_compute::test {
namespace {

using Canvas = reference::Plane<double>;

Canvas grey_canvas(const reference::Array& image) {
    Canvas canvas(static_cast<int>(image.shape()[0]), static_cast<int>(image.shape()[1]));
    canvas.for_each([&](int x, int y) { canvas(x, y) = 128; });
    return canvas;
}

void store(const Canvas& canvas, reference::Array& image) {
    size_t position = 0;
    canvas.for_each([&](int x, int y) { image.set(position++, std::round(std::clamp(canvas(x, y), 0.0, 255.0))); });
}

/// Adds random values on a grid of `spacing`, interpolated between.
void add_blotches(Canvas& canvas, int spacing, double amplitude, Random& random) {
    Canvas grid(canvas.width / spacing + 2, canvas.height / spacing + 2);
    grid.for_each([&](int x, int y) { grid(x, y) = amplitude * (2 * random.unit() - 1); });
    canvas.for_each([&](int x, int y) {
        const int column = x / spacing, row = y / spacing;
        const auto along = [&](int at) {
            return grid(column, at) + (grid(column + 1, at) - grid(column, at)) * (x % spacing) / spacing;
        };
        canvas(x, y) += along(row) + (along(row + 1) - along(row)) * (y % spacing) / spacing;
    });
}

/// A soft shape is added with smooth edges, and a hard one inverts black and white.
void add_shape(Canvas& canvas, bool hard, Random& random) {
    const double largest = std::min(60.0, std::max(canvas.width, canvas.height) / 4.0);
    const double centre_x = random.unit() * canvas.width, centre_y = random.unit() * canvas.height;
    const double long_side = 2 + largest * random.unit(), short_side = 1 + long_side * random.unit();
    const double contrast = 240 * random.unit() - 120, kind = random.unit();
    const double slope = kind < 0.5 ? 0 : 2 * random.unit() - 1, stretch = std::sqrt(1 + slope * slope);
    const int reach = static_cast<int>(1.5 * long_side) + 2;
    for (int y = static_cast<int>(centre_y) - reach; y <= centre_y + reach; ++y)
        for (int x = static_cast<int>(centre_x) - reach; x <= centre_x + reach; ++x) {
            if (!canvas.contains(x, y)) continue;
            const double u = (x - centre_x + slope * (y - centre_y)) / stretch,
                         v = (y - centre_y - slope * (x - centre_x)) / stretch;
            const double depth = kind < 0.25 ? long_side - std::sqrt(u * u + v * v)
                                             : std::min(long_side - std::abs(u), short_side - std::abs(v));
            canvas(x, y) = !hard       ? canvas(x, y) + contrast * std::clamp(depth, 0.0, 1.0)
                           : depth > 0 ? 255 - canvas(x, y)
                                       : canvas(x, y);
        }
}

} // namespace

void draw_shapes(reference::Array& image, FillKind kind, Random& random) {
    if (kind == FillKind::Noise) return fill(image, {}, kind, 1, random);
    const bool hard = kind == FillKind::Special;
    Canvas canvas = grey_canvas(image);
    if (hard) {
        canvas.for_each([&](int x, int y) { canvas(x, y) = 0; });
    } else {
        for (const auto& [spacing, amplitude] : {std::pair{64, 40.0}, {16, 20.0}, {4, 9.0}, {1, 3.0}})
            add_blotches(canvas, spacing, amplitude, random);
    }
    for (size_t i = 0; i < 6 + image.size() / 2500; ++i) add_shape(canvas, hard, random);
    store(canvas, image);
}

void draw_texture(reference::Array& image, Random& random) {
    Canvas canvas = grey_canvas(image);
    for (int spacing = 4; spacing <= 64; spacing *= 2) add_blotches(canvas, spacing, 20 + spacing / 2.0, random);
    store(canvas, image);
}

void draw_moved(reference::Array& image, const reference::Array& source, double dx, double dy, double scale) {
    const reference::Plane<uint8_t> pixels(source);
    const double half = 0.5 / scale;
    const auto overlap = [&](int pixel, double centre) {
        return std::min(pixel + 0.5, centre + half) - std::max(pixel - 0.5, centre - half);
    };
    Canvas canvas = grey_canvas(image);
    canvas.for_each([&](int x, int y) {
        const double u = x / scale - dx, v = y / scale - dy;
        double sum = 0;
        for (auto row = static_cast<int>(std::floor(v - half + 0.5)); row - 0.5 < v + half; ++row)
            for (auto column = static_cast<int>(std::floor(u - half + 0.5)); column - 0.5 < u + half; ++column)
                sum += overlap(column, u) * overlap(row, v) * pixels(column, row, {BorderMode::REPLICATE});
        canvas(x, y) = sum * scale * scale;
    });
    store(canvas, image);
}

} // namespace arm_compute::test
