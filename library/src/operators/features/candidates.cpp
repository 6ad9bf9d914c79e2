#include "operators/features/candidates.h"

#include <bit>
#include <cmath>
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
    : extent_(extent), min_distance_(min_distance), most_kept_(std::min(most_kept, most_candidates)),
      spare_(reserve_candidates(most_candidates)),
      reach_(static_cast<size_t>(std::min(min_distance_, static_cast<double>(extent.width + extent.height)))),
      cell_shift_(std::bit_width(std::max<size_t>(2 * reach_, 15))), cells_per_row_((extent.width >> cell_shift_) + 1),
      last_in_cell_(cells_per_row_ * ((extent.height >> cell_shift_) + 1)), previous_(most_kept_) {}

std::span<Candidate> StrongestFirst::operator()(std::span<Candidate> candidates) {
    sort(candidates);
    return candidates.first(min_distance_ > 1 ? thin(candidates) : std::min(candidates.size(), most_kept_));
}

/// A radix sort, which is stable and several times quicker than comparing.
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
}

size_t StrongestFirst::cell_of(const Candidate& candidate) const {
    return (static_cast<size_t>(candidate.y) >> cell_shift_) * cells_per_row_ +
           (static_cast<size_t>(candidate.x) >> cell_shift_);
}

bool StrongestFirst::is_crowded(const Candidate& candidate, const Candidate* kept) const {
    const auto cells_near = [&](size_t position, size_t size) {
        return Range{(position - std::min(position, reach_)) >> cell_shift_,
                     (std::min(position + reach_, size) >> cell_shift_) + 1};
    };
    const Range columns = cells_near(candidate.x, extent_.width), rows = cells_near(candidate.y, extent_.height);
    for (size_t row = rows.begin; row < rows.end; ++row)
        for (size_t column = columns.begin; column < columns.end; ++column)
            for (uint32_t link = last_in_cell_[row * cells_per_row_ + column]; link != 0; link = previous_[link - 1]) {
                const double dx = kept[link - 1].x - candidate.x, dy = kept[link - 1].y - candidate.y;
                if (dx * dx + dy * dy < min_distance_ * min_distance_) return true;
            }
    return false;
}

size_t StrongestFirst::thin(std::span<Candidate> candidates) {
    uint32_t kept = 0;
    for (const Candidate candidate : candidates) {
        if (kept == most_kept_) break;
        if (is_crowded(candidate, candidates.data())) continue;
        previous_[kept] = std::exchange(last_in_cell_[cell_of(candidate)], kept + 1);
        candidates[kept++] = candidate;
    }
    for (const Candidate& candidate : candidates.first(kept)) last_in_cell_[cell_of(candidate)] = 0;
    return kept;
}

} // namespace arm_compute::features
