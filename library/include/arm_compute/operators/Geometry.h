#pragma once

#include "arm_compute/core/IPyramid.h"
#include "arm_compute/core/ScaleKernelInfo.h"
#include "arm_compute/runtime/Operator.h"

namespace arm_compute {
using WarpMatrix = std::array<float, 9>;
}

namespace arm_compute::op {

/// Resizes each plane to the output's width and height. Types: U8, S16, F16, F32, QASYMM8, QASYMM8_SIGNED, in either
/// layout. With r = input size / output size, and h = 0.5 for CENTER or 0 for TOP_LEFT, output x takes:
/// NEAREST_NEIGHBOR: pixel floor((x + h) r). BILINEAR: the point (x + h) r - h, truncated for U8 and S16.
/// AREA (U8): the truncated mean of floor((x + 0.5) r - 0.5) +- ceil(r / 2), or the nearest pixel if no side shrinks.
class Scale : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const ScaleKernelInfo& info);
    void configure(const ITensor* input, ITensor* output, InterpolationPolicy policy, BorderMode border_mode,
                   PixelValue constant_border_value = {}, SamplingPolicy sampling_policy = SamplingPolicy::CENTER,
                   bool use_padding = true, bool align_corners = false);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const ScaleKernelInfo& info);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, InterpolationPolicy policy,
                           BorderMode border_mode, PixelValue constant_border_value = {},
                           SamplingPolicy sampling_policy = SamplingPolicy::CENTER, bool use_padding = true,
                           bool align_corners = false);
};

/// output(x, y) = input(m0 x + m2 y + m4, m1 x + m3 y + m5) for U8 images: the matrix is column-major, and maps
/// output to input. NEAREST_NEIGHBOR takes the floor of each coordinate; BILINEAR truncates its result.
class WarpAffine : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const WarpMatrix& matrix, InterpolationPolicy policy,
                   BorderMode border_mode, uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const WarpMatrix& matrix,
                           InterpolationPolicy policy, BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// output(x, y) = input((m0 x + m3 y + m6) / z, (m1 x + m4 y + m7) / z) with z = m2 x + m5 y + m8: the matrix is
/// column-major, and maps output to input. Sampled as by WarpAffine.
class WarpPerspective : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const WarpMatrix& matrix, InterpolationPolicy policy,
                   BorderMode border_mode, uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const WarpMatrix& matrix,
                           InterpolationPolicy policy, BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// output(x, y) = input(map_x(x, y), map_y(x, y)) for U8 images and F32 maps. NaN counts as minus infinity.
/// NEAREST_NEIGHBOR truncates each coordinate, so -0.9 reads pixel 0; BILINEAR truncates its result.
class Remap : public Operator {
public:
    void configure(const ITensor* input, const ITensor* map_x, const ITensor* map_y, ITensor* output,
                   InterpolationPolicy policy, BorderMode border_mode, uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* map_x, const ITensorInfo* map_y,
                           const ITensorInfo* output, InterpolationPolicy policy, BorderMode border_mode,
                           uint8_t constant_border_value = 0);
};

/// Fills a U8 pyramid of SCALE_PYRAMID_HALF. Level 0 is the input; each next is Gaussian5x5 of the one before, sampled
/// at 2x along a side of odd length and at 2x + 1 along an even one.
class GaussianPyramidHalf : public Operator {
public:
    void configure(const ITensor* input, IPyramid* pyramid, BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// Fills a U8 pyramid of SCALE_PYRAMID_ORB. Level 0 is the input; each next is Gaussian5x5 of the one before, scaled
/// by NEAREST_NEIGHBOR and CENTER.
class GaussianPyramidOrb : public Operator {
public:
    void configure(const ITensor* input, IPyramid* pyramid, BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// With G the GaussianPyramidHalf of a U8 input, level i of the S16 pyramid is G[i] - Gaussian5x5(G[i]).
/// The S16 output is Gaussian5x5 of the last G.
class LaplacianPyramid : public Operator {
public:
    void configure(const ITensor* input, IPyramid* pyramid, ITensor* output, BorderMode border_mode,
                   uint8_t constant_border_value = 0);
};

/// Adds the S16 input to the last level, then repeatedly scales up by NEAREST_NEIGHBOR and adds the next level.
/// Sums saturate to S16, and the last to the U8 output. It is not LaplacianPyramid's exact inverse, and reads no
/// border.
class LaplacianReconstruct : public Operator {
public:
    void configure(const IPyramid* pyramid, const ITensor* input, ITensor* output, BorderMode border_mode,
                   uint8_t constant_border_value = 0);
};

} // namespace arm_compute::op
