#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace arm_compute::cpu {

/// Adjacent elements in memory.
struct Run {
    size_t offset, length;
};

/// Where a matrix's rows (or columns) lie in a tensor: the index counts through up to three nested axes.
/// This is how a convolution's patches become a matrix without being copied.
class IndexMap {
public:
    struct Axis {
        size_t extent = 1, stride = 0;
    };

    IndexMap() = default;
    /// Fastest axis first. Axes that continue one another are merged.
    IndexMap(std::initializer_list<Axis> axes) {
        for (const Axis& axis : axes) append(axis);
    }

    /// Every index is at 0.
    static constexpr IndexMap repeating(size_t extent) {
        IndexMap map;
        map.axes_[0].extent = extent;
        return map;
    }

    /// Counts through this map for each index of `slower`.
    IndexMap then(const IndexMap& slower) const {
        IndexMap both = *this;
        for (const Axis& axis : slower.axes_) both.append(axis);
        return both;
    }

    size_t size() const { return axes_[0].extent * axes_[1].extent * axes_[2].extent; }
    bool is_linear() const { return axes_[1].extent == 1; }
    bool is_contiguous() const { return is_linear() && (stride() == 1 || size() == 1); }
    size_t stride() const { return axes_[0].stride; }

    /// Yields the offsets of successive indices without dividing.
    class Cursor {
    public:
        Cursor(const IndexMap& map, size_t index) : axes_(map.axes_), x_(index) {
            size_t z = 0;
            if (index >= axes_[0].extent) {
                x_ = index % axes_[0].extent;
                y_ = index / axes_[0].extent % axes_[1].extent;
                z = index / axes_[0].extent / axes_[1].extent;
            }
            offset_ = x_ * axes_[0].stride + y_ * axes_[1].stride + z * axes_[2].stride;
        }

        size_t next() {
            const size_t current = offset_;
            offset_ += axes_[0].stride;
            if (++x_ == axes_[0].extent) [[unlikely]] {
                x_ = 0;
                offset_ += axes_[1].stride - axes_[0].extent * axes_[0].stride;
                if (++y_ == axes_[1].extent) {
                    y_ = 0;
                    offset_ += axes_[2].stride - axes_[1].extent * axes_[1].stride;
                }
            }
            return current;
        }

        size_t stride() const { return axes_[0].stride; }
        /// How many indices from here on are stride() apart; and how many are adjacent.
        size_t evenly_spaced() const { return axes_[0].extent - x_; }
        size_t adjacent() const { return axes_[0].stride == 1 ? evenly_spaced() : 1; }

        /// The next offset, with a step over `count` evenly spaced ones.
        size_t skip(size_t count) {
            const size_t current = offset_;
            x_ += count - 1;
            offset_ += (count - 1) * axes_[0].stride;
            next();
            return current;
        }

        /// The next run of adjacent elements, up to `limit` of them.
        Run next_run(size_t limit) {
            const size_t length = std::min(limit, adjacent());
            return {skip(length), length};
        }

    private:
        const std::array<Axis, 3>& axes_;
        size_t x_, y_ = 0, offset_;
    };

    Cursor from(size_t index) const { return {*this, index}; }
    size_t operator[](size_t index) const { return from(index).next(); }

private:
    void append(const Axis& axis) {
        if (axis.extent == 1) return;
        const size_t last = axes_[2].extent > 1 ? 2 : axes_[1].extent > 1;
        if (axes_[last].extent == 1)
            axes_[last] = axis;
        else if (axis.stride == axes_[last].extent * axes_[last].stride)
            axes_[last].extent *= axis.extent;
        else
            axes_.at(last + 1) = axis;
    }

    std::array<Axis, 3> axes_;
};

} // namespace arm_compute::cpu
