#pragma once

#include "core/sizes.h"
#include "cpu/parallel.h"
#include "operators/statistics/statistics.h"

#include <mutex>
#include <span>

namespace arm_compute::statistics {

/// The CPU's driver for reductions: an area as runs of adjacent pixels, in raster order. A piece fits in L1, so a
/// kernel may read it twice, and is short enough to be summed in 32 bits.
template <class T>
class Pieces {
public:
    static constexpr size_t longest = 16384 / sizeof(T);

    explicit Pieces(const Area& area) : area_(area), per_row_(divide_up(area.row_length, longest)) {}

    size_t size() const { return per_row_ * area_.rows; }
    std::span<const T> operator[](size_t piece) const {
        const size_t x = piece % per_row_ * longest;
        return {first_element<T>(*area_.image) + area_.first + piece / per_row_ * area_.stride + x,
                std::min(longest, area_.row_length - x)};
    }
    Coordinates2D coordinates(size_t piece, size_t pixel) const {
        const size_t place = piece / per_row_ * area_.row_length + piece % per_row_ * longest + pixel;
        return {static_cast<int32_t>(area_.left + place % area_.width),
                static_cast<int32_t>(area_.top + place / area_.width)};
    }

    /// Each thread calls `measure(Range of pieces)`, and then `merge(its result)` while no other does.
    /// `cost` is the time of that as a multiple of a copy's.
    template <class Measure, class Merge>
    void reduce(const char* name, double cost, const Measure& measure, const Merge& merge) const {
        const size_t threads =
            std::min(size(), cpu::threads_for(cost * cpu::nanoseconds_to_move(area_.pixels() * sizeof(T))));
        std::mutex merging;
        cpu::parallel_for(name, threads, threads, [&](size_t task, size_t) {
            const auto part = measure(share(size(), threads, task));
            const std::scoped_lock lock(merging);
            merge(part);
        });
    }

private:
    Area area_;
    size_t per_row_;
};

} // namespace arm_compute::statistics
