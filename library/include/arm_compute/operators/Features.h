#pragma once

#include "arm_compute/core/IArray.h"
#include "arm_compute/core/IPyramid.h"
#include "arm_compute/runtime/Operator.h"

// Edges, corners and tracking on U8 images. Each run replaces a list of points; one that is too short keeps the first
// points and reports overflow().
namespace arm_compute::op {

/// Writes 255 on edges and 0 elsewhere. An edge pixel's Sobel magnitude exceeds `lower_thr` and both neighbours along
/// the gradient, and it is 8-connected through such pixels to one that exceeds `upper_thr`.
/// `gradient_size` is 3, 5 or 7; `norm_type` is 1 for L1, or 2 for L2 rounded to nearest.
class CannyEdge : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, int32_t upper_thr, int32_t lower_thr, int32_t gradient_size,
                   int32_t norm_type, BorderMode border_mode, uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, int32_t upper_thr, int32_t lower_thr,
                           int32_t gradient_size, int32_t norm_type, BorderMode border_mode,
                           uint8_t constant_border_value = 0);
};

/// Lists, in raster order, the pixels from which 9 contiguous ones of a ring of 16 all differ by more than `threshold`
/// in one direction. With suppression, the strength is the largest threshold that passes, and only its 3x3 maxima are
/// listed; without, it is 1.
class FastCorners : public Operator {
public:
    void configure(const ITensor* input, float threshold, bool nonmax_suppression, IKeyPointArray* corners,
                   BorderMode border_mode, uint8_t constant_border_value = 0);
    /// Each run also waits for the list, and stores its length in `num_corners` unless that is null.
    void configure(const ITensor* input, float threshold, bool nonmax_suppression, IKeyPointArray* corners,
                   unsigned* num_corners, BorderMode border_mode, uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, float threshold, bool nonmax_suppression,
                           const IKeyPointArray* corners, BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// Lists, strongest first, the 3x3 maxima of det - sensitivity * trace^2 that exceed `threshold`, less those closer
/// than `min_dist` to an earlier one. Gradients are scaled by 1 / (255 * 2^(gradient_size - 1) * block_size), and both
/// sizes are 3, 5 or 7. On a GPU, run() waits for the maxima, and the host sorts and thins them.
class HarrisCorners : public Operator {
public:
    void configure(const ITensor* input, float threshold, float min_dist, float sensitivity, int32_t gradient_size,
                   int32_t block_size, IKeyPointArray* corners, BorderMode border_mode,
                   uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, float threshold, float min_dist, float sensitivity,
                           int32_t gradient_size, int32_t block_size, const IKeyPointArray* corners,
                           BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// Pyramidal Lucas-Kanade: finds each old point in the new image, to the nearest pixel. tracking_status is 0 if, at
/// level 0, the window leaves the image or has too little texture. `epsilon` bounds the squared step; a level takes at
/// most 1000 steps; `window_dimension` is 2 to 51. The estimates may be null unless used, and `new_points` may be
/// either input.
class OpticalFlow : public Operator {
public:
    void configure(const IPyramid* old_pyramid, const IPyramid* new_pyramid, const IKeyPointArray* old_points,
                   const IKeyPointArray* new_points_estimates, IKeyPointArray* new_points, Termination termination,
                   float epsilon, size_t num_iterations, size_t window_dimension, bool use_initial_estimate,
                   BorderMode border_mode, uint8_t constant_border_value = 0);
};

} // namespace arm_compute::op
