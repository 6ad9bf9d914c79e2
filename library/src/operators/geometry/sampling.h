#pragma once

#include "arm_compute/core/ITensor.h"
#include "arm_compute/core/ScaleKernelInfo.h"

#include <vector>

// Where a resized image reads its source. It is worked out once on the host, so all back ends pick the same pixels.
namespace arm_compute::geometry {

/// The first and last source pixel of one output pixel, along one axis. Either may lie outside the image.
struct Taps {
    int first, last;
    /// The share of `last` in a bilinear blend. A point on a pixel takes half of it twice: 0 * infinity would be NaN.
    float weight = 0.5F;

    size_t count() const { return static_cast<size_t>(last - first) + 1; }
};
using Axis = std::vector<Taps>;

Axis nearest_axis(size_t from, size_t to, SamplingPolicy sampling = SamplingPolicy::CENTER);
Axis scale_axis(size_t from, size_t to, const ScaleKernelInfo& info);
inline Axis identity_axis(size_t size) {
    return nearest_axis(size, size, SamplingPolicy::TOP_LEFT);
}
/// Each output also reads `radius` pixels to either side.
Axis widened(Axis axis, int radius);

/// Sets one dimension of result's valid region: the outputs all of whose taps are defined.
void set_valid_span(TensorInfo& result, const TensorInfo& source, size_t dimension, const Axis& axis, BorderMode mode);

/// Refuses an unknown mode, and a side whose positions F32 cannot tell apart.
void check_border_mode(BorderMode mode);
void check_sides(const char* name, const TensorInfo& info, DataLayout layout = DataLayout::NCHW);

/// What is read outside an image. UNDEFINED replicates.
struct Border {
    static constexpr int outside = -1;

    Border() = default;
    Border(BorderMode mode, float value) : constant(mode == BorderMode::CONSTANT), value(value) {}
    /// The pixel that stands in for `tap`, or `outside` if the constant does.
    int resolve(int tap, size_t size) const {
        const int inside = std::clamp(tap, 0, static_cast<int>(size) - 1);
        return constant && inside != tap ? outside : inside;
    }

    bool constant = false;
    float value = 0;
};

inline size_t width_dimension(DataLayout layout) {
    return layout == DataLayout::NHWC ? 1 : 0;
}

/// A tensor of either layout as planes of pixels with adjacent channels. Strides count scalars.
struct Planes {
    Planes(const TensorInfo& info, DataLayout layout);

    size_t count() const { return depth * batches; }
    size_t offset(size_t plane) const { return plane % depth * depth_stride + plane / depth * batch_stride; }
    size_t row_length() const { return width * channels; }
    bool has_dense_rows() const { return width == 1 || pixel_stride == channels; }

    size_t channels, width, height, depth, batches;
    size_t pixel_stride, row_stride, depth_stride, batch_stride;
};

} // namespace arm_compute::geometry
