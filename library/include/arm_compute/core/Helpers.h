#pragma once

#include "arm_compute/core/ITensor.h"
#include "arm_compute/core/Window.h"

namespace arm_compute {

/// A pointer that follows a window through a tensor. Its window may differ from the loop's: a step of 0 stands still.
class Iterator {
public:
    Iterator(const ITensor* tensor, const Window& window) : base_(tensor ? tensor->buffer() : nullptr) {
        if (!base_) throw Error("Iterator: tensor is null, not allocated or not mapped");
        base_ += tensor->info()->offset_first_element_in_bytes();
        ptrdiff_t start = 0;
        for (size_t d = 0; d < MAX_DIMS; ++d) {
            const auto stride = static_cast<ptrdiff_t>(tensor->info()->strides_in_bytes()[d]);
            steps_[d] = stride * window[d].step();
            start += stride * window[d].start();
        }
        positions_.fill(start);
    }

    uint8_t* ptr() const { return base_ + offset(); }
    ptrdiff_t offset() const { return positions_[0]; }
    /// One step along `dimension`, back to the start of the lower ones.
    void increment(size_t dimension) {
        positions_[dimension] += steps_[dimension];
        std::fill_n(positions_.begin(), dimension, positions_[dimension]);
    }

private:
    uint8_t* base_;
    std::array<ptrdiff_t, MAX_DIMS> steps_{}, positions_{};
};

namespace detail {
template <size_t Rank, class Body, class... Iterators>
void walk_window(const Window& window, Coordinates& position, Body& body, Iterators&... iterators) {
    if constexpr (Rank == 0) {
        body(std::as_const(position));
    } else {
        const Window::Dimension range = window[Rank - 1];
        for (int64_t i = range.start(); i < range.end(); i += range.step()) {
            position[Rank - 1] = static_cast<int>(i);
            walk_window<Rank - 1>(window, position, body, iterators...);
            (iterators.increment(Rank - 1), ...);
        }
    }
}
} // namespace detail

/// Calls body(coordinates) at each point of the window, dimension 0 fastest, and moves the iterators along.
template <class Body, class... Iterators>
void execute_window_loop(const Window& window, Body&& body, Iterators&&... iterators) {
    for (size_t d = 0; d < MAX_DIMS; ++d)
        if (window[d].step() <= 0) throw Error("execute_window_loop: the window's steps must be positive");
    Coordinates position;
    position.set_num_dimensions(MAX_DIMS);
    detail::walk_window<MAX_DIMS>(window, position, body, iterators...);
}

} // namespace arm_compute
