#pragma once

#include "operators/features/image.h"

#include <functional>
#include <span>

// The serial last step of the detectors, which runs on the host for every back end.
namespace arm_compute::features {

struct Candidate {
    int32_t x, y;
    float score;
};

/// Gets a run's candidates in raster order, and may overwrite them.
using CandidateSink = std::function<void(std::span<Candidate>)>;

/// Room for the most candidates that an image could have. Left unwritten, all but the pages in use cost no memory.
inline std::shared_ptr<Candidate[]> reserve_candidates(size_t count) {
    return std::make_unique_for_overwrite<Candidate[]>(count);
}

/// No two 3x3 maxima touch.
inline size_t most_maxima(size_t width, size_t height) {
    return divide_up(width, 2) * divide_up(height, 2);
}

/// Sorts candidates by falling score, equal ones staying in order, and drops each that is too close to a kept one.
class StrongestFirst {
public:
    /// Candidates lie within `extent`. It stops once it has kept `most_kept`.
    StrongestFirst(Size2D extent, float min_distance, size_t most_candidates, size_t most_kept);
    std::span<Candidate> operator()(std::span<Candidate> candidates);

private:
    void sort(std::span<Candidate> candidates) const;
    size_t thin(std::span<Candidate> candidates);
    bool is_crowded(const Candidate& candidate, const Candidate* kept) const;
    size_t cell_of(const Candidate& candidate) const;

    Size2D extent_;
    double min_distance_;
    size_t most_kept_;
    std::shared_ptr<Candidate[]> spare_;
    /// The kept candidates of each square cell are chained by their index plus 1.
    size_t reach_, cell_shift_, cells_per_row_;
    std::vector<uint32_t> last_in_cell_, previous_;
};

/// Writes convert(candidate) from position `first` of the list on, as far as there is room, and ends the list there.
template <class T, class Convert>
void write_list(IArray<T>& list, size_t first, std::span<const Candidate> candidates, const Convert& convert) {
    const Mapped mapped(*list.storage());
    T* const values = list.buffer();
    const size_t end = first + candidates.size();
    for (size_t i = first; i < std::min(end, list.max_num_values()); ++i) values[i] = convert(candidates[i - first]);
    list.set_offered(std::min(end, list.max_num_values() + 1));
}

inline KeyPoint corner_at(const Candidate& candidate, float strength) {
    return {.x = candidate.x, .y = candidate.y, .strength = strength, .tracking_status = 1};
}

} // namespace arm_compute::features
