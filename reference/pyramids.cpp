#include "reference/pyramids.h"

#include "reference/filters.h"
#include "reference/geometry.h"

#include <memory>

namespace arm_compute::reference {
namespace {

/// Every element of an oracle's image, and a 1 for each that is undefined.
struct Evaluated {
    Evaluated(const Oracle& oracle, const TensorShape& shape) : pixels(shape, DataType::U8), undefined(pixels) {
        for (size_t i = 0; i < pixels.size(); ++i) {
            const Expected pixel = oracle(index_in(shape, i));
            pixels.set(i, pixel.value);
            undefined.set(i, pixel.is_defined() ? 0 : 1);
        }
    }

    Array pixels, undefined;
};

/// Gaussian5x5 of a level, or with `residual` the level less that.
Oracle filtered_level(const Array& image, const Pyramid& pyramid, size_t level, bool residual) {
    const auto sharp = std::make_shared<Evaluated>(gaussian_level(image, pyramid, level), pyramid.shapes.at(level));
    const BorderMode mode = pyramid.border_mode;
    const Oracle blur = gaussian5x5(sharp->pixels, mode, pyramid.constant);
    const Oracle undefined_taps = correlation(sharp->undefined, {5, 5, std::vector(25, 1)}, 1, DataType::U8, mode, 0);
    return [=](const Index& index) {
        const Expected soft = blur(index);
        if (!soft.is_defined() || (mode == BorderMode::UNDEFINED && undefined_taps(index).value > 0))
            return Expected::anything();
        return Expected{residual ? sharp->pixels.at(index) - soft.value : soft.value};
    };
}

/// Which pixel of an image of `from` Scale takes for `index` in one of `to`.
Index nearest_pixel(const Index& index, const TensorShape& from, const TensorShape& to) {
    return {nearest_to_centre(index[0], from[0], to[0]), nearest_to_centre(index[1], from[1], to[1])};
}

} // namespace

Oracle gaussian_level(const Array& image, const Pyramid& pyramid, size_t level) {
    if (level == 0) return [&image](const Index& index) { return Expected{image.at(index)}; };
    return [blur = blurred_level(image, pyramid, level - 1), halves = pyramid.halves,
            from = pyramid.shapes.at(level - 1), to = pyramid.shapes.at(level)](const Index& index) {
        const auto doubled = [&](size_t d) { return from[d] % 2 == 1 ? 2 * index[d] : 2 * index[d] + 1; };
        return blur(halves ? Index{doubled(0), doubled(1)} : nearest_pixel(index, from, to));
    };
}

Oracle blurred_level(const Array& image, const Pyramid& pyramid, size_t level) {
    return filtered_level(image, pyramid, level, false);
}

Oracle laplacian_level(const Array& image, const Pyramid& pyramid, size_t level) {
    return filtered_level(image, pyramid, level, true);
}

Oracle laplacian_reconstruction(const std::vector<const Array*>& levels, const Array& low) {
    return [levels, &low](const Index& index) {
        std::vector<Index> path{index};
        for (size_t i = 1; i < levels.size(); ++i)
            path.push_back(nearest_pixel(path.back(), levels[i]->shape(), levels[i - 1]->shape()));
        double sum = low.at(path.back());
        for (size_t i = levels.size(); i-- > 0;) sum = std::clamp(sum + levels[i]->at(path[i]), -32768.0, 32767.0);
        return Expected{std::clamp(sum, 0.0, 255.0)};
    };
}

} // namespace arm_compute::reference
