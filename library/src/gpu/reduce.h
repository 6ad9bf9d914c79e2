#pragma once

#include "gpu/kernel.h"
#include "runtime/lines.h"
#include "runtime/plan_steps.h"

namespace arm_compute::gpu {

struct LineWork {
    int folds; ///< How many totals of a line the kernel needs, one after the other: 1 or 2.
    bool rewrites_lines;
};

/// Gives a kernel on lines.kernel its tensors and arguments, and adds its launches. There is one, with `pass` 0, unless
/// long lines are cut into stretches to fill the device: then passes count from 1, one for each fold and one to finish.
void add_lines(Kernel kernel, const Lines& lines, LineWork work, PlanSteps& steps);

} // namespace arm_compute::gpu
