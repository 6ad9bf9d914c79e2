#pragma once

#include "cpu/gemm/kernels.h"
#include "runtime/products.h"

#include <memory>

namespace arm_compute::cpu {

/// A convolution's input as a matrix with one row per output pixel, and one column per weight of a filter.
/// Where windows leave the input, the matrix lies in a copy with the zeros written out, so no kernel tests a border.
class Patches {
public:
    explicit Patches(const Convolution& convolution);

    /// NHWC: the rows run over all images, and the batches are the groups. NCHW: the batches are groups, then images.
    const MatrixLayout& layout() const { return layout_; }
    /// Brings the copy, if any, up to date, and returns the data that layout() describes.
    const float* read();

private:
    void copy_row(const float* from, float* to) const;

    Convolution convolution_;
    ImageAxes axes_;
    std::array<size_t, 4> extents_{}, strides_{}; ///< Of the copy, or of the input if there is none.
    size_t phases_ = 1;
    std::shared_ptr<float> copy_;
    MatrixLayout layout_;
};

} // namespace arm_compute::cpu
