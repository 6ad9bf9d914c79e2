#pragma once

#include "validation/framework/checks/rig.h"

namespace arm_compute::test {

/// One round of one case: configure, check, time, check again. Throws Failure, which withdraws the times.
void benchmark_case(const CaseRun& run);

/// Pools the samples of several rounds.
CaseResult merge_rounds(std::vector<CaseResult> rounds);

} // namespace arm_compute::test
