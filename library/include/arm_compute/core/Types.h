#pragma once

#include "arm_compute/core/DataType.h"
#include "arm_compute/core/DetectionInfo.h"
#include "arm_compute/core/FeatureTypes.h"
#include "arm_compute/core/FilterTypes.h"
#include "arm_compute/core/GeometryTypes.h"
#include "arm_compute/core/LayerInfo.h"
#include "arm_compute/core/PixelTypes.h"
#include "arm_compute/core/QuantizationInfo.h"
#include "arm_compute/core/TensorShape.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace arm_compute {

#if defined(__aarch64__)
using half = __fp16;
#elif defined(__FLT16_MAX__)
using half = _Float16;
#endif

/// Where a tensor lives and a function runs. NEON is the CPU, whatever its instruction set.
enum class Backend { NEON, CL, GC };

/// An image format implies a data type and a number of channels. The last four are planar, and need a MultiImage.
enum class Format {
    UNKNOWN,
    U8,
    S16,
    U16,
    S32,
    U32,
    F16,
    F32,
    UV88,
    RGB888,
    RGBA8888,
    YUYV422,
    UYVY422,
    NV12,
    NV21,
    IYUV,
    YUV444
};

enum class ConvertPolicy { WRAP, SATURATE };

/// What a filter reads outside the image. UNDEFINED shrinks the output's valid region instead.
enum class BorderMode { UNDEFINED, CONSTANT, REPLICATE };

struct BorderSize {
    constexpr BorderSize() = default;
    explicit constexpr BorderSize(unsigned size) : BorderSize(size, size) {}
    constexpr BorderSize(unsigned top_bottom, unsigned left_right)
        : BorderSize(top_bottom, left_right, top_bottom, left_right) {}
    constexpr BorderSize(unsigned top, unsigned right, unsigned bottom, unsigned left)
        : top(top), right(right), bottom(bottom), left(left) {}

    constexpr bool empty() const { return *this == BorderSize(); }
    bool operator==(const BorderSize&) const = default;

    unsigned top = 0, right = 0, bottom = 0, left = 0;
};
using PaddingSize = BorderSize;

/// The box of elements that hold defined values.
struct ValidRegion {
    int start(size_t dimension) const { return anchor[dimension]; }
    int end(size_t dimension) const { return anchor[dimension] + static_cast<int>(shape[dimension]); }

    Coordinates anchor;
    TensorShape shape;
};

size_t data_size_from_type(DataType type);
bool is_data_type_float(DataType type);
/// The types whose integers stand for real values, QS8 and QS16 included.
bool is_data_type_quantized(DataType type);
bool is_data_type_quantized_asymmetric(DataType type);
bool is_data_type_fixed_point(DataType type);
/// The plain integer type that holds a quantised one; any other type itself.
DataType stored_type(DataType type);
size_t get_data_layout_dimension_index(DataLayout layout, DataLayoutDimension dimension);

std::string_view to_string(Backend backend);
std::string_view to_string(DataType type);
std::string_view to_string(DataLayout layout);
/// As in "27x13x2".
std::string to_string(const TensorShape& shape);

} // namespace arm_compute
