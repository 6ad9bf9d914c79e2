#include "operators/geometry/sampling.h"

#include "core/require.h"
#include "core/sizes.h"

#include <cmath>

namespace arm_compute::geometry {
namespace {

/// floor((x + before) * from / to - after). It is in F32 so that ties fall as they do in ACL.
Axis single_taps(size_t from, size_t to, float before, float after) {
    const float ratio = static_cast<float>(from) / static_cast<float>(to);
    Axis axis(to);
    for (size_t x = 0; x < to; ++x) {
        const auto tap = static_cast<int>(std::floor((static_cast<float>(x) + before) * ratio - after));
        axis[x].first = axis[x].last = std::min(tap, static_cast<int>(from) - 1);
    }
    return axis;
}

/// The taps around the exact points (start + x * step) / unit, none of which is below -1.
Axis blended_taps(size_t count, int64_t start, int64_t step, int64_t unit) {
    Axis axis(count);
    int64_t point = start + unit;
    for (Taps& taps : axis) {
        const auto first = static_cast<int>(point / unit) - 1;
        const double fraction = static_cast<double>(point % unit) / static_cast<double>(unit);
        taps = fraction == 0 ? Taps{first, first} : Taps{first, first + 1, static_cast<float>(fraction)};
        point += step;
    }
    return axis;
}

} // namespace

Axis nearest_axis(size_t from, size_t to, SamplingPolicy sampling) {
    return single_taps(from, to, sampling == SamplingPolicy::CENTER ? 0.5F : 0, 0);
}

Axis scale_axis(size_t from, size_t to, const ScaleKernelInfo& info) {
    const auto in = static_cast<int64_t>(from), out = static_cast<int64_t>(to);
    if (info.interpolation_policy == InterpolationPolicy::AREA)
        return widened(single_taps(from, to, 0.5F, 0.5F), static_cast<int>(divide_up(from, 2 * to)));
    const bool nearest = info.interpolation_policy == InterpolationPolicy::NEAREST_NEIGHBOR;
    if (info.align_corners) {
        Axis axis = blended_taps(to, 0, in - 1, std::max<int64_t>(out - 1, 1));
        if (nearest)
            for (Taps& taps : axis) taps.last = taps.first;
        return axis;
    }
    if (nearest) return nearest_axis(from, to, info.sampling_policy);
    return blended_taps(to, info.sampling_policy == SamplingPolicy::CENTER ? in - out : 0, 2 * in, 2 * out);
}

Axis widened(Axis axis, int radius) {
    for (Taps& taps : axis) taps = {taps.first - radius, taps.last + radius};
    return axis;
}

void set_valid_span(TensorInfo& result, const TensorInfo& source, size_t dimension, const Axis& axis, BorderMode mode) {
    const int start = source.valid_region().start(dimension), end = source.valid_region().end(dimension);
    const bool bordered = mode != BorderMode::UNDEFINED;
    const bool open_start = bordered && start == 0,
               open_end = bordered && end == static_cast<int>(source.dimension(dimension));
    const auto first = std::ranges::find_if(axis, [&](const Taps& taps) { return open_start || taps.first >= start; });
    const auto past = std::find_if(first, axis.end(), [&](const Taps& taps) { return !open_end && taps.last >= end; });
    ValidRegion valid = result.valid_region();
    valid.anchor.set(dimension, static_cast<int>(first - axis.begin()));
    valid.shape.set(dimension, start == end ? 0 : static_cast<size_t>(past - first));
    result.set_valid_region(valid);
}

void check_border_mode(BorderMode mode) {
    require(mode >= BorderMode::UNDEFINED && mode <= BorderMode::REPLICATE, "border_mode {} is unknown",
            static_cast<int>(mode));
}

void check_sides(const char* name, const TensorInfo& info, DataLayout layout) {
    constexpr size_t max_side = size_t{1} << 23;
    const Planes planes(info, layout);
    require<LimitExceeded>(std::max(planes.width, planes.height) <= max_side, "{} is {}, but a side must be at most {}",
                           name, to_string(info.tensor_shape()), max_side);
}

Planes::Planes(const TensorInfo& info, DataLayout layout) {
    const size_t x = width_dimension(layout);
    channels = x == 0 ? 1 : info.dimension(0);
    const auto describe = [&](size_t d) { return std::pair(info.dimension(d), broadcast_stride_of(info, d)); };
    std::tie(width, pixel_stride) = describe(x);
    std::tie(height, row_stride) = describe(x + 1);
    std::tie(depth, depth_stride) = describe(x + 2);
    std::tie(batches, batch_stride) = describe(x + 3);
}

} // namespace arm_compute::geometry
