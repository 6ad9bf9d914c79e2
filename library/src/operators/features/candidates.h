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

/// Gets a run's candidates and may overwrite them. They come in raster order, except for Harris.
using CandidateSink = std::function<void(std::span<Candidate>)>;

/// Room for the most candidates that an image could have. Left unwritten, all but the pages in use cost no memory.
inline std::shared_ptr<Candidate[]> reserve_candidates(size_t count) {
    return std::make_unique_for_overwrite<Candidate[]>(count);
}

/// No two 3x3 maxima touch.
inline size_t most_maxima(size_t width, size_t height) {
    return divide_up(width, 2) * divide_up(height, 2);
}

/// Sorts candidates by falling score, equal ones in raster order, and drops each that is too close to a kept one.
class StrongestFirst {
public:
    /// Candidates lie within `extent`. It stops once it has kept `most_kept`.
    StrongestFirst(Size2D extent, float min_distance, size_t most_candidates, size_t most_kept);
    std::span<Candidate> operator()(std::span<Candidate> candidates);

private:
    void sort(std::span<Candidate> candidates) const;
    size_t thin(std::span<Candidate> candidates);
    void claim_disc(size_t x, size_t y);

    Size2D extent_;
    size_t most_kept_, words_per_row_;
    std::shared_ptr<Candidate[]> spare_;
    std::vector<size_t> half_widths_; ///< Of the disc that is too close, by distance from its middle row.
    std::vector<uint64_t> claimed_;   ///< A bit for each pixel in a kept candidate's disc; empty if none can be.
};

/// Lists the candidates from position `first` on, as far as there is room, and ends the list there. Each value is
/// `pattern`, as changed by place(value, candidate).
template <class T, class Place>
void write_list(IArray<T>& list, size_t first, std::span<const Candidate> candidates, const T pattern,
                const Place& place) {
    const Mapped mapped(*list.storage());
    T* const values = list.buffer();
    const size_t end = first + candidates.size(), capacity = list.max_num_values();
    for (size_t i = first; i < std::min(end, capacity); ++i) place(values[i] = pattern, candidates[i - first]);
    list.set_offered(std::min(end, capacity + 1));
}

template <class Strength>
void write_corners(IKeyPointArray& list, std::span<const Candidate> candidates, const Strength& strength_of) {
    write_list(list, 0, candidates, {.tracking_status = 1}, [&](KeyPoint& corner, const Candidate& found) {
        corner.x = found.x;
        corner.y = found.y;
        corner.strength = strength_of(found.score);
    });
}

} // namespace arm_compute::features
