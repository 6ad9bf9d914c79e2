#include "cpu/winograd_kernels.h"

#include "runtime/winograd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/winograd_kernels.cpp"
#include <hwy/foreach_target.h>

#include "cpu/activation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

constexpr Floats d;

/// store(i, the ith element of matrix * x). The matrix is constant, so once unrolled its zeros and ones cost nothing.
template <size_t Rows, size_t Columns, class Store>
HWY_INLINE void multiply_line(const WinogradMatrix<Rows, Columns>& matrix, const FloatVector (&x)[Columns],
                              const Store& store) {
    ARM_COMPUTE_UNROLL
    for (size_t i = 0; i < Rows; ++i) {
        FloatVector sum = hn::Zero(d);
        bool first = true;
        ARM_COMPUTE_UNROLL
        for (size_t step = 0; step < Columns; ++step) {
            const size_t j = Columns - 1 - step; // The last factor is often 1, which makes a free start.
            if (matrix[i][j] == 0) continue;
            const FloatVector factor = hn::Set(d, matrix[i][j]);
            if (matrix[i][j] == 1)
                sum = first ? x[j] : hn::Add(sum, x[j]);
            else
                sum = first ? hn::Mul(factor, x[j]) : hn::MulAdd(factor, x[j], sum);
            first = false;
        }
        store(i, sum);
    }
}

/// matrix * X * transposed matrix, where load(i) and store(i, value) count through the squares row by row.
template <size_t Rows, size_t Columns, class Load, class Store>
HWY_INLINE void transform_square(const WinogradMatrix<Rows, Columns>& matrix, const Load& load, const Store& store) {
    FloatVector half[Rows][Columns];
    ARM_COMPUTE_UNROLL
    for (size_t x = 0; x < Columns; ++x) {
        FloatVector column[Columns];
        ARM_COMPUTE_UNROLL
        for (size_t y = 0; y < Columns; ++y) column[y] = load(y * Columns + x);
        multiply_line(matrix, column, [&](size_t y, FloatVector v) HWY_ATTR { half[y][x] = v; });
    }
    ARM_COMPUTE_UNROLL
    for (size_t y = 0; y < Rows; ++y)
        multiply_line(matrix, half[y], [&](size_t x, FloatVector v) HWY_ATTR { store(y * Rows + x, v); });
}

template <auto& Matrices, auto Matrix>
HWY_FLATTEN void transform_forward(const float* const* rows, size_t count, float* to, size_t point_stride) {
    for (size_t c = 0; c < count; c += float_lanes)
        transform_square(
            Matrices.*Matrix, [&](size_t i) HWY_ATTR { return load_first(d, rows[i] + c, count - c); },
            [&](size_t i, FloatVector v) HWY_ATTR { hn::Store(v, d, to + i * point_stride + c); });
}

template <size_t Tile, size_t Taps>
HWY_FLATTEN void transform_output(const float* from, size_t point_stride, size_t filters, const float* bias,
                                  const float* const* residual, const ActivationLayerInfo& activation,
                                  float* const* pixels) {
    const std::optional<Clamp> clamp = as_clamp(activation);
    const Clamp bounds = clamp ? *clamp : *as_clamp({});
    const FloatVector low = hn::Set(d, bounds.low), high = hn::Set(d, bounds.high);
    const auto vector = [&](size_t f, auto count) HWY_ATTR {
        const FloatVector offset = bias ? load_first(d, bias + f, count) : hn::Zero(d);
        FloatVector sums[Tile * Tile];
        transform_square(
            winograd<Tile, Taps>.output, [&](size_t i) HWY_ATTR { return hn::Load(d, from + i * point_stride + f); },
            [&](size_t i, FloatVector v) HWY_ATTR { sums[i] = hn::Add(v, offset); });
        if (residual) {
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < Tile * Tile; ++i) sums[i] = hn::Add(sums[i], load_first(d, residual[i] + f, count));
        }
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < Tile * Tile; ++i)
            store_first(clamp_keeping_nan(sums[i], low, high), d, pixels[i] + f, count);
    };
    size_t f = 0;
    for (; f + float_lanes <= filters; f += float_lanes) vector(f, std::integral_constant<size_t, float_lanes>());
    if (f < filters) vector(f, filters - f);
    for (size_t i = 0; !clamp && i < Tile * Tile; ++i) activate_row(pixels[i], filters, activation);
}

template <size_t Tile, size_t Taps>
constexpr WinogradKernels kernels_for{
    transform_forward<winograd<Tile + Taps - 3>,
                      &WinogradMatrices<Tile + Taps - 3>::input>, // It depends on the side alone.
    transform_forward<winograd<Tile, Taps>, &WinogradMatrices<Tile, Taps>::weights>, transform_output<Tile, Taps>};

} // namespace

const WinogradKernels& winograd_kernels(size_t tile, size_t taps) {
    return taps == 5 ? kernels_for<2, 5> : tile == 2 ? kernels_for<2, 3> : kernels_for<4, 3>;
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arm_compute::cpu {
const WinogradKernels& winograd_kernels(size_t tile, size_t taps) {
    return ARM_COMPUTE_FOR_ISA(winograd_kernels)(tile, taps);
}
} // namespace arm_compute::cpu
#endif
