#include "reference/geometry.h"

#include "reference/truncation.h"

#include <cfloat>
#include <optional>

namespace arm_compute::reference {
namespace {

using enum InterpolationPolicy;

/// One plane of an image, and its border.
class Plane {
public:
    Plane(const Array& image, const Sampling& sampling, const Index& within = {}, size_t x_dimension = 0)
        : image_(image), sampling_(sampling), within_(within), x_dimension_(x_dimension) {}

    Expected pixel(double x, double y) const {
        Index index = within_;
        bool inside = true;
        for (const auto& [d, position] : {std::pair(x_dimension_, x), {x_dimension_ + 1, y}}) {
            const double nearest = std::clamp(position, 0.0, static_cast<double>(image_.shape()[d] - 1));
            index[d] = static_cast<size_t>(nearest);
            inside = inside && nearest == position;
        }
        if (inside || sampling_.border_mode == BorderMode::REPLICATE) return {image_.at(index)};
        return sampling_.border_mode == BorderMode::CONSTANT ? Expected{sampling_.constant} : Expected::anything();
    }

    /// `error` is what the implementation's weights may add to the result.
    Expected bilinear(double u, double v, double error) const {
        double sum = 0, magnitude = 0;
        for (const double y : {std::floor(v), std::floor(v) + 1})
            for (const double x : {std::floor(u), std::floor(u) + 1}) {
                const double weight = (1 - std::abs(u - x)) * (1 - std::abs(v - y));
                if (weight == 0) continue;
                const Expected tap = pixel(x, y);
                if (!tap.is_defined()) return tap;
                sum += weight * tap.value;
                if (std::isfinite(tap.value)) magnitude += std::abs(tap.value);
            }
        if (magnitude > FLT_MAX / 2) return Expected::anything();
        // Each of two blends rounds its two weights, their products and the sum.
        error += 8 * unit_roundoff * magnitude;
        if (is_data_type_quantized(image_.type())) return {sum, error};
        if (!is_data_type_float(image_.type())) return truncated(sum, error);
        return std::isfinite(sum) ? rounded_to(image_.type(), {sum, error + 4 * FLT_MIN}) : Expected{sum};
    }

    Expected mean(std::array<double, 2> centre, std::array<double, 2> radius) const {
        double sum = 0;
        for (auto dy = static_cast<int>(-radius[1]); dy <= radius[1]; ++dy)
            for (auto dx = static_cast<int>(-radius[0]); dx <= radius[0]; ++dx) {
                const Expected tap = pixel(centre[0] + dx, centre[1] + dy);
                if (!tap.is_defined()) return tap;
                sum += tap.value;
            }
        return {std::floor(sum / ((2 * radius[0] + 1) * (2 * radius[1] + 1)))};
    }

    /// Whether a point within the bounds of (u, v) has the nearest pixel `got`.
    bool may_give(const Expected& u, const Expected& v, double got) const {
        for (const double y : {v.value - v.bound, v.value + v.bound})
            for (const double x : {u.value - u.bound, u.value + u.bound}) {
                const Expected tap = pixel(std::floor(x), std::floor(y));
                if (!tap.is_defined() || tap.value == got) return true;
            }
        return false;
    }

private:
    const Array& image_;
    Sampling sampling_;
    Index within_;
    size_t x_dimension_;
};

/// The definition takes this product in F32.
float scaled(double x, double from, double to) {
    return static_cast<float>(x) * static_cast<float>(from / to);
}

/// Where one output of Scale lies along one axis of the input.
struct Position {
    Position(const Array& image, const Scaling& scaling, const Index& index, size_t axis)
        : dimension(axis + (scaling.layout == DataLayout::NHWC ? 1 : 0)), x(static_cast<double>(index[dimension])),
          from(static_cast<double>(image.shape()[dimension])),
          to(static_cast<double>(axis == 0 ? scaling.width : scaling.height)),
          shift(scaling.origin == SamplingPolicy::CENTER ? 0.5 : 0), align_corners(scaling.align_corners) {}

    double exact() const { return align_corners ? x * (from - 1) / std::max(to - 1, 1.0) : (x + shift) * from / to; }
    double nearest() const {
        return std::min(std::floor(align_corners ? exact() : scaled(x + shift, from, to)), from - 1);
    }
    double area_centre() const { return std::floor(scaled(x + 0.5, from, to) - 0.5F); }
    double area_radius() const { return std::ceil(from / to / 2); }

    size_t dimension;
    double x, from, to, shift;
    bool align_corners;
};

bool takes_nearest(const Scaling& scaling, const Position& u, const Position& v) {
    return scaling.sampling.policy == NEAREST_NEIGHBOR ||
           (scaling.sampling.policy == AREA && u.to >= u.from && v.to >= v.from);
}

/// A source point, with the error that computing it in F32 allows. Nothing where that is half a pixel or more.
std::optional<std::array<Expected, 2>> source_point(const Homography& matrix, const Index& index) {
    const auto row = [&](size_t r) {
        Sum sum;
        sum.add(matrix[r] * static_cast<double>(index[0]));
        sum.add(matrix[r + 3] * static_cast<double>(index[1]));
        sum.add(matrix[r + 6]);
        return sum.expected();
    };
    const Expected z = row(2);
    std::array point{row(0), row(1)};
    if (z.value == 1 && z.bound == 0) return point;
    if (std::abs(z.value) <= z.bound) return std::nullopt;
    for (Expected& coordinate : point) {
        const double ratio = coordinate.value / z.value, gpu_division = 5 * unit_roundoff * std::abs(ratio);
        coordinate = {ratio,
                      (coordinate.bound + std::abs(ratio) * z.bound) / (std::abs(z.value) - z.bound) + gpu_division};
        if (coordinate.bound >= 0.5) return std::nullopt;
    }
    return point;
}

/// A quantised output, from a value among the image's own integers. `scaling` may give it another scale and offset.
Expected requantized(const Array& image, const Scaling& scaling, Expected stored) {
    if (!is_data_type_quantized(image.type()) || !stored.is_defined()) return stored;
    const auto [scale, offset] = image.quantization().uniform();
    // Blending in F32 rounds values of up to 255 steps about eight times.
    return stored_in({image.type(), scaling.quantization.empty() ? image.quantization() : scaling.quantization},
                     {scale * (stored.value - offset), scale * (stored.bound + 8 * 255 * unit_roundoff)});
}

} // namespace

size_t nearest_to_centre(size_t x, size_t from, size_t to) {
    return static_cast<size_t>(
        scaled(static_cast<double>(x) + 0.5, static_cast<double>(from), static_cast<double>(to)));
}

Oracle scale(const Array& image, const Scaling& scaling) {
    return [&image, scaling](const Index& index) {
        const Position u(image, scaling, index, 0), v(image, scaling, index, 1);
        const Plane plane(image, scaling.sampling, index, u.dimension);
        if (takes_nearest(scaling, u, v)) return requantized(image, scaling, plane.pixel(u.nearest(), v.nearest()));
        if (scaling.sampling.policy == AREA)
            return plane.mean({u.area_centre(), v.area_centre()}, {u.area_radius(), v.area_radius()});
        // Bytes may be blended with 7 bits after the point: 1.5 units for each of two blends, and for U8 2 added before
        // truncating.
        const bool rounds_bytes = is_data_type_quantized(image.type()) && scaling.quantization.empty();
        const double error = image.type() == DataType::U8 ? 5.0 / 128 : rounds_bytes ? 3.0 / 128 : 0;
        return requantized(image, scaling, plane.bilinear(u.exact() - u.shift, v.exact() - v.shift, error));
    };
}

bool is_tied_nearest(const Array& image, const Scaling& scaling, const Index& index, double got) {
    const Position u(image, scaling, index, 0), v(image, scaling, index, 1);
    const auto within_error = [](const Position& p) { return Expected{p.exact(), 2 * unit_roundoff * p.exact()}; };
    return takes_nearest(scaling, u, v) && !scaling.align_corners &&
           Plane(image, scaling.sampling, index, u.dimension).may_give(within_error(u), within_error(v), got);
}

Oracle warp(const Array& image, const Homography& matrix, const Sampling& sampling) {
    return [plane = Plane(image, sampling), matrix, sampling](const Index& index) {
        const auto point = source_point(matrix, index);
        if (!point) return Expected::anything();
        const auto [u, v] = *point;
        if (sampling.policy == NEAREST_NEIGHBOR) return plane.pixel(std::floor(u.value), std::floor(v.value));
        return plane.bilinear(u.value, v.value, 255 * (u.bound + v.bound + 4 * unit_roundoff));
    };
}

bool is_tied_nearest(const Array& image, const Homography& matrix, const Sampling& sampling, const Index& index,
                     double got) {
    const auto point = source_point(matrix, index);
    return sampling.policy == NEAREST_NEIGHBOR && point &&
           Plane(image, sampling).may_give((*point)[0], (*point)[1], got);
}

Oracle remap(const Array& image, const Array& map_x, const Array& map_y, const Sampling& sampling) {
    return [plane = Plane(image, sampling), &map_x, &map_y, sampling](const Index& index) {
        const auto finite = [](double value) { return std::isnan(value) ? -1e12 : std::clamp(value, -1e12, 1e12); };
        const double u = finite(map_x.at(index)), v = finite(map_y.at(index));
        if (sampling.policy == NEAREST_NEIGHBOR) return plane.pixel(std::trunc(u), std::trunc(v));
        return plane.bilinear(u, v, 255 * 4 * unit_roundoff);
    };
}

} // namespace arm_compute::reference
