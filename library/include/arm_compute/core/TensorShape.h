#pragma once

#include "arm_compute/core/Dimensions.h"

#include <functional>
#include <numeric>

namespace arm_compute {

/// Extents, dimension 0 fastest. Trailing 1s are dropped and read back as 1; a default shape has no elements.
class TensorShape : public Dimensions<size_t> {
public:
    template <class... Extents>
        requires(std::is_arithmetic_v<Extents> && ...)
    TensorShape(Extents... extents) : Dimensions(extents...) {
        if (rank_ > 0) normalise();
    }

    TensorShape& set(size_t dimension, size_t extent) {
        if (rank_ == 0) values_.fill(1);
        Dimensions::set(dimension, extent);
        normalise();
        return *this;
    }

    /// Merges `count` dimensions, starting at `first`, into one.
    void collapse(size_t count, size_t first = 0) {
        const size_t last = std::min(rank_, first + count);
        if (last <= first + 1) return;
        values_[first] = product(first, last);
        std::copy(values_.begin() + last, values_.end(), values_.begin() + first + 1);
        rank_ -= last - first - 1;
        normalise();
    }

    size_t total_size() const { return product(0, MAX_DIMS); }
    size_t total_size_upper(size_t dimension) const { return product(std::min(dimension, MAX_DIMS), MAX_DIMS); }
    size_t total_size_lower(size_t dimension) const { return product(0, std::min(dimension, MAX_DIMS)); }

private:
    size_t product(size_t first, size_t last) const {
        return std::accumulate(begin() + first, begin() + last, size_t{1}, std::multiplies<>());
    }
    void normalise() {
        std::fill(values_.begin() + rank_, values_.end(), 1);
        while (rank_ > 1 && values_[rank_ - 1] == 1) --rank_;
    }
};

} // namespace arm_compute
