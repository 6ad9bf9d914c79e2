#pragma once

#include <cstddef>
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

} // namespace arm_compute
