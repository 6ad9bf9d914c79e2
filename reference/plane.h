#pragma once

#include "reference/expected.h"

#include <algorithm>

namespace arm_compute::reference {

/// What lies around a plane. UNDEFINED replicates; a reference leaves out the results that depend on it.
struct Surround {
    BorderMode mode;
    int constant = 0;

    /// How far from the edge a neighbourhood of `radius` must keep.
    int margin(int radius) const { return mode == BorderMode::UNDEFINED ? radius : 0; }
};

/// A whole image of intermediate values, for the references that cannot work one element at a time.
template <class T>
class Plane {
public:
    Plane(int width, int height) : width(width), height(height), values_(static_cast<size_t>(width) * height) {}
    explicit Plane(const Array& image) : Plane(static_cast<int>(image.shape()[0]), static_cast<int>(image.shape()[1])) {
        for (size_t i = 0; i < values_.size(); ++i) values_[i] = static_cast<T>(image[i]);
    }

    bool contains(int x, int y, int margin = 0) const {
        return std::min(x, y) >= margin && x < width - margin && y < height - margin;
    }
    T& operator()(int x, int y) { return values_[static_cast<size_t>(y) * width + x]; }
    const T& operator()(int x, int y) const { return values_[static_cast<size_t>(y) * width + x]; }
    T operator()(int x, int y, const Surround& surround) const {
        if (contains(x, y)) return (*this)(x, y);
        if (surround.mode == BorderMode::CONSTANT) return static_cast<T>(surround.constant);
        return (*this)(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1));
    }

    /// Calls visit(x, y) in raster order.
    template <class Visit>
    void for_each(const Visit& visit, int margin = 0) const {
        for (int y = margin; y < height - margin; ++y)
            for (int x = margin; x < width - margin; ++x) visit(x, y);
    }

    int width, height;

private:
    std::vector<T> values_;
};

/// A place that a detector working in F32 may list. It must, unless rounding could decide against it.
struct Finding {
    int x, y;
    Expected score;
    bool is_certain;
};

} // namespace arm_compute::reference
