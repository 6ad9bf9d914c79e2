#pragma once

#include "validation/framework/logs/run_record.h"

namespace arm_compute::test {

/// A case's name without its implementation: equal for the cases that stand side by side.
std::string_view workload_of(std::string_view name);

/// One row per workload and one column per implementation, and where peers ran, NEON's speed-up over the best.
std::string side_by_side_table(const RunRecord& run);

} // namespace arm_compute::test
