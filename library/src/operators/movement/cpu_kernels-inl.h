// The kernels of the strided copy, compiled once per instruction set. A last vector or tile that would overhang is
// moved back to overlap the one before, so none needs a mask.
#include "cpu/real-inl.h"
#include "operators/movement/cpu_block.h"

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

using movement::Block;
using movement::BlockKernel;

/// Calls move(from, to) for each run. Where the axes cross, a few source rows are finished while they are in L1.
template <class Move>
HWY_INLINE void for_each_run(const Block& block, const Move& move) {
    const auto [x, y, z] = std::tuple(block.x, block.y, block.z);
    const size_t strip = y.extent > 1 && y.from < x.from ? 16 : x.extent;
    for (size_t k = 0; k < z.extent; ++k)
        for (size_t first = 0; first < x.extent; first += strip) {
            const size_t count = std::min(strip, x.extent - first);
            const uint8_t* const from = block.from + k * z.from + first * x.from;
            uint8_t* const to = block.to + k * z.to + first * x.to;
            for (size_t j = 0; j < y.extent; ++j)
                for (size_t i = 0; i < count; ++i) move(from + j * y.from + i * x.from, to + j * y.to + i * x.to);
        }
}

/// Runs of Bytes to 2 * Bytes - 1.
template <size_t Bytes>
void copy_short_runs(const Block& block) {
    const size_t rest = block.run - Bytes;
    if (rest == 0)
        return for_each_run(block, [](const uint8_t* from, uint8_t* to) HWY_ATTR { std::memcpy(to, from, Bytes); });
    for_each_run(block, [rest](const uint8_t* from, uint8_t* to) HWY_ATTR {
        std::memcpy(to, from, Bytes);
        std::memcpy(to + rest, from + rest, Bytes);
    });
}

/// Runs of a vector or more.
void copy_runs(const Block& block) {
    const hn::ScalableTag<uint8_t> d;
    constexpr size_t lanes = hn::MaxLanes(d);
    for_each_run(block, [=, last = block.run - lanes](const uint8_t* from, uint8_t* to) HWY_ATTR {
        hn::StoreU(hn::LoadU(d, from), d, to);
        for (size_t i = lanes - reinterpret_cast<uintptr_t>(to) % lanes; i < last; i += lanes)
            hn::Store(hn::LoadU(d, from + i), d, to + i);
        hn::StoreU(hn::LoadU(d, from + last), d, to + last);
    });
}

void copy_long_runs(const Block& block) {
    for_each_run(block, [run = block.run](const uint8_t* from, uint8_t* to) HWY_ATTR { std::memcpy(to, from, run); });
}

template <size_t Bytes = 1>
BlockKernel run_kernel(size_t run) {
    if constexpr (Bytes < hn::ScalableTag<uint8_t>().MaxBytes())
        return run < 2 * Bytes ? BlockKernel{copy_short_runs<Bytes>, 1, 1, std::max(1.0, 32.0 / Bytes)}
                               : run_kernel<2 * Bytes>(run);
    else
        return {run < 4096 ? copy_runs : copy_long_runs};
}

void fill_runs(const Block& block) {
    for_each_run(block, [run = block.run, pattern = block.pattern](const uint8_t*, uint8_t* to) HWY_ATTR {
        if (pattern == (pattern & 0xFF) * 0x01010101)
            std::memset(to, static_cast<uint8_t>(pattern), run);
        else
            for (size_t i = 0; i < run; ++i) to[i] = static_cast<uint8_t>(pattern >> i % 4 * 8);
    });
}

template <class T>
void requantize_runs(const Block& block) {
    const Real<T> source(block.from_quantization), result(block.to_quantization);
    for_each_run(block, [=, run = block.run](const uint8_t* from, uint8_t* to) HWY_ATTR {
        const auto* const in = reinterpret_cast<const T*>(from);
        auto* const out = reinterpret_cast<T*>(to);
        size_t i = 0;
        for (; i + float_lanes <= run; i += float_lanes) result.store(source.load(in + i), out + i);
        if (i < run) result.store(source.load(in + i, run - i), out + i, run - i);
    });
}

/// Transposes a square of vectors: within their 128-bit blocks by perfect shuffles, and then the blocks themselves.
template <class D>
HWY_INLINE void transpose_tile(D d, const uint8_t* from, const size_t* starts, uint8_t* to, size_t to_stride) {
    constexpr size_t side = std::min(hn::MaxLanes(D()), 16 / sizeof(hn::TFromD<D>)), blocks = hn::MaxLanes(D()) / side;
    const hn::Repartition<uint8_t, D> bytes;
    hn::Vec<D> tile[blocks][side];
    ARM_COMPUTE_UNROLL
    for (auto& rows : tile) {
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < side; ++i) rows[i] = hn::BitCast(d, hn::LoadU(bytes, from + *starts++));
        ARM_COMPUTE_UNROLL
        for (size_t round = 1; round < side; round *= 2) {
            hn::Vec<D> shuffled[side];
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < side / 2; ++i) {
                shuffled[2 * i] = hn::InterleaveLower(d, rows[i], rows[i + side / 2]);
                shuffled[2 * i + 1] = hn::InterleaveUpper(d, rows[i], rows[i + side / 2]);
            }
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < side; ++i) rows[i] = shuffled[i];
        }
    }
    ARM_COMPUTE_UNROLL
    for (size_t i = 0; i < side; ++i, to += to_stride) {
        const auto store = [&](size_t block, hn::Vec<D> row)
                               HWY_ATTR { hn::StoreU(hn::BitCast(bytes, row), bytes, to + block * side * to_stride); };
        const auto store_halves = [&](size_t block, hn::Vec<D> low, hn::Vec<D> high) HWY_ATTR {
            store(block, hn::ConcatLowerLower(d, high, low));
            store(block + blocks / 2, hn::ConcatUpperUpper(d, high, low));
        };
        if constexpr (blocks == 1) {
            store(0, tile[0][i]);
        } else if constexpr (blocks == 2) {
            store_halves(0, tile[0][i], tile[1][i]);
        } else {
            static_assert(blocks == 4);
            store_halves(0, hn::InterleaveEvenBlocks(d, tile[0][i], tile[1][i]),
                         hn::InterleaveEvenBlocks(d, tile[2][i], tile[3][i]));
            store_halves(1, hn::InterleaveOddBlocks(d, tile[0][i], tile[1][i]),
                         hn::InterleaveOddBlocks(d, tile[2][i], tile[3][i]));
        }
    }
}

template <class D>
void transpose_tiles(const Block& block) {
    constexpr size_t lanes = hn::MaxLanes(D()), size = sizeof(hn::TFromD<D>);
    const auto [x, y, z] = std::tuple(block.x, block.y, block.z);
    const size_t* const listed_starts = block.x_starts;
    std::array<size_t, lanes> even_starts;
    for (size_t i = 0; i < lanes; ++i) even_starts[i] = i * x.from;
    // Reading a few rows from end to end is fastest, unless all that is then written falls into the same cache sets.
    const size_t strip = y.to % 1024 == 0 ? 128 : lanes;
    for (size_t k = 0; k < z.extent; ++k) {
        const uint8_t* const from = block.from + k * z.from;
        uint8_t* const to = block.to + k * z.to;
        for (size_t first = 0; first < x.extent; first += strip)
            for (size_t j = 0; j < y.extent; j += lanes)
                for (size_t i = first; i < std::min(first + strip, x.extent); i += lanes) {
                    const size_t column = std::min(i, x.extent - lanes), row = std::min(j, y.extent - lanes);
                    transpose_tile(D(), from + column * x.from + row * size,
                                   listed_starts ? listed_starts + column : even_starts.data(),
                                   to + row * y.to + column * size, y.to);
                }
    }
}

/// Count planes become the channels of pixels, or with Splits the reverse.
template <class D, size_t Count, bool Splits>
void interleave(const Block& block) {
    using T = hn::TFromD<D>;
    const D d;
    constexpr size_t lanes = hn::MaxLanes(d);
    const size_t pixels = (Splits ? block.x : block.y).extent, plane = (Splits ? block.y.to : block.x.from) / sizeof(T);
    for (size_t k = 0; k < block.z.extent; ++k) {
        const auto* const from = reinterpret_cast<const T*>(block.from + k * block.z.from);
        auto* const to = reinterpret_cast<T*>(block.to + k * block.z.to);
        for (size_t next = 0; next < pixels; next += lanes) {
            const size_t i = std::min(next, pixels - lanes);
            hn::Vec<D> v[Count];
            if constexpr (Splits) {
                if constexpr (Count == 2) hn::LoadInterleaved2(d, from + 2 * i, v[0], v[1]);
                if constexpr (Count == 3) hn::LoadInterleaved3(d, from + 3 * i, v[0], v[1], v[2]);
                if constexpr (Count == 4) hn::LoadInterleaved4(d, from + 4 * i, v[0], v[1], v[2], v[3]);
                ARM_COMPUTE_UNROLL
                for (size_t c = 0; c < Count; ++c) hn::StoreU(v[c], d, to + c * plane + i);
            } else {
                ARM_COMPUTE_UNROLL
                for (size_t c = 0; c < Count; ++c) v[c] = hn::LoadU(d, from + c * plane + i);
                if constexpr (Count == 2) hn::StoreInterleaved2(v[0], v[1], d, to + 2 * i);
                if constexpr (Count == 3) hn::StoreInterleaved3(v[0], v[1], v[2], d, to + 3 * i);
                if constexpr (Count == 4) hn::StoreInterleaved4(v[0], v[1], v[2], v[3], d, to + 4 * i);
            }
        }
    }
}

template <class D, bool Splits>
BlockKernel interleaving_kernel(size_t count) {
    const std::array kernels{interleave<D, 2, Splits>, interleave<D, 3, Splits>, interleave<D, 4, Splits>};
    return {kernels.at(count - 2), Splits ? hn::MaxLanes(D()) : count, Splits ? count : hn::MaxLanes(D())};
}

/// The kernel with the widest vectors that fit, for single elements whose x and y are each adjacent on one side.
template <class D>
BlockKernel crossing_kernel(const Block& block, bool may_interleave) {
    constexpr size_t lanes = hn::MaxLanes(D());
    const movement::Axis x = block.x, y = block.y;
    if constexpr (D().MaxBytes() >= 16) {
        if (may_interleave && x.extent <= 4 && y.to == x.extent * block.run && y.extent >= lanes)
            return interleaving_kernel<D, false>(x.extent);
        if (may_interleave && y.extent <= 4 && x.from == y.extent * block.run && x.extent >= lanes)
            return interleaving_kernel<D, true>(y.extent);
    }
    if (std::min(x.extent, y.extent) >= lanes)
        return {transpose_tiles<D>, block.x_starts ? x.extent : lanes, lanes, 1.5};
    if constexpr (lanes > 4)
        return crossing_kernel<hn::Half<D>>(block, may_interleave);
    else
        return run_kernel(block.run);
}

} // namespace

inline BlockKernel choose_block_kernel(const movement::StridedCopy& copy, const Block& block) {
    const DataType type = copy.to->info()->data_type();
    if (!copy.from) return {fill_runs, 1, 1, 0.5};
    if (copy.requantizes)
        return {type == DataType::QASYMM8 ? requantize_runs<uint8_t> : requantize_runs<int8_t>, 1, 1, 4};
    if (block.x.to == block.run && block.y.from == block.run) {
        const bool may_interleave = block.run == data_size_from_type(type) && !block.x_starts;
        if (block.run == 1) return crossing_kernel<hn::ScalableTag<uint8_t>>(block, may_interleave);
        if (block.run == 2) return crossing_kernel<hn::ScalableTag<uint16_t>>(block, may_interleave);
        if (block.run == 4) return crossing_kernel<hn::ScalableTag<uint32_t>>(block, may_interleave);
    }
    return run_kernel(block.run);
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
