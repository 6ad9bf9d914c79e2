#include "operators/features/candidates.h"

#include <bit>
#include <numeric>

namespace arm_compute::features {
namespace {

/// Rises as the score falls.
uint32_t sort_key(float score) {
    const auto bits = std::bit_cast<uint32_t>(score);
    return bits >> 31 ? bits : bits ^ 0x7FFFFFFF;
}

} // namespace

StrongestFirst::StrongestFirst(Size2D extent, float min_distance, size_t most_candidates, size_t most_kept)
    : extent_(extent), most_kept_(most_kept), words_per_row_(divide_up(extent.width, 64)),
      spare_(reserve_candidates(most_candidates)) {
    if (min_distance <= 1) return;
    const auto square = [](auto value) { return static_cast<double>(value) * static_cast<double>(value); };
    for (size_t dy = 0, dx = extent.width; dy < extent.height && square(dy) < square(min_distance); ++dy) {
        while (square(dx) + square(dy) >= square(min_distance)) --dx;
        half_widths_.push_back(dx);
    }
    claimed_.resize(words_per_row_ * extent.height);
}

std::span<Candidate> StrongestFirst::operator()(std::span<Candidate> candidates) {
    sort(candidates);
    return candidates.first(claimed_.empty() ? std::min(candidates.size(), most_kept_) : thin(candidates));
}

/// A radix sort, which is several times quicker than comparing.
void StrongestFirst::sort(std::span<Candidate> candidates) const {
    std::array<std::array<size_t, 256>, 4> places{};
    for (const Candidate& candidate : candidates)
        for (size_t byte = 0; byte < 4; ++byte) ++places[byte][sort_key(candidate.score) >> 8 * byte & 0xFF];
    std::span from = candidates, to(spare_.get(), candidates.size());
    for (size_t byte = 0; byte < 4; ++byte, std::swap(from, to)) {
        std::exclusive_scan(places[byte].begin(), places[byte].end(), places[byte].begin(), size_t{0});
        for (const Candidate& candidate : from)
            to[places[byte][sort_key(candidate.score) >> 8 * byte & 0xFF]++] = candidate;
    }
    for (auto first = candidates.begin(); first != candidates.end();) {
        const auto end = std::find_if(first + 1, candidates.end(),
                                      [&](const Candidate& other) { return other.score != first->score; });
        if (end - first > 1)
            std::ranges::sort(first, end, {}, [](const Candidate& tied) { return std::pair(tied.y, tied.x); });
        first = end;
    }
}

void StrongestFirst::claim_disc(size_t x, size_t y) {
    const size_t reach = half_widths_.size() - 1, last_column = extent_.width - 1,
                 end = std::min(y + reach + 1, extent_.height);
    for (size_t row = y - std::min(y, reach); row < end; ++row) {
        const size_t half = half_widths_[row < y ? y - row : row - y];
        const size_t first = x - std::min(x, half), last = std::min(x + half, last_column);
        uint64_t* const words = &claimed_[row * words_per_row_];
        uint64_t bits = UINT64_MAX << first % 64;
        for (size_t word = first / 64; word < last / 64; ++word) words[word] |= std::exchange(bits, UINT64_MAX);
        words[last / 64] |= bits & UINT64_MAX >> (63 - last % 64);
    }
}

size_t StrongestFirst::thin(std::span<Candidate> candidates) {
    std::ranges::fill(claimed_, 0);
    size_t kept = 0;
    for (size_t i = 0; i < candidates.size() && kept < most_kept_; ++i) {
        const auto x = static_cast<size_t>(candidates[i].x), y = static_cast<size_t>(candidates[i].y);
        if (claimed_[y * words_per_row_ + x / 64] >> x % 64 & 1) continue;
        claim_disc(x, y);
        candidates[kept++] = candidates[i];
    }
    return kept;
}

} // namespace arm_compute::features
