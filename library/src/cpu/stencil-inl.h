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

/// A vector, or arrays of them, of zeros. On NEON, `{}` would leave them undefined.
template <class T>
HWY_INLINE T zeros() {
    if constexpr (requires { typename T::value_type; }) {
        T array;
        ARM_COMPUTE_UNROLL
        for (auto& element : array) element = zeros<typename T::value_type>();
        return array;
    } else {
        return hn::Zero(hn::DFromV<T>());
    }
}

/// For a vector with several uses. GCC would repeat the load for each, though most loads here span two cache lines.
template <class D>
HWY_INLINE hn::Vec<D> load_once(D d, const hn::TFromD<D>* from) {
    auto vector = hn::LoadU(d, from);
#if HWY_ARCH_X86 && HWY_COMPILER_GCC_ACTUAL && HWY_TARGET <= HWY_SSE2
    asm("" : "+v"(vector.raw));
#endif
    return vector;
}

/// Drops the first of `history`, and appends `newest`.
template <class T, size_t Count>
HWY_INLINE void shift_in(std::array<T, Count>& history, const T& newest) {
    ARM_COMPUTE_UNROLL
    for (size_t i = 1; i < Count; ++i) history[i - 1] = history[i];
    history[Count - 1] = newest;
}

/// Hardware prefetchers do not follow a walk down a column, so each step asks for bytes further along its row.
template <size_t Count>
HWY_INLINE void prefetch_ahead(const uint8_t* bytes) {
    constexpr size_t distance = 256, line = 64;
    ARM_COMPUTE_UNROLL
    for (size_t i = 0; i < Count; i += line) __builtin_prefetch(bytes + distance + i);
}

/// Where a walk down a column has got to.
struct ColumnWalk {
    const uint8_t* input;
    uint8_t* output;
    size_t input_stride, output_stride, rows_left;

    /// Filters up to rows_at_once rows, and says whether any are left.
    template <size_t Step = 0, class Filter>
    HWY_INLINE bool advance(Filter& filter) {
        prefetch_ahead<byte_lanes>(input);
        filter.push(input);
        const auto vectors = filter.template result<Step>();
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < vectors.size(); ++i)
            hn::StoreU(hn::BitCast(Bytes(), vectors[i]), Bytes(), output + i * byte_lanes);
        prefetch_ahead<sizeof(vectors)>(output);
        if (--rows_left == 0) return false;
        input += input_stride;
        output += output_stride;
        if constexpr (Step + 1 < Filter::rows_at_once) return advance<Step + 1>(filter);
        return true;
    }
};

template <class Filter, class... Parameters>
HWY_FLATTEN void filter_columns(const StencilColumns& columns, const Parameters&... parameters) {
    for (size_t x = 0; x < columns.count * byte_lanes; x += byte_lanes) {
        Filter filter(parameters...);
        constexpr size_t widening = sizeof(filter.template result<0>()) / byte_lanes;
        const ptrdiff_t offset = columns.x + static_cast<ptrdiff_t>(x);
        for (size_t i = 0; i < filter.radius; ++i) {
            filter.push(columns.input.leading[2 * i] + offset);
            filter.push(columns.input.leading[2 * i + 1] + offset);
        }
        ColumnWalk walk{columns.input.first + offset, columns.output + x * widening, columns.input.stride,
                        columns.output_stride, columns.height};
        while (walk.advance(filter)) continue;
    }
}

/// The kernel of a filter that is constructed from `parameters`.
template <class Filter, class... Parameters>
StencilKernel stencil_kernel(const Parameters&... parameters) {
    return [=](const StencilColumns& columns) HWY_ATTR { filter_columns<Filter>(columns, parameters...); };
}

/// A copy of a band's first or last vector of each row, with margins in which the border is written out.
class EdgePatch {
public:
    static constexpr size_t margin = 2 * stencil_reach;

    template <bool Left>
    void copy_edge(const StencilBand& band) {
        using Margin = hn::FixedTag<uint8_t, margin>;
        const size_t x = Left ? 0 : band.row_bytes - byte_lanes;
        const bool constant = band.constant_border;
        const auto value = hn::Set(Margin(), band.border_value);
        for_each_row(band, [&](const uint8_t* row, uint8_t* to) HWY_ATTR {
            const uint8_t* const from = row + x;
            const auto pixels = hn::LoadU(Bytes(), from);
            const auto border = constant ? value : hn::Set(Margin(), from[Left ? 0 : byte_lanes - 1]);
            const auto inside = hn::LoadU(Margin(), Left ? from + byte_lanes : from - margin);
            hn::Store(Left ? border : inside, Margin(), to - margin);
            hn::Store(pixels, Bytes(), to);
            hn::Store(Left ? inside : border, Margin(), to + byte_lanes);
        });
    }

    /// For rows shorter than a vector and a margin.
    void copy_whole(const StencilBand& band) {
        for_each_row(band, [&](const uint8_t* row, uint8_t* to) {
            std::memset(to - margin, band.constant_border ? band.border_value : row[0], margin);
            std::memcpy(to, row, band.row_bytes);
            std::memset(to + band.row_bytes, band.constant_border ? band.border_value : row[band.row_bytes - 1],
                        margin);
        });
    }

    const StencilRows& rows() const { return rows_; }

private:
    static constexpr size_t pitch = round_up(byte_lanes + 3 * margin, byte_lanes);

    template <class Copy>
    HWY_INLINE void for_each_row(const StencilBand& band, const Copy& copy) {
        uint8_t* to = bytes_ + pitch;
        for (size_t i = 0; i < 2 * band.radius; ++i, to += pitch) {
            rows_.leading[i] = to;
            copy(band.input.leading[i], to);
        }
        rows_.first = to;
        rows_.stride = pitch;
        const uint8_t* const first = band.input.first;
        for (size_t y = 0, stride = band.input.stride, height = band.height; y < height; ++y)
            copy(first + y * stride, to + y * pitch);
    }

    HWY_ALIGN uint8_t bytes_[(StencilBand::max_rows + 2) * pitch];
    StencilRows rows_;
};

inline void filter_narrow_band(const StencilBand& band) {
    EdgePatch patch;
    patch.copy_whole(band);
    constexpr size_t stride = sizeof(int32_t) * byte_lanes;
    HWY_ALIGN uint8_t results[StencilBand::max_height * stride];
    for (const StencilBand::Output& output : band.outputs)
        for (size_t x = 0; x < band.row_bytes; x += byte_lanes) {
            (*output.kernel)({patch.rows(), static_cast<ptrdiff_t>(x), 1, band.height, results, stride});
            for (size_t y = 0; y < band.height; ++y)
                std::memcpy(output.first_row + y * output.stride + x * band.widening, results + y * stride,
                            std::min(byte_lanes, band.row_bytes - x) * band.widening);
        }
}

inline void filter_band(const StencilBand& band) {
    if (band.row_bytes < byte_lanes + EdgePatch::margin) return filter_narrow_band(band);
    // `count` columns from `x` on, out of rows that begin at `origin`.
    const auto filter = [&](const StencilRows& rows, size_t origin, size_t x, size_t count) {
        for (const StencilBand::Output& output : band.outputs)
            (*output.kernel)({rows, static_cast<ptrdiff_t>(x - origin), count, band.height,
                              output.first_row + x * band.widening, output.stride});
    };
    // The last column overlaps the one before, so that every store is of a whole vector.
    const size_t last = band.row_bytes - byte_lanes, inner = (last - stencil_reach) / byte_lanes;
    // Other work comes between writing a patch and reading it, since a load that spans two recent stores stalls.
    EdgePatch left, right;
    left.copy_edge<true>(band);
    filter(band.input, 0, byte_lanes, inner);
    right.copy_edge<false>(band);
    filter(left.rows(), 0, 0, 1);
    if (const size_t rest = (inner + 1) * byte_lanes; rest < last) filter(right.rows(), last, rest, 1);
    filter(right.rows(), last, last, 1);
}

/// One kernel for each output. `cost` is the work's time, in copies of the tensors.
inline PlanPtr plan_stencil(const Stencil& stencil, StencilKernels kernels, double cost) {
    return plan_stencil_bands(stencil, std::move(kernels), cost, filter_band);
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
