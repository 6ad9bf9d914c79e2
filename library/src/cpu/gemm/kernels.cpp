#include "cpu/gemm/kernels.h"

#include "core/sizes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/gemm/kernels.cpp"
#include <hwy/foreach_target.h>

#include "cpu/activation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

// The accumulators take three quarters of the registers; a row of b and a broadcast take most of the rest.
constexpr size_t tile_rows = 6;
constexpr size_t tile_vectors = HWY_TARGET == HWY_AVX3 || HWY_ARCH_ARM_A64 ? 4 : 2;
constexpr size_t lanes = float_lanes, panel_width = tile_vectors * lanes;
constexpr Floats d;

/// b's columns are adjacent, at least in runs.
void pack_rows(const PanelSource& source, float* packed) {
    // A few rows at a time, so that both the reads and the writes are sequential enough to be prefetched.
    constexpr size_t rows_at_once = 16;
    auto next_row = source.layout.rows.from(source.first_row);
    for (size_t k = 0; k < source.depth; k += rows_at_once) {
        const size_t count = std::min(rows_at_once, source.depth - k);
        const float* rows[rows_at_once];
        for (size_t i = 0; i < count; ++i) rows[i] = source.data + next_row.next();
        auto columns = source.layout.columns.from(source.first_column);
        for (size_t n = 0; n < source.width; n += panel_width) {
            const size_t width = std::min(panel_width, source.width - n), stride = round_up(width, lanes);
            float* const panel = packed + n * source.depth + k * stride;
            for (size_t x = 0; x < width;) {
                const Run run = columns.next_run(width - x);
                if (run.length == panel_width) {
                    for (size_t i = 0; i < count; ++i) {
                        ARM_COMPUTE_UNROLL
                        for (size_t v = 0; v < panel_width; v += lanes)
                            hn::Store(hn::LoadU(d, rows[i] + run.offset + v), d, panel + i * stride + v);
                    }
                } else {
                    for (size_t v = 0; v < run.length; v += lanes)
                        for (size_t i = 0; i < count; ++i)
                            store_first(load_first(d, rows[i] + run.offset + v, run.length - v), d,
                                        panel + i * stride + x + v, stride - x - v);
                }
                x += run.length;
            }
        }
    }
}

/// b's rows are adjacent, as in a convolution's weights: squares are transposed in registers.
void pack_columns(const PanelSource& source, float* packed) {
    auto next_column = source.layout.columns.from(source.first_column);
    for (size_t n = 0; n < source.width; n += lanes) {
        const size_t panel = n - n % panel_width, stride = std::min(panel_width, round_up(source.width - panel, lanes));
        float* to = packed + panel * source.depth + (n - panel);
        const float* columns[lanes];
        for (size_t i = 0; i < lanes; ++i)
            columns[i] = n + i < source.width ? source.data + next_column.next() : columns[0];
        auto rows = source.layout.rows.from(source.first_row);
        for (size_t k = 0; k < source.depth;) {
            const Run run = rows.next_run(std::min(lanes, source.depth - k));
            FloatVector square[lanes];
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < lanes; ++i) square[i] = load_first(d, columns[i] + run.offset, run.length);
            transpose(square);
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < lanes; ++i)
                if (i < run.length) hn::Store(square[i], d, to + i * stride);
            to += run.length * stride;
            k += run.length;
        }
    }
}

void pack(const PanelSource& source, float* packed) {
    source.layout.columns.stride() > 1 && source.layout.rows.stride() == 1 ? pack_columns(source, packed)
                                                                           : pack_rows(source, packed);
}

/// The rows of one register tile, and what its epilogue does.
struct TileRows {
    const float* a[tile_rows];
    float* c[tile_rows];
    const float* addend[tile_rows];
    const BlockProduct& block;
    std::optional<Clamp> clamp;
};

/// Finishes the sums for columns [column, column + (Vectors - 1) * lanes + tail).
template <size_t Rows, size_t Vectors>
HWY_INLINE void store_tile(FloatVector (&sums)[Rows][Vectors], const TileRows& tile, size_t column, size_t tail) {
    const BlockProduct& block = tile.block;
    const auto each = [&](const auto& step) HWY_ATTR {
        ARM_COMPUTE_UNROLL
        for (size_t r = 0; r < Rows; ++r) {
            ARM_COMPUTE_UNROLL
            for (size_t v = 0; v < Vectors; ++v)
                step(sums[r][v], r, column + v * lanes, v + 1 < Vectors ? lanes : tail);
        }
    };
    const FloatVector alpha = hn::Set(d, block.alpha), scale = hn::Set(d, block.scale);
    if (block.alpha != 1) each([&](FloatVector& sum, size_t, size_t, size_t) HWY_ATTR { sum = hn::Mul(sum, alpha); });
    if (block.addend && block.addend_repeats)
        each([&](FloatVector& sum, size_t r, size_t, size_t)
                 HWY_ATTR { sum = hn::MulAdd(scale, hn::Set(d, *tile.addend[r]), sum); });
    else if (block.addend)
        each([&](FloatVector& sum, size_t r, size_t x, size_t count)
                 HWY_ATTR { sum = hn::MulAdd(scale, load_first(d, tile.addend[r] + x, count), sum); });
    if (tile.clamp) {
        const FloatVector low = hn::Set(d, tile.clamp->low), high = hn::Set(d, tile.clamp->high);
        each([&](FloatVector& sum, size_t, size_t, size_t) HWY_ATTR { sum = clamp_keeping_nan(sum, low, high); });
    }
    float* c[Rows];
    std::copy_n(tile.c, Rows, c);
    each([&](FloatVector& sum, size_t r, size_t x, size_t count) HWY_ATTR { store_first(sum, d, c[r] + x, count); });
}

/// The inner kernel: outer products of broadcast elements of a with rows of one panel.
template <size_t Rows, size_t Vectors>
HWY_NOINLINE HWY_FLATTEN void multiply_tile(const TileRows& tile, const float* b, size_t b_stride, size_t column,
                                            size_t tail) {
    FloatVector sums[Rows][Vectors];
    ARM_COMPUTE_UNROLL
    for (size_t r = 0; r < Rows; ++r) {
        ARM_COMPUTE_UNROLL
        for (size_t v = 0; v < Vectors; ++v) {
            sums[r][v] = hn::Zero(d);
            if (v * lanes % 16 == 0) __builtin_prefetch(tile.c[r] + column + v * lanes, 1);
        }
    }
    for (const Run& run : tile.block.a_runs) {
        size_t k = run.offset;
        const size_t end = k + run.length;
        do {
            FloatVector row[Vectors];
            ARM_COMPUTE_UNROLL
            for (size_t v = 0; v < Vectors; ++v) row[v] = hn::LoadU(d, b + v * lanes);
            ARM_COMPUTE_UNROLL
            for (size_t r = 0; r < Rows; ++r) {
                const FloatVector a = hn::Set(d, tile.a[r][k]);
                ARM_COMPUTE_UNROLL
                for (size_t v = 0; v < Vectors; ++v) sums[r][v] = hn::MulAdd(a, row[v], sums[r][v]);
            }
            b += b_stride;
        } while (++k != end);
    }
    store_tile(sums, tile, column, tail);
}

/// The inner kernel for few columns: each sum is a dot product along the depth.
template <size_t Rows, size_t Columns>
HWY_NOINLINE HWY_FLATTEN void dot_tile(const TileRows& tile, const float* b, size_t b_stride, size_t column,
                                       size_t /*tail*/) {
    FloatVector partial[Rows][Columns];
    ARM_COMPUTE_UNROLL
    for (size_t i = 0; i < Rows * Columns; ++i) partial[i / Columns][i % Columns] = hn::Zero(d);
    const Run run = tile.block.a_runs.front();
    const auto step = [&](size_t k, size_t count) HWY_ATTR {
        FloatVector columns[Columns];
        ARM_COMPUTE_UNROLL
        for (size_t n = 0; n < Columns; ++n) columns[n] = load_first(d, b + n * b_stride + k, count);
        ARM_COMPUTE_UNROLL
        for (size_t r = 0; r < Rows; ++r) {
            const FloatVector a = load_first(d, tile.a[r] + run.offset + k, count);
            ARM_COMPUTE_UNROLL
            for (size_t n = 0; n < Columns; ++n) partial[r][n] = hn::MulAdd(a, columns[n], partial[r][n]);
        }
    };
    size_t k = 0;
    for (; k + lanes <= run.length; k += lanes) step(k, lanes);
    if (k < run.length) step(k, run.length - k);

    FloatVector sums[Rows][1];
    ARM_COMPUTE_UNROLL
    for (size_t r = 0; r < Rows; ++r) sums[r][0] = sums_of_lanes(partial[r]);
    store_tile(sums, tile, column, Columns);
}

using TileFunction = void (*)(const TileRows&, const float*, size_t, size_t, size_t);

/// By [(rows - 1) * tile_vectors + (vectors or columns) - 1].
template <bool Dots, size_t... Index>
constexpr std::array<TileFunction, sizeof...(Index)> tile_table(std::index_sequence<Index...>) {
    if constexpr (Dots)
        return {dot_tile<Index / tile_vectors + 1, Index % tile_vectors + 1>...};
    else
        return {multiply_tile<Index / tile_vectors + 1, Index % tile_vectors + 1>...};
}
template <bool Dots>
constexpr auto tiles = tile_table<Dots>(std::make_index_sequence<tile_rows * tile_vectors>());

/// A few rows of a stay in L1 while all the panels stream past them from L2.
template <bool Dots>
void multiply(const BlockProduct& block) {
    TileRows tile{{}, {}, {}, block, block.activation ? as_clamp(*block.activation) : std::nullopt};
    auto a_rows = block.a_rows->from(block.first_row), c_rows = block.c_rows->from(block.first_row);
    auto addend_rows = block.addend_rows->from(block.first_row);
    for (size_t left = block.height; left > 0;) {
        // The last two tiles share their rows evenly: one of a row or two would wait on its own sums.
        const size_t rows = left <= tile_rows ? left : std::min(tile_rows, (left + 1) / 2);
        for (size_t r = 0; r < rows; ++r) {
            tile.a[r] = block.a + a_rows.next();
            tile.c[r] = block.c + c_rows.next();
            if (block.addend) tile.addend[r] = block.addend + addend_rows.next();
        }
        const TileFunction* const functions = &tiles<Dots>[(rows - 1) * tile_vectors];
        const Panels& b = block.b;
        if constexpr (Dots) {
            for (size_t x = 0; x < block.width; x += tile_vectors)
                functions[std::min(tile_vectors, block.width - x) - 1](tile, b.data + x * b.row_stride, b.row_stride, x,
                                                                       0);
        } else {
            const float* panel = b.data;
            size_t x = 0;
            for (; x + panel_width < block.width; x += panel_width, panel += b.panel_stride)
                functions[tile_vectors - 1](tile, panel, b.row_stride, x, lanes);
            const size_t vectors = divide_up(block.width - x, lanes);
            functions[vectors - 1](tile, b.last ? b.last : panel, b.last ? vectors * lanes : b.row_stride, x,
                                   block.width - x - (vectors - 1) * lanes);
        }
        if (block.activation && !tile.clamp)
            for (size_t r = 0; r < rows; ++r) activate_row(tile.c[r], block.width, *block.activation);
        left -= rows;
    }
}

} // namespace

const GemmKernels& gemm_kernels() {
    static constexpr GemmKernels kernels{lanes, tile_rows, panel_width, pack, multiply<false>, multiply<true>};
    return kernels;
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arm_compute::cpu {
const GemmKernels& gemm_kernels() {
    return ARM_COMPUTE_FOR_ISA(gemm_kernels)();
}
} // namespace arm_compute::cpu
#endif
