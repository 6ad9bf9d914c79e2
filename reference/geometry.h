#pragma once

#include "arm_compute/core/GeometryTypes.h"
#include "reference/expected.h"

namespace arm_compute::reference {

/// How an image is read between its pixels and outside them.
struct Sampling {
    InterpolationPolicy policy;
    BorderMode border_mode;
    double constant;
};

struct Scaling {
    Sampling sampling;
    size_t width, height;
    SamplingPolicy origin = SamplingPolicy::CENTER;
    bool align_corners = false;
    DataLayout layout = DataLayout::NCHW;
    QuantizationInfo quantization{}; ///< The output's, if it is not the image's.
};

/// Scale's nearest pixel by CENTER, along one axis.
size_t nearest_to_centre(size_t x, size_t from, size_t to);
Oracle scale(const Array& image, const Scaling& scaling);
/// Whether `got` is the pixel on the other side of a position that is a tie, to within F32's error.
bool is_tied_nearest(const Array& image, const Scaling& scaling, const Index& index, double got);

/// Column-major, from output to input. An affine transform is one whose last row is 0, 0, 1.
using Homography = std::array<float, 9>;

Oracle warp(const Array& image, const Homography& matrix, const Sampling& sampling);
bool is_tied_nearest(const Array& image, const Homography& matrix, const Sampling& sampling, const Index& index,
                     double got);

Oracle remap(const Array& image, const Array& map_x, const Array& map_y, const Sampling& sampling);

} // namespace arm_compute::reference
