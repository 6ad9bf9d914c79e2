#pragma once

#include "arm_compute/core/FilterTypes.h"
#include "arm_compute/core/PixelValue.h"
#include "arm_compute/runtime/Operator.h"

// Filters over the neighbourhood of each pixel of a 2-D image, which is U8 unless stated. Outputs have the input's size
// and cannot share its memory. With BorderMode::UNDEFINED, their valid region shrinks by the filter's radius.
namespace arm_compute::op {

/// The sum of each 3x3 neighbourhood, divided by 9 and truncated.
class Box3x3 : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, BorderMode border_mode, uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, BorderMode border_mode,
                           uint8_t constant_border_value = 0);
};

/// Blurs with [1 2 1] both ways, then divides by 16 and truncates.
class Gaussian3x3 : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, BorderMode border_mode, uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, BorderMode border_mode,
                           uint8_t constant_border_value = 0);
};

/// Blurs with [1 4 6 4 1] both ways, then divides by 256 and truncates.
class Gaussian5x5 : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, BorderMode border_mode, uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, BorderMode border_mode,
                           uint8_t constant_border_value = 0);
};

/// The median of each 3x3 neighbourhood. A constant border takes part.
class Median3x3 : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, BorderMode border_mode, uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, BorderMode border_mode,
                           uint8_t constant_border_value = 0);
};

/// The minimum of each 3x3 neighbourhood. A constant border takes part.
class Erode : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, BorderMode border_mode, uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, BorderMode border_mode,
                           uint8_t constant_border_value = 0);
};

/// The maximum of each 3x3 neighbourhood. A constant border takes part.
class Dilate : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, BorderMode border_mode, uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, BorderMode border_mode,
                           uint8_t constant_border_value = 0);
};

/// The median, minimum or maximum of a pattern in a square of side 3 or 5. The median of n pixels is sorted[n / 2].
/// `mask` is read, and copied, only for MatrixPattern::OTHER: row-major, with 255 for each pixel to use.
class NonLinearFilter : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, NonLinearFilterFunction function, unsigned mask_size,
                   MatrixPattern pattern, const uint8_t* mask, BorderMode border_mode,
                   uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, NonLinearFilterFunction function,
                           unsigned mask_size, MatrixPattern pattern, const uint8_t* mask, BorderMode border_mode,
                           uint8_t constant_border_value = 0);
};

/// Correlates with the row-major matrix `conv`, which is copied, then divides by `scale`, truncates toward zero and
/// saturates. A scale of 0 stands for max(1, |sum of conv|). The output is U8, or S16 if its info says so.
class Convolution3x3 : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const int16_t* conv, uint32_t scale, BorderMode border_mode,
                   uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const int16_t* conv, uint32_t scale,
                           BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// Convolution3x3 with a 5x5 matrix.
class Convolution5x5 : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const int16_t* conv, uint32_t scale, BorderMode border_mode,
                   uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const int16_t* conv, uint32_t scale,
                           BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// Convolution3x3 with a 7x7 matrix.
class Convolution7x7 : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const int16_t* conv, uint32_t scale, BorderMode border_mode,
                   uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const int16_t* conv, uint32_t scale,
                           BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// Convolution3x3 with a 9x9 matrix.
class Convolution9x9 : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const int16_t* conv, uint32_t scale, BorderMode border_mode,
                   uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const int16_t* conv, uint32_t scale,
                           BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// Convolution3x3 with a matrix whose width and height are each 3, 5, 7 or 9.
class ConvolutionRectangle : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, const int16_t* conv, uint32_t width, uint32_t height,
                   uint32_t scale, BorderMode border_mode, uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, const int16_t* conv, uint32_t width,
                           uint32_t height, uint32_t scale, BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// S16 gradients, right minus left and below minus above: [-1 0 1] along, [1 2 1] across. One output may be null.
class Sobel3x3 : public Operator {
public:
    void configure(const ITensor* input, ITensor* output_x, ITensor* output_y, BorderMode border_mode,
                   uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output_x, const ITensorInfo* output_y,
                           BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// Sobel3x3 with [-1 -2 0 2 1] along and [1 4 6 4 1] across.
class Sobel5x5 : public Operator {
public:
    void configure(const ITensor* input, ITensor* output_x, ITensor* output_y, BorderMode border_mode,
                   uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output_x, const ITensorInfo* output_y,
                           BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// Sobel3x3 with [-1 -4 -5 0 5 4 1] along and [1 6 15 20 15 6 1] across. The outputs are S32.
class Sobel7x7 : public Operator {
public:
    void configure(const ITensor* input, ITensor* output_x, ITensor* output_y, BorderMode border_mode,
                   uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output_x, const ITensorInfo* output_y,
                           BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// Sobel3x3 with [3 10 3] across.
class Scharr3x3 : public Operator {
public:
    void configure(const ITensor* input, ITensor* output_x, ITensor* output_y, BorderMode border_mode,
                   uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output_x, const ITensorInfo* output_y,
                           BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// Sobel3x3 without smoothing: the difference of the two neighbours, not halved.
class Derivative : public Operator {
public:
    void configure(const ITensor* input, ITensor* output_x, ITensor* output_y, BorderMode border_mode,
                   uint8_t constant_border_value = 0);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output_x, const ITensorInfo* output_y,
                           BorderMode border_mode, uint8_t constant_border_value = 0);
};

/// Keeps a U8 or F32 pixel that is at least its four neighbours before it in raster order, and more than the four
/// after it; any other becomes 0. Outside the image counts as 0, with REPLICATE too.
class NonMaximaSuppression3x3 : public Operator {
public:
    void configure(const ITensor* input, ITensor* output, BorderMode border_mode);
    static Status validate(const ITensorInfo* input, const ITensorInfo* output, BorderMode border_mode);
};

/// Fills the padding within `border_width` of each plane's edges, corners included. It adds no padding and changes no
/// element. UNDEFINED does nothing. Types: any of 8, 16 or 32 bits; every channel gets the same constant.
class FillBorder : public Operator {
public:
    void configure(ITensor* input, unsigned border_width, BorderMode border_mode,
                   const PixelValue& constant_border_value = {});
    static Status validate(const ITensorInfo* input, unsigned border_width, BorderMode border_mode,
                           const PixelValue& constant_border_value = {});
};

} // namespace arm_compute::op
