#include "reference/pyramids.h"

#include "reference/filters.h"
#include "reference/geometry.h"

#include <memory>

namespace arm_compute::reference {
namespace {

/// Every element of an oracle's image, with NaN where it is undefined.
std::shared_ptr<Array> evaluated(const Oracle& oracle, const TensorShape& shape) {
    auto image = std::make_shared<Array>(shape, DataType::F32);
    for (size_t i = 0; i < image->size(); ++i) {
        const Expected pixel = oracle(index_in(shape, i));
        image->set(i, pixel.is_defined() ? pixel.value : NAN);
    }
    return image;
}

Expected defined_unless_nan(double value) {
    return std::isnan(value) ? Expected::anything() : Expected{value};
}

/// Gaussian5x5 of a level, or with `residual` the level less that.
Oracle filtered_level(const Array& image, const Pyramid& pyramid, size_t level, bool residual) {
    const auto sharp = evaluated(gaussian_level(image, pyramid, level), pyramid.shapes.at(level));
    return [sharp, residual, blur = gaussian5x5(*sharp, pyramid.border_mode, pyramid.constant)](const Index& index) {
        const Expected soft = blur(index);
        return soft.is_defined() ? defined_unless_nan(residual ? sharp->at(index) - soft.value : soft.value) : soft;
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
