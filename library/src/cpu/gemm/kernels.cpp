#include "cpu/gemm/kernels.h"

#include "core/sizes.h"

#include <cmath>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/gemm/kernels.cpp"
#include <hwy/foreach_target.h>

#include "cpu/activation-inl.h"
#include "cpu/gemm/arithmetic-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

constexpr size_t lanes = float_lanes;
constexpr Floats d;
constexpr Ints di;

/// Memory that is fetched into L2 a little at each step along the depth. Only the widest vectors leave room for two.
struct Stream {
    const uint8_t* at;
    size_t step;
};
constexpr size_t streams = HWY_TARGET == HWY_AVX3 ? 2 : 1;

struct Strided {
    template <class T = uint8_t>
    T* row(size_t index) const {
        return reinterpret_cast<T*>(first + index * stride);
    }
    uint8_t* first = nullptr;
    size_t stride = 0;
};

/// The rows of one register tile, and what its epilogue does.
struct Tile {
    /// The rows are left for the caller to set.
    Tile(const BlockProduct& block, bool has_row_terms) // NOLINT(*-member-init)
        : has_row_terms(has_row_terms), block(block),
          clamp(block.activation ? as_clamp(*block.activation) : std::nullopt) {}
    const uint8_t* a[tile_rows];
    Strided c, addend, residual;
    uint32_t row_terms[tile_rows]; ///< The bits of what each row's sums start from.
    bool has_row_terms;
    const BlockProduct& block;
    std::optional<Clamp> clamp;
    std::array<Stream, streams> ahead;
};

/// The tile's columns: whole vectors from `first`, and then `tail` more.
struct Columns {
    size_t first, tail;
};

/// step(sum, row, column, count) for each vector of the tile.
template <class V, size_t Height, size_t Vectors, class Step>
HWY_INLINE void for_each(V (&sums)[Height][Vectors], Columns columns, const Step& step) {
    ARM_COMPUTE_UNROLL
    for (size_t r = 0; r < Height; ++r) {
        ARM_COMPUTE_UNROLL
        for (size_t v = 0; v < Vectors; ++v)
            step(sums[r][v], r, columns.first + v * lanes, v + 1 < Vectors ? lanes : columns.tail);
    }
}

template <class D>
HWY_INLINE hn::Vec<D> load_at(D tag, const void* row, size_t x, size_t count) {
    const auto* const from = static_cast<const hn::TFromD<D>*>(row) + x;
    return count >= lanes ? hn::LoadU(tag, from) : hn::LoadN(tag, from, count);
}

template <class V, size_t Height, size_t Vectors>
HWY_INLINE void store_sums(V (&sums)[Height][Vectors], const Tile& tile, Columns columns) {
    const Strided c = tile.c; // A copy, which the stores cannot be thought to change.
    for_each(sums, columns, [&](V& sum, size_t r, size_t x, size_t count) HWY_ATTR {
        store_first(sum, hn::DFromV<V>(), c.row<hn::TFromV<V>>(r) + x, count);
    });
}

/// Keeps a NaN in x.
HWY_INLINE FloatVector at_least(FloatVector x, FloatVector low) {
    return HWY_ARCH_X86 ? hn::Max(low, x) : hn::IfThenElse(hn::Lt(x, low), low, x);
}

template <size_t Height, size_t Vectors>
HWY_INLINE void store_tile(FloatVector (&sums)[Height][Vectors], const Tile& tile, Columns columns) {
    const BlockProduct& block = tile.block;
    const FloatVector alpha = hn::Set(d, block.alpha), beta = hn::Set(d, block.beta);
    if (block.alpha != 1)
        for_each(sums, columns, [&](FloatVector& sum, size_t, size_t, size_t) HWY_ATTR { sum = hn::Mul(sum, alpha); });
    if (block.addend.data)
        for_each(sums, columns, [&](FloatVector& sum, size_t r, size_t x, size_t count) HWY_ATTR {
            sum = hn::MulAdd(beta, load_first(d, tile.addend.row<float>(r) + x, count), sum);
        });
    if (tile.clamp) {
        const FloatVector low = hn::Set(d, tile.clamp->low), high = hn::Set(d, tile.clamp->high);
        if (tile.clamp->high == INFINITY)
            for_each(sums, columns,
                     [&](FloatVector& sum, size_t, size_t, size_t) HWY_ATTR { sum = at_least(sum, low); });
        else
            for_each(sums, columns, [&](FloatVector& sum, size_t, size_t, size_t) HWY_ATTR {
                sum = clamp_keeping_nan(sum, low, high);
            });
    }
    store_sums(sums, tile, columns);
}

/// Requantises a row of sums to bytes. Adding 1.5 * 2^23 rounds, and leaves the integer in the low bits.
template <bool Residual, size_t Vectors>
HWY_INLINE void store_bytes(const IntVector (&sums)[Vectors], const Requantization& q, const float* multipliers,
                            const uint8_t* residual, uint8_t* to, size_t tail) {
    const hn::Rebind<uint8_t, Ints> bytes;
    const FloatVector magic = hn::Set(d, 0x1.8p23F), low = hn::Set(d, q.low), high = hn::Set(d, q.high);
    IntVector steps[Vectors];
    ARM_COMPUTE_UNROLL
    for (size_t v = 0; v < Vectors; ++v) {
        const FloatVector sum = hn::ConvertTo(d, sums[v]), multiplier = hn::LoadU(d, multipliers + v * lanes);
        FloatVector value = hn::MulAdd(sum, multiplier, magic);
        if constexpr (Residual) {
            const IntVector stored =
                hn::PromoteTo(di, load_at(bytes, residual, v * lanes, v + 1 < Vectors ? lanes : tail));
            const IntVector added =
                hn::Sub(hn::Xor(stored, hn::Set(di, q.is_signed ? 128 : 0)), hn::Set(di, q.residual_offset));
            value = hn::Add(hn::MulAdd(sum, multiplier, hn::Mul(hn::ConvertTo(d, added), hn::Set(d, q.residual_scale))),
                            magic);
        }
        steps[v] = hn::BitCast(di, hn::Min(hn::Max(value, low), high));
    }
    if constexpr (Vectors == 4) {
        const hn::Repartition<uint16_t, Ints> shorts;
        const hn::Repartition<uint8_t, Ints> all;
        const auto low_shorts = [&](size_t v) HWY_ATTR {
            return hn::BitCast(
                all, hn::ConcatEven(shorts, hn::BitCast(shorts, steps[v + 1]), hn::BitCast(shorts, steps[v])));
        };
        const auto row =
            hn::Add(hn::ConcatEven(all, low_shorts(2), low_shorts(0)), hn::Set(all, static_cast<uint8_t>(q.offset)));
        store_first(row, all, to, 3 * lanes + tail);
    } else {
        ARM_COMPUTE_UNROLL
        for (size_t v = 0; v < Vectors; ++v)
            store_first(hn::TruncateTo(
                            bytes, hn::BitCast(hn::RebindToUnsigned<Ints>(), hn::Add(steps[v], hn::Set(di, q.offset)))),
                        bytes, to + v * lanes, v + 1 < Vectors ? lanes : tail);
    }
}

template <size_t Height, size_t Vectors>
HWY_INLINE void store_tile(IntVector (&sums)[Height][Vectors], const Tile& tile, Columns columns) {
    const BlockProduct& block = tile.block;
    if (block.addend.data)
        for_each(sums, columns, [&](IntVector& sum, size_t r, size_t x, size_t count) HWY_ATTR {
            sum = hn::Add(sum, load_first(di, tile.addend.row<int32_t>(r) + x, count));
        });
    if (!block.multipliers) return store_sums(sums, tile, columns);
    const Requantization q = *block.requantization;
    const float* const multipliers = block.multipliers + columns.first;
    const Strided c = tile.c, residual = tile.residual;
    const auto store_rows = [&](auto adds) HWY_ATTR {
        ARM_COMPUTE_UNROLL
        for (size_t r = 0; r < Height; ++r)
            store_bytes<adds()>(sums[r], q, multipliers, adds() ? residual.row(r) + columns.first : nullptr,
                                c.row(r) + columns.first, columns.tail);
    };
    block.residual.data ? store_rows(std::true_type()) : store_rows(std::false_type());
}

/// The inner kernel: outer products of broadcast words of a with rows of one panel.
template <Arithmetic A, size_t Height, size_t Vectors>
HWY_NOINLINE HWY_FLATTEN void multiply_tile(Tile& tile, const float* b, size_t b_stride, Columns columns) {
    using V = hn::Vec<Sums<A>>;
    const Sums<A> ds;
    const BlockProduct& block = tile.block;
    V sums[Height][Vectors];
    ARM_COMPUTE_UNROLL
    for (size_t v = 0; v < Vectors; ++v) {
        const size_t x = columns.first + v * lanes;
        V start = block.bias && !block.bias_per_row ? load_at(ds, block.bias, x, v + 1 < Vectors ? lanes : columns.tail)
                                                    : hn::Zero(ds);
        if constexpr (is_integer(A)) start = hn::Add(start, hn::BitCast(ds, hn::LoadU(d, b + v * lanes)));
        ARM_COMPUTE_UNROLL
        for (size_t r = 0; r < Height; ++r) {
            sums[r][v] = start;
        }
    }

    if constexpr (is_integer(A)) b += b_stride;
    if (tile.has_row_terms)
        for_each(sums, columns, [&](V& sum, size_t r, size_t, size_t) HWY_ATTR {
            sum = hn::Add(sum, hn::BitCast(ds, hn::Set(hn::RebindToUnsigned<Ints>(), tile.row_terms[r])));
        });

    std::array<Stream, streams> ahead = tile.ahead;
    const auto step = [&](V(&to)[Height][Vectors], size_t k) HWY_ATTR {
        V row[Vectors];
        ARM_COMPUTE_UNROLL
        for (size_t v = 0; v < Vectors; ++v) row[v] = hn::BitCast(ds, hn::LoadU(d, b + v * lanes));
        for (size_t i = 0; i < (Vectors > 2 ? streams : Vectors - 1); ++i)
            __builtin_prefetch(std::exchange(ahead[i].at, ahead[i].at + ahead[i].step), 0, 2);
        ARM_COMPUTE_UNROLL
        for (size_t r = 0; r < Height; ++r) {
            ARM_COMPUTE_UNROLL
            for (size_t v = 0; v < Vectors; ++v) to[r][v] = add_products<A>(to[r][v], tile.a[r] + k, row[v]);
        }
        b += b_stride;
    };
    // Few sums would each wait for the addition before, so a narrow panel alternates between two sets of them.
    constexpr bool alternates = Vectors == 1;
    V odd[Height][Vectors];
    if constexpr (alternates)
        for_each(odd, columns, [&](V& sum, size_t, size_t, size_t) HWY_ATTR { sum = hn::Zero(ds); });
    for (const Run& run : block.a_runs) {
        size_t k = run.offset;
        const size_t end = k + run.length;
        if constexpr (alternates) {
            for (; k + 4 < end; k += 8) {
                step(sums, k);
                step(odd, k + 4);
            }
            if (k < end) step(sums, k);
        } else {
            do step(sums, k);
            while ((k += 4) != end);
        }
    }
    if constexpr (alternates)
        for_each(sums, columns, [&](V& sum, size_t r, size_t, size_t) HWY_ATTR { sum = hn::Add(sum, odd[r][0]); });
    for (size_t i = 0; i < streams; ++i) tile.ahead[i].at = ahead[i].at;
    store_tile(sums, tile, columns);
}

/// The inner kernel for few columns: each sum is a dot product along the depth.
template <size_t Height, size_t Width>
HWY_NOINLINE HWY_FLATTEN void dot_tile(Tile& tile, const float* b, size_t b_stride, Columns columns) {
    FloatVector partial[Height][Width];
    ARM_COMPUTE_UNROLL
    for (size_t i = 0; i < Height * Width; ++i) partial[i / Width][i % Width] = hn::Zero(d);
    const BlockProduct& block = tile.block;
    const Run run = block.a_runs.front();
    const auto step = [&](size_t k, size_t count) HWY_ATTR {
        FloatVector of_b[Width];
        ARM_COMPUTE_UNROLL
        for (size_t n = 0; n < Width; ++n) of_b[n] = load_at(d, b + n * b_stride, k, count);
        ARM_COMPUTE_UNROLL
        for (size_t r = 0; r < Height; ++r) {
            const FloatVector a = load_at(d, tile.a[r] + run.offset, k, count);
            ARM_COMPUTE_UNROLL
            for (size_t n = 0; n < Width; ++n) partial[r][n] = hn::MulAdd(a, of_b[n], partial[r][n]);
        }
    };
    size_t k = 0;
    // Rows that come from memory outrun the hardware's prefetcher.
    constexpr size_t distance = 1024, past_caches = 20 << 20;
    const bool streams_rows = block.height * run.length > past_caches;
    for (; streams_rows && k + lanes <= run.length / 4; k += lanes) {
        ARM_COMPUTE_UNROLL
        for (size_t r = 0; r < Height; ++r) __builtin_prefetch(tile.a[r] + run.offset + 4 * k + distance, 0, 2);
        step(k, lanes);
    }
    for (; k + lanes <= run.length / 4; k += lanes) step(k, lanes);
    if (k < run.length / 4) step(k, run.length / 4 - k);

    const FloatVector bias =
        block.bias && !block.bias_per_row ? load_at(d, block.bias, columns.first, Width) : hn::Zero(d);
    FloatVector sums[Height][1];
    ARM_COMPUTE_UNROLL
    for (size_t r = 0; r < Height; ++r)
        sums[r][0] = hn::Add(sums_of_lanes(partial[r]),
                             tile.has_row_terms ? hn::Set(d, hwy::BitCastScalar<float>(tile.row_terms[r])) : bias);
    store_tile(sums, tile, {columns.first, Width});
}

using TileFunction = void (*)(Tile&, const float*, size_t, Columns);

/// By [(rows - 1) * tile_vectors + (vectors or columns) - 1].
template <Arithmetic A, bool Dots, size_t... Index>
constexpr std::array<TileFunction, sizeof...(Index)> tile_table(std::index_sequence<Index...>) {
    if constexpr (Dots)
        return {dot_tile<Index / tile_vectors + 1, Index % tile_vectors + 1>...};
    else
        return {multiply_tile<A, Index / tile_vectors + 1, Index % tile_vectors + 1>...};
}

template <Arithmetic A>
uint32_t sum_of_row(const uint8_t* row, std::span<const Run> runs) {
    const hn::Repartition<uint8_t, Ints> bytes;
    const IntVector ones = hn::Set(di, A == Arithmetic::Bytes ? 0x01010101 : 0x00010001);
    IntVector sum = hn::Zero(di);
    for (const auto [offset, length] : runs)
        for (size_t k = 0; k < length; k += 4 * lanes)
            sum = add_products<A>(sum, hn::BitCast(di, load_first(bytes, row + offset + k, length - k)), ones);
    return static_cast<uint32_t>(hn::ReduceSum(di, sum));
}

/// Hands out the addresses of successive rows.
class RowCursor {
public:
    explicit RowCursor(const Rows& rows) : rows_(rows), cursor_(rows.data ? *rows.map : endless, rows.first) {}

    size_t stride() const { return cursor_.stride() * rows_.element_size; }
    size_t evenly_spaced() const { return cursor_.evenly_spaced(); }
    /// The first of `count` evenly spaced rows.
    uint8_t* skip(size_t count) { return rows_.data + (cursor_.skip(count) * rows_.element_size - rows_.skipped); }

    HWY_INLINE void next(const uint8_t** addresses, size_t count) {
        if (evenly_spaced() < tile_rows) {
            for (size_t r = 0; r < count; ++r) addresses[r] = skip(1);
            return;
        }
        const uint8_t* const first = skip(count);
        ARM_COMPUTE_UNROLL
        for (size_t r = 0; r < tile_rows; ++r) addresses[r] = first + r * stride();
    }

private:
    static constexpr IndexMap endless = IndexMap::repeating(SIZE_MAX);
    const Rows& rows_;
    IndexMap::Cursor cursor_;
};

/// Aims a tile's streams: first at what the next product reads, and then at the rows that the next tile will read and
/// write.
class Prefetcher {
public:
    Prefetcher(const BlockProduct& block, Tile& tile) : tile_(tile) {
        tile.ahead.fill({reinterpret_cast<const uint8_t*>(&tile), 0});
        const bool tall = block.height > 8 * tile_rows;
        if (!tall && block.ahead.empty()) return;
        size_t steps = 0; // That one row of tiles takes.
        for (const Run& run : block.a_runs) steps += run.length / 4;
        steps *= std::max<size_t>(block.width / panel_width, 1);
        const auto step_over = [&](size_t bytes) { return std::min<size_t>(64, divide_up(bytes, steps)); };
        const auto step_of = [&](const Rows& rows) {
            return tall ? step_over(rows.map->stride() * rows.element_size * tile_rows) : 0;
        };
        reads_added_ = block.residual.data || (block.addend.data && block.addend.data != block.c.data);
        read_step_ = step_of(!reads_added_ ? block.a : block.residual.data ? block.residual : block.addend);
        write_step_ = step_of(block.c);
        active_ = true;
        if (block.ahead.empty()) return;
        // Any faster, and these fetches would hold up those of the present block.
        const size_t share = block.ahead.size() / streams;
        ahead_tiles_ = std::min(divide_up(block.height, tile_rows), std::max<size_t>(6, divide_up(share, 32 * steps)));
        for (size_t i = 0; i < streams; ++i)
            tile.ahead[i] = {reinterpret_cast<const uint8_t*>(block.ahead.data()) + i * share,
                             step_over(share / ahead_tiles_)};
    }

    HWY_INLINE void before_tile(size_t rows, size_t a_stride) {
        if (!active_ || ahead_tiles_-- > 0) return;
        ahead_tiles_ = 0;
        const Strided& added = tile_.residual.first ? tile_.residual : tile_.addend;
        tile_.ahead.back() = {reads_added_ ? added.row(rows) : tile_.a[rows - 1] + a_stride, read_step_};
        tile_.ahead.front() = {tile_.c.row(rows), write_step_};
    }

private:
    Tile& tile_;
    bool active_ = false, reads_added_ = false;
    size_t ahead_tiles_ = 0, read_step_ = 0, write_step_ = 0;
};

/// A few rows of a stay in L1 while all the panels stream past them from L2.
template <Arithmetic A, bool Dots>
HWY_FLATTEN void multiply(const BlockProduct& block) {
    static constexpr auto tiles = tile_table<A, Dots>(std::make_index_sequence<tile_rows * tile_vectors>());
    const bool row_bias = block.bias && block.bias_per_row;
    Tile tile(block, row_bias || block.row_factor != 0);
    RowCursor a(block.a), c(block.c), addend(block.addend), residual(block.residual);
    tile.c.stride = c.stride();
    tile.addend.stride = addend.stride();
    tile.residual.stride = residual.stride();
    Prefetcher prefetcher(block, tile);

    const Panels b = block.b;
    const size_t last_x = (block.width - 1) / panel_width * panel_width,
                 last_vectors = divide_up(block.width - last_x, lanes);
    const float* const last_panel = b.last ? b.last : b.data + last_x / panel_width * b.panel_stride;
    const Columns last_columns{last_x, block.width - last_x - (last_vectors - 1) * lanes};
    for (size_t done = 0; done < block.height;) {
        size_t left = std::min(block.height - done, c.evenly_spaced());
        if (block.addend.data) left = std::min(left, addend.evenly_spaced());
        if (is_integer(A) && block.residual.data) left = std::min(left, residual.evenly_spaced());
        // The last two tiles share their rows evenly: one of a row or two would wait on its own sums.
        const size_t rows = left <= tile_rows ? left : std::min(tile_rows, (left + 1) / 2);
        a.next(tile.a, rows);
        tile.c.first = c.skip(rows);
        if (block.addend.data) tile.addend.first = addend.skip(rows);
        if constexpr (is_integer(A)) {
            if (block.residual.data) tile.residual.first = residual.skip(rows);
            for (size_t r = 0; r < rows && tile.has_row_terms; ++r)
                tile.row_terms[r] = block.row_factor * sum_of_row<A>(tile.a[r], block.a_runs);
        } else if (row_bias) {
            std::memcpy(tile.row_terms, static_cast<const float*>(block.bias) + done, rows * sizeof(float));
        }

        const TileFunction* const functions = &tiles[(rows - 1) * tile_vectors];
        if constexpr (Dots) {
            for (size_t x = 0; x < block.width; x += tile_vectors)
                functions[std::min(tile_vectors, block.width - x) - 1](tile, b.data + x * b.row_stride, b.row_stride,
                                                                       {x, 0});
        } else {
            prefetcher.before_tile(rows, a.stride());
            const float* panel = b.data;
            for (size_t x = 0; x < last_x; x += panel_width, panel += b.panel_stride)
                functions[tile_vectors - 1](tile, panel, b.row_stride, {x, lanes});
            functions[last_vectors - 1](tile, last_panel, b.last ? last_vectors * lanes : b.row_stride, last_columns);
        }
        if (block.activation && !tile.clamp)
            for (size_t r = 0; r < rows; ++r) activate_row(tile.c.row<float>(r), block.width, *block.activation);
        done += rows;
    }
}

} // namespace

GemmKernels gemm_kernels(Arithmetic arithmetic) {
    return with_arithmetic(arithmetic, [](auto a) {
        return GemmKernels{lanes, tile_rows, panel_width, multiply<a(), false>, multiply<Arithmetic::F32, true>};
    });
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arm_compute::cpu {
GemmKernels gemm_kernels(Arithmetic arithmetic) {
    return ARM_COMPUTE_FOR_ISA(gemm_kernels)(arithmetic);
}
} // namespace arm_compute::cpu
#endif
