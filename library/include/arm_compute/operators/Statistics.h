#pragma once

#include "arm_compute/core/IArray.h"
#include "arm_compute/core/IDistribution1D.h"
#include "arm_compute/runtime/Operator.h"

// Operators that sum up a 2-D image. All but IntegralImage measure only its valid region, as it is at configure().
namespace arm_compute::op {

/// Counts each U8 value v from offset to offset + range - 1 in the bin (v - offset) * bins / range.
/// Each run starts from zero.
class Histogram : public Operator {
public:
    void configure(const ITensor* input, IDistribution1D* output);
    static Status validate(const ITensorInfo* input, const IDistribution1D* output);
};

/// Maps each U8 value to round(255 * (cdf - first) / (pixels - first)), where cdf counts the pixels up to that value
/// and first counts the darkest ones. A flat image is unchanged. The output may be the input.
class EqualizeHistogram : public Operator {
public:
    void configure(const ITensor* input, ITensor* output);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output);
};

/// output(x, y) is the sum of the U8 input from (0, 0) up to and including (x, y), as U32, which wraps.
class IntegralImage : public Operator {
public:
    void configure(const ITensor* input, ITensor* output);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output);
};

/// The mean and the standard deviation of a U8 image. The variance divides by the number of pixels, not by one less.
/// On a GPU, run() waits for the queue, and the host adds up the sums of tiles of 8192 pixels.
class MeanStdDev : public Operator {
public:
    void configure(const ITensor* input, float* mean, float* stddev = nullptr);
    static Status validate(const ITensorInfo* input, const float* mean, const float* stddev = nullptr);
};

/// The least and the greatest value, where they occur, and how often. `min` and `max` point to int32_t for a U8 or
/// S16 image, and to float for F32. NaN is passed over; an image of nothing else gives NaN, which occurs 0 times.
/// Each run replaces the lists, in raster order. One that overflows holds the first places, and the count is still
/// right. On a GPU, run() waits for the queue.
class MinMaxLocation : public Operator {
public:
    void configure(const ITensor* input, void* min, void* max, ICoordinates2DArray* min_loc = nullptr,
                   ICoordinates2DArray* max_loc = nullptr, uint32_t* min_count = nullptr,
                   uint32_t* max_count = nullptr);
    static Status validate(const ITensorInfo* input, const void* min, const void* max);
};

} // namespace arm_compute::op
