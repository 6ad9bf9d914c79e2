#pragma once

#include "runtime/traversal.h"

#include <optional>

namespace arm_compute {

/// The lines of a tensor along one axis, and where their results go: the output's shape differs at most in that axis.
/// Arrays of two hold the input's value and then the output's, in elements.
struct Lines {
    Lines(const ITensor& input, ITensor& output, size_t axis);

    /// Lines that follow one another in dimension 0 of `starts` form a run.
    size_t run() const { return starts.extents[0]; }

    const ITensor* input;
    ITensor* output;
    size_t length, count;
    std::array<size_t, 2> steps; ///< From one element of a line to the next.
    /// A line's elements are adjacent, so vectors lie along it. Otherwise they lie across the adjacent lines of a run.
    bool along;
    Traversal starts; ///< Over the first element of each line. If `along`, its dimension 0 may have any stride.
};

/// What a line is reduced to: a ReductionOperation, or else its minimum and then its maximum.
using Reduction = std::optional<ReductionOperation>;

inline bool gives_index(Reduction reduction) {
    return reduction == ReductionOperation::ARG_IDX_MAX || reduction == ReductionOperation::ARG_IDX_MIN;
}

} // namespace arm_compute
