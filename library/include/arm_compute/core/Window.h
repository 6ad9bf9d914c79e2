#pragma once

#include "arm_compute/core/TensorShape.h"

namespace arm_compute {

/// A box of coordinates to walk with execute_window_loop().
class Window {
public:
    static constexpr size_t DimX = 0, DimY = 1, DimZ = 2, DimW = 3;

    class Dimension {
    public:
        constexpr Dimension(int start = 0, int end = 1, int step = 1) : start_(start), end_(end), step_(step) {}
        constexpr int start() const { return start_; }
        constexpr int end() const { return end_; }
        constexpr int step() const { return step_; }

    private:
        int start_, end_, step_;
    };

    void set(size_t index, const Dimension& dimension) { dimensions_.at(index) = dimension; }
    void set_dimension_step(size_t index, int step) {
        set(index, {(*this)[index].start(), (*this)[index].end(), step});
    }
    /// Covers `shape` from `first_dimension` up; lower dimensions stay as they are.
    void use_tensor_dimensions(const TensorShape& shape, size_t first_dimension = DimX) {
        for (size_t d = first_dimension; d < shape.num_dimensions(); ++d) {
            if (!std::in_range<int>(shape[d])) throw Error("Window: an extent is past the limit of 2^31 - 1");
            set(d, {0, static_cast<int>(shape[d])});
        }
    }

    constexpr const Dimension& operator[](size_t index) const { return dimensions_.at(index); }
    constexpr const Dimension& x() const { return dimensions_[DimX]; }
    constexpr const Dimension& y() const { return dimensions_[DimY]; }
    constexpr const Dimension& z() const { return dimensions_[DimZ]; }

private:
    std::array<Dimension, MAX_DIMS> dimensions_;
};

} // namespace arm_compute
