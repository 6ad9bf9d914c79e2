#pragma once

#include "arm_compute/core/FilterTypes.h"
#include "runtime/plan.h"
#include "runtime/stencil.h"

// What each kind of filter computes, as data that both the CPU and the GPU kernels are built from.
namespace arm_compute::filters {

/// The weights along one axis.
struct Taps {
    int radius = 0;
    std::array<int, 7> weights{};

    constexpr int at(int offset) const { return offset < -radius || offset > radius ? 0 : weights[offset + radius]; }
    bool operator==(const Taps&) const = default;
};

/// A blur smooths along both axes and divides. A gradient has two outputs, each the derivative along one axis.
struct Weighted {
    DataType output_type;
    Taps smoothing, derivative;
    int divisor = 1;

    constexpr bool is_blur() const { return output_type == DataType::U8; }
    constexpr Taps across(size_t output) const { return is_blur() || output == 1 ? smoothing : derivative; }
    constexpr Taps down(size_t output) const { return is_blur() || output == 0 ? smoothing : derivative; }
    bool operator==(const Weighted&) const = default;
};

inline constexpr Taps central_difference{1, {-1, 0, 1}};
inline constexpr Weighted box3x3{DataType::U8, {1, {1, 1, 1}}, {}, 9};
inline constexpr Weighted gaussian3x3{DataType::U8, {1, {1, 2, 1}}, {}, 16};
inline constexpr Weighted gaussian5x5{DataType::U8, {2, {1, 4, 6, 4, 1}}, {}, 256};
inline constexpr Weighted sobel3x3{DataType::S16, gaussian3x3.smoothing, central_difference};
inline constexpr Weighted sobel5x5{DataType::S16, gaussian5x5.smoothing, {2, {-1, -2, 0, 2, 1}}};
inline constexpr Weighted sobel7x7{DataType::S32, {3, {1, 6, 15, 20, 15, 6, 1}}, {3, {-1, -4, -5, 0, 5, 4, 1}}};
inline constexpr Weighted scharr3x3{DataType::S16, {1, {3, 10, 3}}, central_difference};
inline constexpr Weighted derivative{DataType::S16, {1, {0, 1, 0}}, central_difference};

/// n * ninth >> 16 is n / 9 for any sum of nine bytes.
inline constexpr int ninth = 7282;

/// The median, minimum or maximum of some pixels of a square.
struct Rank {
    static constexpr size_t max_side = 5;
    struct Offset {
        int x, y;
        bool operator==(const Offset&) const = default;
    };

    /// Throws Error for arguments that define no filter.
    Rank(NonLinearFilterFunction function, unsigned mask_size, MatrixPattern pattern, const uint8_t* mask = nullptr);

    NonLinearFilterFunction function;
    size_t radius;
    std::vector<Offset> pixels; ///< In raster order.
};

struct Matrix {
    static constexpr size_t max_side = 2 * Stencil::max_radius + 1;
    using Row = std::array<int, max_side>;

    /// Throws Error for arguments that define no filter.
    Matrix(const int16_t* conv, uint32_t width, uint32_t height, uint32_t scale);

    size_t width, height;
    std::array<Row, max_side> rows{};
    /// If so, rows[y][x] is down[y] * across[x].
    bool separable = false;
    Row across{}, down{};
    uint32_t scale;
    int lowest_sum, highest_sum;
};

/// Exact division of any sum by a scale: the quotient's size is the high half of 4 * |sum| * multiplier, shifted right.
struct Divisor {
    explicit Divisor(uint32_t scale);

    int multiplier, shift;
};

struct Suppression {};

PlanPtr plan_on_cpu(const Stencil& stencil, const Weighted& filter);
PlanPtr plan_on_cpu(const Stencil& stencil, const Rank& filter);
PlanPtr plan_on_cpu(const Stencil& stencil, const Matrix& filter);
PlanPtr plan_on_cpu(const Stencil& stencil, const Suppression& filter);

PlanPtr plan_on_gpu(const Stencil& stencil, const Weighted& filter);
PlanPtr plan_on_gpu(const Stencil& stencil, const Rank& filter);
PlanPtr plan_on_gpu(const Stencil& stencil, const Matrix& filter);
PlanPtr plan_on_gpu(const Stencil& stencil, const Suppression& filter);

inline bool is_known(BorderMode mode) {
    return mode == BorderMode::UNDEFINED || mode == BorderMode::CONSTANT || mode == BorderMode::REPLICATE;
}

} // namespace arm_compute::filters
