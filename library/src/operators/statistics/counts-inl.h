// Histograms and moments on the CPU.
#include "operators/statistics/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

using namespace statistics;

using ValueCounts = std::array<uint32_t, 256>;

ValueCounts count_singly(const Pieces<uint8_t>& pieces, Range range) {
    ValueCounts counts{};
    for (size_t piece = range.begin; piece < range.end; ++piece)
        for (const uint8_t value : pieces[piece]) ++counts[value];
    return counts;
}

/// Counting is bound by its stores, and counting pairs of neighbours halves them. Counters of one byte keep the table
/// of pairs near the size of L1.
ValueCounts count_in_pairs(const Pieces<uint8_t>& pieces, Range range) {
    ValueCounts counts{};
    HWY_ALIGN uint8_t pairs[256 * 256] = {};
    for (size_t piece = range.begin; piece < range.end; ++piece) {
        const std::span<const uint8_t> pixels = pieces[piece];
#pragma GCC unroll 8
        for (size_t i = 0; i < pixels.size() / 2; ++i) {
            uint16_t pair = 0;
            hwy::CopyBytes<2>(&pixels[2 * i], &pair);
            if (++pairs[pair] == 0) [[unlikely]] {
                counts[pair % 256] += 256;
                counts[pair / 256] += 256;
            }
        }
        counts[pixels.back()] += pixels.size() % 2;
    }

    // A pair counts once for its row of the table and once for its column. No line's sum passes 16 bits.
    std::array<uint16_t, 256> columns{};
    for (size_t y = 0; y < 256; ++y) {
        uint16_t row = 0;
        for (size_t x = 0; x < 256; ++x) {
            row += pairs[256 * y + x];
            columns[x] += pairs[256 * y + x];
        }
        counts[y] += row;
    }
    for (size_t x = 0; x < 256; ++x) counts[x] += columns[x];
    return counts;
}

PlanPtr plan_counts(const char* name, const Area& area, const Bins& bins) {
    const auto bin_count = static_cast<uint32_t>(bins.counts->info()->dimension(0));
    std::vector<std::pair<uint32_t, uint32_t>> bin_of_value;
    for (uint32_t value = 0; value < 256; ++value)
        if (const uint32_t place = value - static_cast<uint32_t>(bins.offset); place < bins.range)
            bin_of_value.emplace_back(value, place * bin_count / bins.range);
    const auto count = area.pixels() < 32768 ? count_singly : count_in_pairs; // The table costs microseconds.
    return plan_call([=, pieces = Pieces<uint8_t>(area)] {
        uint32_t* const counts = first_element<uint32_t>(*bins.counts);
        std::fill_n(counts, bin_count, 0);
        pieces.reduce(
            name, 15, [&](Range range) { return count(pieces, range); },
            [&](const ValueCounts& part) {
                for (const auto& [value, bin] : bin_of_value) counts[bin] += part[value];
            });
    });
}

Moments sum_moments(const Pieces<uint8_t>& pieces, Range range) {
    const hn::ScalableTag<int16_t> shorts;
    const hn::ScalableTag<int32_t> ints;
    const hn::ScalableTag<uint64_t> longs;
    auto sums = hn::Zero(longs), squares = hn::Zero(longs);
    for (size_t piece = range.begin; piece < range.end; ++piece) {
        auto narrow_squares = hn::Zero(ints);
        for_each_vector(hn::ScalableTag<uint8_t>(), pieces[piece], [&](auto pixels, size_t, size_t) HWY_ATTR {
            const auto even = hn::PromoteEvenTo(shorts, pixels), odd = hn::PromoteOddTo(shorts, pixels);
            sums = hn::Add(sums, hn::SumsOf8(pixels));
            narrow_squares = hn::Add(narrow_squares, hn::Add(hn::WidenMulPairwiseAdd(ints, even, even),
                                                             hn::WidenMulPairwiseAdd(ints, odd, odd)));
        });
        squares = hn::Add(squares, hn::SumsOf2(hn::BitCast(hn::ScalableTag<uint32_t>(), narrow_squares)));
    }
    return {hn::ReduceSum(longs, sums), hn::ReduceSum(longs, squares)};
}

PlanPtr plan_moments(const Area& area, const MomentResults& results) {
    return plan_call([=, pieces = Pieces<uint8_t>(area)] {
        Moments total;
        pieces.reduce(
            "MeanStdDev", 1, [&](Range range) { return sum_moments(pieces, range); },
            [&](const Moments& part) { total = {total.sum + part.sum, total.squares + part.squares}; });
        results.write(total, area.pixels());
    });
}

} // namespace
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
