// Moving bytes between planes.
#include "cpu/vector_ops-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::colour::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Bytes = hn::ScalableTag<uint8_t>;
using ByteVector = hn::Vec<Bytes>;
inline constexpr size_t lanes = hn::MaxLanes(Bytes());
static_assert(4 * lanes <= Band::max_block_bytes);

/// Calls body(rows, unit) for each block. The last block of a row overlaps the one before it.
template <size_t Block, class Body>
HWY_INLINE void for_each_block(const Band& shared, const Body& body) {
    Band band = shared; // A copy, which no store of bytes can change.
    for (size_t y = 0; y < band.height; ++y) {
        for (size_t x = 0; x < band.units; x += Block) body(band.rows, std::min(x, band.units - Block));
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < Band::max_streams; ++i) band.rows[i] += band.strides[i];
    }
}

/// Loads a vector's worth of units of `Size` bytes, from unit x on, as one vector for each of those bytes.
template <size_t Size>
HWY_INLINE void load_apart(const uint8_t* row, size_t x, ByteVector* v) {
    const uint8_t* const from = row + Size * x;
    if constexpr (Size == 1) v[0] = hn::LoadU(Bytes(), from);
    if constexpr (Size == 2) hn::LoadInterleaved2(Bytes(), from, v[0], v[1]);
    if constexpr (Size == 3) hn::LoadInterleaved3(Bytes(), from, v[0], v[1], v[2]);
    if constexpr (Size == 4) hn::LoadInterleaved4(Bytes(), from, v[0], v[1], v[2], v[3]);
}

template <size_t Size>
HWY_INLINE void store_together(const ByteVector* v, uint8_t* row, size_t x) {
    uint8_t* const to = row + Size * x;
    if constexpr (Size == 1) hn::StoreU(v[0], Bytes(), to);
    if constexpr (Size == 2) hn::StoreInterleaved2(v[0], v[1], Bytes(), to);
    if constexpr (Size == 3) hn::StoreInterleaved3(v[0], v[1], v[2], Bytes(), to);
    if constexpr (Size == 4) hn::StoreInterleaved4(v[0], v[1], v[2], v[3], Bytes(), to);
}

using enum Pattern::Rows;

/// Every pattern that the operators need, a few to a line.
// clang-format off
inline constexpr Pattern patterns[] = {
    // One byte out of a unit.
    {{1}, 1, {0}}, {{2}, 1, {0}}, {{2}, 1, {1}}, {{3}, 1, {0}}, {{3}, 1, {1}}, {{3}, 1, {2}},
    {{4}, 1, {0}}, {{4}, 1, {1}}, {{4}, 1, {2}}, {{4}, 1, {3}},
    // Planes to UV88 either way round, RGB, RGBA and 4:2:2.
    {{1, 1}, 2, {0, 1}}, {{1, 1}, 2, {1, 0}}, {{1, 1, 1}, 3, {0, 1, 2}}, {{1, 1, 1, 1}, 4, {0, 1, 2, 3}},
    {{2, 1, 1}, 4, {0, 2, 1, 3}}, {{2, 1, 1}, 4, {2, 0, 3, 1}},
    // Alpha in and out, and NV21 to NV12.
    {{3}, 4, {0, 1, 2, Pattern::opaque}}, {{4}, 3, {0, 1, 2}}, {{2}, 2, {1, 0}},
    // Chroma from 4:2:2 to 4:2:0, and from that to 4:4:4.
    {{4}, 1, {0}, Average}, {{4}, 1, {1}, Average}, {{4}, 1, {2}, Average}, {{4}, 1, {3}, Average},
    {{4}, 2, {0, 2}, Average}, {{4}, 2, {1, 3}, Average},
    {{1}, 2, {0, 0}, Repeat}, {{2}, 2, {0, 0}, Repeat}, {{2}, 2, {1, 1}, Repeat}};
// clang-format on

template <size_t Index>
void shuffle_band(const Band& band) {
    static constexpr Pattern pattern = patterns[Index];
    constexpr auto sizes = pattern.source_bytes;
    constexpr size_t result = 4 - std::ranges::count(sizes, 0) + (pattern.rows == Average ? 1 : 0);
    if constexpr (pattern == Pattern{{1}, 1, {0}}) {
        for (size_t y = 0; y < band.height; ++y)
            std::memcpy(band.rows[1] + y * band.strides[1], band.rows[0] + y * band.strides[0], band.units);
        return;
    }
    for_each_block<lanes>(band, [](const Band::Pointers& rows, size_t x) HWY_ATTR {
        constexpr size_t a = pattern.source_bytes[0], b = pattern.source_bytes[1], c = pattern.source_bytes[2];
        ByteVector bytes[4], below[4], picked[4];
        load_apart<a>(rows[0], x, bytes);
        load_apart<b>(rows[1], x, bytes + a);
        load_apart<c>(rows[2], x, bytes + a + b);
        load_apart<pattern.source_bytes[3]>(rows[3], x, bytes + a + b + c);
        if constexpr (pattern.rows == Average) load_apart<a>(rows[1], x, below);
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < pattern.result_bytes; ++i) {
            const size_t pick = pattern.picks[i];
            picked[i] = pick == Pattern::opaque ? hn::Set(Bytes(), 255) : bytes[pick];
            // The instruction rounds up, which on complements is down.
            if constexpr (pattern.rows == Average)
                picked[i] = hn::Not(hn::AverageRound(hn::Not(picked[i]), hn::Not(below[pick])));
        }
        store_together<pattern.result_bytes>(picked, rows[result], x);
        if constexpr (pattern.rows == Repeat) store_together<pattern.result_bytes>(picked, rows[result + 1], x);
    });
}

template <size_t... Indices>
constexpr auto shuffle_kernels(std::index_sequence<Indices...> /*all*/) {
    return std::array{&shuffle_band<Indices>...};
}

inline Pass shuffle_pass(const Shuffle& shuffle) {
    const auto index = static_cast<size_t>(std::ranges::find(patterns, shuffle.pattern) - patterns);
    return {shuffle_kernels(std::make_index_sequence<std::size(patterns)>()).at(index),
            lanes,
            row_bytes(shuffle.result) / shuffle.pattern.result_bytes,
            shuffle.sources,
            {shuffle.result}};
}

} // namespace arm_compute::colour::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
