#pragma once

#include "arm_compute/core/DataType.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

namespace arm_compute {

struct Size2D {
    Size2D() = default;
    Size2D(size_t width, size_t height) : width(width), height(height) {}

    size_t x() const { return width; }
    size_t y() const { return height; }
    size_t area() const { return width * height; }
    bool operator==(const Size2D&) const = default;

    size_t width = 0, height = 0;
};

/// An activation and its parameters. The default one is disabled and changes nothing.
class ActivationLayerInfo {
public:
    enum class ActivationFunction {
        LOGISTIC,        ///< 1 / (1 + exp(-x))
        TANH,            ///< a * tanh(b * x), so 0 with the default a and b
        RELU,            ///< max(0, x)
        BOUNDED_RELU,    ///< min(a, max(0, x))
        LU_BOUNDED_RELU, ///< min(a, max(b, x)): a is the upper bound
        LEAKY_RELU,      ///< x > 0 ? x : a * x
        SOFT_RELU,       ///< log(1 + exp(x))
        ELU,             ///< x >= 0 ? x : a * (exp(x) - 1)
        ABS,
        SQUARE,
        SQRT,
        LINEAR, ///< a * x + b
        IDENTITY,
        HARD_SWISH, ///< x * min(6, max(0, x + 3)) / 6
    };

    ActivationLayerInfo() = default;
    ActivationLayerInfo(ActivationFunction function, float a = 0, float b = 0)
        : function_(function), a_(a), b_(b), enabled_(true) {}

    ActivationFunction activation() const { return function_; }
    float a() const { return a_; }
    float b() const { return b_; }
    bool enabled() const { return enabled_; }

private:
    ActivationFunction function_ = ActivationFunction::IDENTITY;
    float a_ = 0, b_ = 0;
    bool enabled_ = false;
};

enum class DimensionRoundingType { FLOOR, CEIL };

class PadStrideInfo {
public:
    PadStrideInfo(unsigned stride_x = 1, unsigned stride_y = 1, unsigned pad_x = 0, unsigned pad_y = 0,
                  DimensionRoundingType rounding = DimensionRoundingType::FLOOR)
        : PadStrideInfo(stride_x, stride_y, pad_x, pad_x, pad_y, pad_y, rounding) {}
    PadStrideInfo(unsigned stride_x, unsigned stride_y, unsigned left, unsigned right, unsigned top, unsigned bottom,
                  DimensionRoundingType rounding)
        : stride_(stride_x, stride_y), left_(left), right_(right), top_(top), bottom_(bottom), rounding_(rounding) {}

    std::pair<unsigned, unsigned> stride() const { return stride_; }
    std::pair<unsigned, unsigned> pad() const { return {left_, top_}; }
    unsigned pad_left() const { return left_; }
    unsigned pad_right() const { return right_; }
    unsigned pad_top() const { return top_; }
    unsigned pad_bottom() const { return bottom_; }
    DimensionRoundingType round() const { return rounding_; }
    bool has_padding() const { return (left_ | right_ | top_ | bottom_) != 0; }

private:
    std::pair<unsigned, unsigned> stride_;
    unsigned left_, right_, top_, bottom_;
    DimensionRoundingType rounding_;
};

/// Weights are always passed in their plain shape: are_reshaped is refused, and the sizes come from the tensor.
class WeightsInfo {
public:
    WeightsInfo() = default;
    WeightsInfo(bool are_reshaped, unsigned /*kernel_width*/, unsigned /*kernel_height*/, unsigned /*num_kernels*/,
                bool /*retain_internal_weights*/ = false)
        : are_reshaped_(are_reshaped) {}

    bool are_reshaped() const { return are_reshaped_; }

private:
    bool are_reshaped_ = false;
};

/// Reshaped operands are refused. The third flag says whether prepare() freezes b.
class GEMMInfo {
public:
    GEMMInfo() = default;
    GEMMInfo(bool is_a_reshaped, bool is_b_reshaped, bool reshape_b_only_on_first_run)
        : a_reshaped_(is_a_reshaped), b_reshaped_(is_b_reshaped), constant_b_(reshape_b_only_on_first_run) {}

    bool is_a_reshaped() const { return a_reshaped_; }
    bool is_b_reshaped() const { return b_reshaped_; }
    bool reshape_b_only_on_first_run() const { return constant_b_; }
    ActivationLayerInfo activation_info() const { return activation_; }
    void set_activation_info(const ActivationLayerInfo& activation) { activation_ = activation; }

private:
    bool a_reshaped_ = false, b_reshaped_ = false, constant_b_ = true;
    ActivationLayerInfo activation_;
};

/// With enable_fast_math, F32 operands may be rounded to BF16 where the processor multiplies that faster.
struct Conv2dInfo {
    PadStrideInfo conv_info{};
    Size2D dilation{1, 1};
    ActivationLayerInfo act_info{};
    bool enable_fast_math = false;
    unsigned num_groups = 1;
};

struct FullyConnectedLayerInfo {
    FullyConnectedLayerInfo& set_weights_trained_layout(DataLayout layout) {
        weights_trained_layout = layout;
        return *this;
    }
    FullyConnectedLayerInfo& set_transpose_weights(bool transpose) {
        transpose_weights = transpose;
        return *this;
    }

    DataLayout weights_trained_layout = DataLayout::NCHW; ///< The order in which feature maps are flattened.
    bool transpose_weights = true;                        ///< Weights are [K, outputs]; else [outputs, K].
    bool are_weights_reshaped = false;                    ///< They are [outputs, K] in any case.
    bool retain_internal_weights = false, fp_mixed_precision = false; ///< Ignored.
    ActivationLayerInfo activation_info{};
    bool enable_fast_math = false;
};

enum class GEMMLowpOutputStageType { NONE, QUANTIZE_DOWN, QUANTIZE_DOWN_FIXEDPOINT };

struct GEMMLowpOutputStageInfo {
    GEMMLowpOutputStageType type = GEMMLowpOutputStageType::NONE;
    int32_t gemmlowp_offset = 0, gemmlowp_multiplier = 0, gemmlowp_shift = 0;
    int32_t gemmlowp_min_bound = std::numeric_limits<int32_t>::lowest();
    int32_t gemmlowp_max_bound = std::numeric_limits<int32_t>::max();
    DataType output_data_type = DataType::UNKNOWN;
};

enum class PoolingType { MAX, AVG, L2 };

/// With a layout of UNKNOWN, or none, the input's own applies.
struct PoolingLayerInfo {
    PoolingLayerInfo() = default;
    PoolingLayerInfo(PoolingType type, Size2D size, DataLayout layout, PadStrideInfo pad_stride = {},
                     bool exclude_padding = false, bool /*fp_mixed_precision*/ = false)
        : pool_type(type), pool_size(size), data_layout(layout), pad_stride_info(pad_stride),
          exclude_padding(exclude_padding) {}
    PoolingLayerInfo(PoolingType type, unsigned size, DataLayout layout, PadStrideInfo pad_stride = {},
                     bool exclude_padding = false, bool /*fp_mixed_precision*/ = false)
        : PoolingLayerInfo(type, Size2D(size, size), layout, pad_stride, exclude_padding) {}
    PoolingLayerInfo(PoolingType type, Size2D size, PadStrideInfo pad_stride = {}, bool exclude_padding = false)
        : PoolingLayerInfo(type, size, DataLayout::UNKNOWN, pad_stride, exclude_padding) {}
    PoolingLayerInfo(PoolingType type, unsigned size, PadStrideInfo pad_stride = {}, bool exclude_padding = false)
        : PoolingLayerInfo(type, size, DataLayout::UNKNOWN, pad_stride, exclude_padding) {}
    /// One window over each whole plane.
    explicit PoolingLayerInfo(PoolingType type, DataLayout layout = DataLayout::UNKNOWN)
        : pool_type(type), data_layout(layout), is_global_pooling(true) {}

    PoolingType pool_type = PoolingType::MAX;
    Size2D pool_size;
    DataLayout data_layout = DataLayout::UNKNOWN;
    PadStrideInfo pad_stride_info;
    bool exclude_padding = false, is_global_pooling = false;
};

enum class NormType { IN_MAP_1D, IN_MAP_2D, CROSS_MAP };

/// x / (kappa + scale_coeff() * the sum of the squares around x) ^ beta
class NormalizationLayerInfo {
public:
    NormalizationLayerInfo(NormType type, uint32_t norm_size = 5, float alpha = 0.0001F, float beta = 0.5F,
                           float kappa = 1, bool is_scaled = true)
        : type_(type), size_(norm_size), alpha_(alpha), beta_(beta), kappa_(kappa), is_scaled_(is_scaled) {}

    NormType type() const { return type_; }
    uint32_t norm_size() const { return size_; }
    float alpha() const { return alpha_; }
    float beta() const { return beta_; }
    float kappa() const { return kappa_; }
    bool is_scaled() const { return is_scaled_; }
    bool is_cross_map() const { return type_ == NormType::CROSS_MAP; }
    bool is_in_map() const { return !is_cross_map(); }
    float scale_coeff() const {
        const auto side = static_cast<float>(size_);
        return is_scaled_ ? alpha_ / (type_ == NormType::IN_MAP_2D ? side * side : side) : alpha_;
    }

private:
    NormType type_;
    uint32_t size_;
    float alpha_, beta_, kappa_;
    bool is_scaled_;
};

enum class ReductionOperation { ARG_IDX_MAX, ARG_IDX_MIN, MEAN_SUM, PROD, SUM_SQUARE, SUM, MIN, MAX };

} // namespace arm_compute
