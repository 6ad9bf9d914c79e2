// Turns a row filter into a stencil plan. A filter is a class with a `radius` and a `push(pixels)`, which is given the
// rows of one vector-wide column from top to bottom, and from row 2 * radius on returns the finished output.
// It may read from pixels - radius to pixels + lanes + radius, and keeps what it needs of earlier rows in registers.
#if defined(ARM_COMPUTE_CPU_STENCIL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_CPU_STENCIL_INL_H
#undef ARM_COMPUTE_CPU_STENCIL_INL_H
#else
#define ARM_COMPUTE_CPU_STENCIL_INL_H
#endif

#include "cpu/stencil.h"
#include "cpu/vector_ops-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

using Bytes = hn::ScalableTag<uint8_t>;
inline constexpr size_t byte_lanes = hn::MaxLanes(Bytes());

template <class Filter, class Row>
HWY_INLINE void filter_column(const StencilBand& band, size_t x, size_t count, const Row& row) {
    Filter filter;
    ARM_COMPUTE_UNROLL
    for (size_t i = 0; i < 2 * Filter::radius; ++i) filter.push(row(i));
    uint8_t* out = band.output + x;
#pragma GCC unroll 2
    for (size_t y = 0; y < band.height; ++y, out += band.output_stride)
        store_first(filter.push(row(y + 2 * Filter::radius)), Bytes(), out, count);
}

/// A column that reaches past the left or right edge is filtered from a copy with the border written out.
template <class Filter>
HWY_INLINE void filter_edge_column(const StencilBand& band, size_t x) {
    constexpr size_t radius = Filter::radius;
    const Bytes d;
    HWY_ALIGN uint8_t patch[StencilBand::max_height + 2 * radius][3 * byte_lanes];
    const size_t rest = band.width - x;
    for (size_t i = 0; i < band.height + 2 * radius; ++i) {
        const uint8_t* const row = band.input_rows[i];
        const auto border = [&](size_t edge)
                                HWY_ATTR { return hn::Set(d, band.constant_border ? band.border_value : row[edge]); };
        const auto right = border(band.width - 1);
        hn::Store(x == 0 ? border(0) : hn::LoadU(d, row + x - byte_lanes), d, patch[i]);
        hn::Store(hn::LoadNOr(right, d, row + x, rest), d, patch[i] + byte_lanes);
        hn::Store(rest > byte_lanes ? hn::LoadNOr(right, d, row + x + byte_lanes, rest - byte_lanes) : right, d,
                  patch[i] + 2 * byte_lanes);
    }
    filter_column<Filter>(band, x, rest, [&](size_t i) { return patch[i] + byte_lanes; });
}

template <class Filter>
void filter_band(const StencilBand& shared) {
    const StencilBand band = shared; // A copy, which no store of bytes can change.
    for (size_t x = 0; x < band.width; x += byte_lanes) {
        if (x == 0 || x + byte_lanes + Filter::radius > band.width)
            filter_edge_column<Filter>(band, x);
        else
            filter_column<Filter>(band, x, byte_lanes, [&](size_t i) { return band.input_rows[i] + x; });
    }
}

template <class Filter>
PlanPtr plan_stencil(const char* name, const Stencil& stencil) {
    static_assert(Filter::radius <= StencilBand::max_radius);
    return plan_stencil_bands(name, stencil, Filter::radius, filter_band<Filter>);
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
