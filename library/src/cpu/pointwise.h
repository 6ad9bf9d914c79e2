#pragma once

#include "runtime/plan.h"
#include "runtime/traversal.h"

#include <functional>

namespace arm_compute::cpu {

/// Rows of elements for a pointwise kernel. Arrays hold the inputs and then the output; strides are in bytes.
struct PointwiseBlock {
    static constexpr size_t max_tensors = PointwiseTensors::max_inputs + 1;
    size_t width, height;
    size_t position; ///< That of its first element among all the output's. The others follow without a gap.
    std::array<uint8_t*, max_tensors> data;
    std::array<size_t, max_tensors> row_strides;
    std::array<bool, max_tensors> repeats; ///< One element stands for the whole row.
};

/// The driver: merges dimensions, broadcasts, and shares the elements among threads.
/// `cost` is the kernel's time as a multiple of a copy's.
PlanPtr plan_pointwise_blocks(const char* name, const PointwiseTensors& tensors, double cost,
                              std::function<void(const PointwiseBlock&)> kernel);

} // namespace arm_compute::cpu
