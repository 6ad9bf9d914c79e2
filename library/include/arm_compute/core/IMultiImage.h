#pragma once

#include "arm_compute/core/ITensor.h"

#include <vector>

namespace arm_compute {

/// The size and format of an image that may have several planes. A side that the format subsamples must be even.
class MultiImageInfo {
public:
    void init(unsigned width, unsigned height, Format format);

    unsigned width() const { return width_; }
    unsigned height() const { return height_; }
    Format format() const { return format_; }
    /// NV12 and NV21 have a U8 plane and a UV88 one; IYUV and YUV444 three of U8; other formats one.
    const std::vector<TensorInfo>& planes() const { return planes_; }

private:
    unsigned width_ = 0, height_ = 0;
    Format format_ = Format::UNKNOWN;
    std::vector<TensorInfo> planes_;
};

class IMultiImage {
public:
    virtual ~IMultiImage() = default;

    virtual const MultiImageInfo* info() const = 0;
    virtual IImage* plane(unsigned index) = 0;
    virtual const IImage* plane(unsigned index) const = 0;
};

} // namespace arm_compute
