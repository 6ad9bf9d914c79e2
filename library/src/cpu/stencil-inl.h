// Turns row filters into a stencil plan. A filter walks down a column one vector wide, and keeps what it needs of
// earlier rows, in registers if it can. It is a class with:
//   radius         the rows above and below that it needs;
//   rows_at_once   how many steps to unroll, so that state moves from register to register without copies;
//   push(pixels)   takes the next row, and may read up to `stencil_reach` bytes either side of the vector;
//   result<Step>() gives the output for the last 2 * radius + 1 rows; Step counts the unrolled steps.
#if defined(ARM_COMPUTE_CPU_STENCIL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_CPU_STENCIL_INL_H
#undef ARM_COMPUTE_CPU_STENCIL_INL_H
#else
#define ARM_COMPUTE_CPU_STENCIL_INL_H
#endif

#include "core/sizes.h"
#include "cpu/stencil.h"
#include "cpu/vector_ops-inl.h"

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

using Bytes = hn::ScalableTag<uint8_t>;
inline constexpr size_t byte_lanes = hn::MaxLanes(Bytes());
inline constexpr size_t stencil_reach = 8;

template <class D, size_t Count>
using Vectors = std::array<hn::Vec<D>, Count>;

/// Drops the first of `history`, and appends `newest`.
template <class T, size_t Count>
HWY_INLINE void shift_in(std::array<T, Count>& history, const T& newest) {
    ARM_COMPUTE_UNROLL
    for (size_t i = 1; i < Count; ++i) history[i - 1] = history[i];
    history[Count - 1] = newest;
}

HWY_INLINE Lookahead moved(const Lookahead& ahead, size_t x) {
    return {ahead.first + x * ahead.column_step, ahead.row_step, ahead.column_step};
}

template <size_t Count>
HWY_INLINE void prefetch_row(Lookahead& ahead) {
    ARM_COMPUTE_UNROLL
    for (size_t i = 0; i < Count; i += 64) __builtin_prefetch(ahead.first + i);
    ahead.first += ahead.row_step;
}

/// Where a walk down a column has got to.
struct ColumnWalk {
    const uint8_t *const *row, *const *end;
    ptrdiff_t x;
    uint8_t* output;
    size_t output_stride;
    Lookahead input_ahead, output_ahead;

    /// Filters up to rows_at_once rows, and says whether any are left.
    template <size_t Step = 0, class Filter>
    HWY_INLINE bool advance(Filter& filter) {
        filter.push(*row++ + x);
        const auto vectors = filter.template result<Step>();
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < vectors.size(); ++i)
            hn::StoreU(hn::BitCast(Bytes(), vectors[i]), Bytes(), output + i * byte_lanes);
        prefetch_row<byte_lanes>(input_ahead);
        prefetch_row<sizeof(vectors)>(output_ahead);
        if (row == end) return false;
        output += output_stride;
        if constexpr (Step + 1 < Filter::rows_at_once) return advance<Step + 1>(filter);
        return true;
    }
};

/// `columns` is a copy, so that the compiler knows that no store changes it.
template <class Filter, class... Parameters>
HWY_FLATTEN void filter_columns(const StencilColumns columns, const Parameters&... parameters) {
    for (size_t x = 0; x < columns.count * byte_lanes; x += byte_lanes) {
        Filter filter(parameters...);
        constexpr size_t widening = sizeof(filter.template result<0>()) / byte_lanes;
        ColumnWalk walk{columns.input_rows,
                        columns.input_rows + 2 * filter.radius + columns.height,
                        columns.x + static_cast<ptrdiff_t>(x),
                        columns.output + x * widening,
                        columns.output_stride,
                        moved(columns.input_ahead, x),
                        moved(columns.output_ahead, x)};
        for (size_t i = 0; i < filter.radius; ++i) {
            filter.push(*walk.row++ + walk.x);
            filter.push(*walk.row++ + walk.x);
        }
        while (walk.advance(filter)) continue;
    }
}

/// The kernel of a filter that is constructed from `parameters`.
template <class Filter, class... Parameters>
StencilKernel stencil_kernel(const Parameters&... parameters) {
    return [=](const StencilColumns& columns) HWY_ATTR { filter_columns<Filter>(columns, parameters...); };
}

/// Filters a band. Its first and last columns are read from a patch, a copy with the border written out.
class BandFilter {
public:
    static void run(const StencilBand& band) {
        BandFilter filter(band);
        band.row_bytes < byte_lanes + margin ? filter.run_narrow() : filter.run_wide();
    }

private:
    static constexpr size_t margin = 2 * stencil_reach, pitch = round_up(byte_lanes + 3 * margin, byte_lanes);
    using Margin = hn::FixedTag<uint8_t, margin>;

    explicit BandFilter(const StencilBand& band) : band_(band) {
        for (size_t i = 0; i < band.input_rows.size(); ++i) patch_rows_[i] = patch_[i + 1];
    }

    void run_wide() {
        const size_t last = band_.row_bytes - byte_lanes, inner = (last - stencil_reach) / byte_lanes;
        copy_edge<true>();
        filter(patch_rows_, 0, 0, 1);
        filter(band_.input_rows.data(), 0, byte_lanes, inner);
        // The last column overlaps the one before, so that every store is of a whole vector.
        copy_edge<false>();
        if (const size_t rest = (inner + 1) * byte_lanes; rest < last) filter(patch_rows_, last, rest, 1);
        filter(patch_rows_, last, last, 1);
    }

    template <bool Left>
    void copy_edge() {
        const StencilBand band = band_;
        const size_t x = Left ? 0 : band.row_bytes - byte_lanes;
        for (size_t i = 0; i < band.input_rows.size(); ++i) {
            const uint8_t* const from = band.input_rows[i] + x;
            uint8_t* const to = patch_[i + 1];
            const auto border =
                hn::Set(Margin(), *(band.constant_border ? &band_.border_value : from + (Left ? 0 : byte_lanes - 1)));
            hn::Store(Left ? border : hn::LoadU(Margin(), from - margin), Margin(), patch_[i] + pitch - margin);
            hn::Store(hn::LoadU(Bytes(), from), Bytes(), to);
            hn::Store(Left ? hn::LoadU(Margin(), from + byte_lanes) : border, Margin(), to + byte_lanes);
        }
    }

    /// `count` columns from `x` on, out of rows that begin at `origin`.
    void filter(const uint8_t* const* rows, size_t origin, size_t x, size_t count) const {
        for (const StencilBand::Output& output : band_.outputs)
            (*output.kernel)({rows, static_cast<ptrdiff_t>(x - origin), count, band_.height,
                              output.first_row + x * band_.widening, output.stride, moved(band_.input_ahead, x),
                              moved(output.ahead, x)});
    }

    /// The patch holds whole rows, and results are copied out.
    void run_narrow() {
        const size_t width = band_.row_bytes;
        for (size_t i = 0; i < band_.input_rows.size(); ++i) {
            const uint8_t* const row = band_.input_rows[i];
            std::memset(patch_[i] + pitch - margin, band_.constant_border ? band_.border_value : row[0], margin);
            std::memcpy(patch_[i + 1], row, width);
            std::memset(patch_[i + 1] + width, band_.constant_border ? band_.border_value : row[width - 1], margin);
        }
        HWY_ALIGN uint8_t results[StencilBand::max_height][sizeof(int32_t) * byte_lanes];
        for (const StencilBand::Output& output : band_.outputs)
            for (size_t x = 0; x < width; x += byte_lanes) {
                (*output.kernel)({patch_rows_, static_cast<ptrdiff_t>(x), 1, band_.height, results[0],
                                  sizeof(results[0]), band_.input_ahead, output.ahead});
                for (size_t y = 0; y < band_.height; ++y)
                    std::memcpy(output.first_row + y * output.stride + x * band_.widening, results[y],
                                std::min(byte_lanes, width - x) * band_.widening);
            }
    }

    HWY_ALIGN uint8_t patch_[StencilBand::max_rows + 2][pitch]; ///< A row's left margin ends the row before.
    const uint8_t* patch_rows_[StencilBand::max_rows];
    const StencilBand& band_;
};

/// One kernel for each output. `cost` is the work's time, in copies of the tensors.
inline PlanPtr plan_stencil(const Stencil& stencil, StencilKernels kernels, double cost) {
    return plan_stencil_bands(stencil, std::move(kernels), cost, {BandFilter::run, byte_lanes});
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
