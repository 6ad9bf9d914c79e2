#pragma once

#include "runtime/lines.h"
#include "runtime/plan.h"

#include <functional>

namespace arm_compute::cpu {

/// The same stretch of some lines of one run. Arrays of two are as in Lines.
struct LinePiece {
    static constexpr size_t max_count = 512;
    /// Rows of `work` are a multiple of this many floats apart.
    static constexpr size_t work_alignment = 16;

    const uint8_t* input; ///< The stretch's first element in the first line.
    uint8_t* output;
    size_t count, first, length;
    std::array<size_t, 2> steps, line_strides;
    bool along, is_whole;
    float* work; ///< A row of `length` for each line. If `is_whole`, finish() finds what fold() has left there.
};

/// Up to two numbers for each line of a piece.
using Totals = std::array<float*, 2>;

struct LineKernel {
    std::function<void(const LinePiece&, Totals)> fold;
    /// Joins the totals of a later stretch to those of an earlier one.
    std::function<void(Totals earlier, Totals later, size_t count)> merge;
    /// Writes the results from the totals of the whole lines.
    std::function<void(const LinePiece&, Totals)> finish;
    bool rewrites_lines = false, needs_work = false;
    bool uses_indices = false;
    double cost = 1.5; ///< Its time as a multiple of that of moving as many F32.
};

/// The driver: cuts long lines into stretches, by their shape alone, and shares the pieces among threads.
PlanPtr plan_lines(const char* name, const Lines& lines, LineKernel kernel);

} // namespace arm_compute::cpu
