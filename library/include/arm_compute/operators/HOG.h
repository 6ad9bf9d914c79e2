#pragma once

#include "arm_compute/core/IArray.h"
#include "arm_compute/core/IMultiHOG.h"
#include "arm_compute/runtime/Operator.h"

// Histograms of oriented gradients of U8 images, and linear detectors on them.
namespace arm_compute::op {

/// The L2 magnitude (S16) and the phase (U8) of the central differences, as Magnitude and Phase define them.
class HOGGradient : public Operator {
public:
    void configure(const ITensor* input, ITensor* output_magnitude, ITensor* output_phase, PhaseType phase_type,
                   BorderMode border_mode, uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output_magnitude,
                           const ITensorInfo* output_phase, PhaseType phase_type, BorderMode border_mode,
                           uint8_t constant_border_value = 0);
};

/// Writes each block's normalised histograms, cell by cell, as the channels of TensorInfo(*hog->info(), width, height).
/// It uses only the model's info. An UNDEFINED border replicates.
class HOGDescriptor : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const IHOG* hog, BorderMode border_mode,
                   uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const IHOG* hog, BorderMode border_mode,
                           uint8_t constant_border_value = 0);
};

/// Appends, in raster order, the windows of a descriptor whose score, weights * blocks + bias, exceeds `threshold`.
/// The stride is in pixels, and whole block strides. Block positions run from 0 to blocks - window / block_stride, so
/// where blocks overlap, the last windows that would fit are not tried.
class HOGDetector : public Operator {
public:
    void configure(const ITensor* input, const IHOG* hog, IDetectionWindowArray* detection_windows,
                   const Size2D& detection_window_stride, float threshold = 0, size_t idx_class = 0);
    static Status validate(const ITensorInfo* input, const IHOG* hog, const IDetectionWindowArray* detection_windows,
                           const Size2D& detection_window_stride, float threshold = 0, size_t idx_class = 0);
};

/// Replaces the list with each model's detections in turn; idx_class is the model's index. The strides, one a model,
/// are read by configure(). With suppression, a model's windows come best first, less those closer than `min_distance`
/// to an earlier one; on a GPU, run() then waits for the detections, and the host sorts and thins them.
class HOGMultiDetection : public Operator {
public:
    void configure(const ITensor* input, const IMultiHOG* multi_hog, IDetectionWindowArray* detection_windows,
                   const ISize2DArray* detection_window_strides, BorderMode border_mode,
                   uint8_t constant_border_value = 0, float threshold = 0, bool non_maxima_suppression = false,
                   float min_distance = 1);
};

} // namespace arm_compute::op
