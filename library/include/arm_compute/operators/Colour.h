#pragma once

#include "arm_compute/core/GeometryTypes.h"
#include "arm_compute/core/IMultiImage.h"
#include "arm_compute/runtime/Operator.h"

// The formats are RGB888, RGBA8888, YUYV422 and UYVY422 in a tensor, and NV12, NV21, IYUV and YUV444 in a MultiImage.
namespace arm_compute::op {

/// Copies one channel to a U8 image. U and V stay subsampled.
class ChannelExtract : public Operator {
public:
    void configure(const ITensor* input, Channel channel, ITensor* output);
    void configure(const IMultiImage* input, Channel channel, ITensor* output);
    static Status validate(const ITensorInfo* input, Channel channel, const ITensorInfo* output);
};

/// Joins U8 planes in the output's format. They are always R, G, B, A or Y, U, V, with U and V already subsampled.
/// plane3 is for RGBA8888, and otherwise null.
class ChannelCombine : public Operator {
public:
    void configure(const ITensor* plane0, const ITensor* plane1, const ITensor* plane2, const ITensor* plane3,
                   ITensor* output);
    void configure(const ITensor* plane0, const ITensor* plane1, const ITensor* plane2, IMultiImage* output);
    static Status validate(const ITensorInfo* plane0, const ITensorInfo* plane1, const ITensorInfo* plane2,
                           const ITensorInfo* plane3, const ITensorInfo* output);
};

/// Converts RGB888 or RGBA8888 to the other, U8, NV12, IYUV or YUV444; 4:2:2 to RGB(A), NV12 or IYUV; and NV12, NV21 or
/// IYUV to RGB(A), NV12, IYUV or YUV444.
/// The matrix is BT.709 at full range; results are truncated and saturated, and alpha is 255.
/// Chroma is enlarged by repetition, and reduced by its truncated mean.
class ColorConvert : public Operator {
public:
    void configure(const ITensor* input, ITensor* output);
    void configure(const IMultiImage* input, ITensor* output);
    void configure(const ITensor* input, IMultiImage* output);
    void configure(const IMultiImage* input, IMultiImage* output);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output);
};

} // namespace arm_compute::op
