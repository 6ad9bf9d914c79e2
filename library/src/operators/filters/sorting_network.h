#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace arm_compute::filters {

/// Batcher's odd-even merge sort, for up to 25 values. Compilers drop the steps that a median does not depend on.
struct SortingNetwork {
    /// Leaves the lesser of two values at `low`, and the greater at `high`.
    struct Step {
        uint8_t low = 0, high = 0;
    };

    /// Merges the `a` sorted values from `first` on with the `b` that follow them.
    constexpr SortingNetwork& merge(size_t first, size_t a, size_t b) {
        // Infinities before the one and after the other would fill two equal halves, and would never move.
        const size_t half = std::bit_ceil(std::max(a, b)), begin = half - a, end = half + b;
        for (size_t distance = half; distance > 0; distance /= 2)
            for (size_t i = begin; i + distance < end; ++i)
                if (distance == half || i / distance % 2 == 1)
                    steps.at(size++) = {static_cast<uint8_t>(first + i - begin),
                                        static_cast<uint8_t>(first + i - begin + distance)};
        return *this;
    }

    /// Merges adjacent sorted runs of the given lengths, in pairs.
    constexpr SortingNetwork& merge_runs(size_t first, std::span<const size_t> runs) {
        if (runs.size() < 2) return *this;
        const size_t split = runs.size() / 2;
        size_t a = 0, b = 0;
        for (size_t i = 0; i < runs.size(); ++i) (i < split ? a : b) += runs[i];
        return merge_runs(first, runs.first(split)).merge_runs(first + a, runs.subspan(split)).merge(first, a, b);
    }

    constexpr SortingNetwork& sort(size_t first, size_t count) {
        if (count < 2) return *this;
        const size_t a = count / 2;
        return sort(first, a).sort(first + a, count - a).merge(first, a, count - a);
    }

    std::array<Step, 160> steps{};
    size_t size = 0;
};

/// The median of two sorted runs that lie end to end, of `a` and `b` values, is the least of these candidates.
/// Each takes the lower half from the starts of both runs, and is the greater of its last value from each.
struct MedianCandidates {
    constexpr MedianCandidates(size_t a, size_t b) {
        const size_t taken = (a + b) / 2 + 1;
        for (size_t from_b = taken - std::min(taken, a); from_b <= std::min(taken, b); ++from_b) {
            const size_t from_a = taken - from_b;
            pairs.at(size++) = {from_a > 0 ? from_a - 1 : a + from_b - 1, from_b > 0 ? a + from_b - 1 : from_a - 1};
        }
    }

    std::array<std::array<size_t, 2>, 6> pairs{};
    size_t size = 0;
};

} // namespace arm_compute::filters
