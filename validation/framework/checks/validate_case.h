#pragma once

#include "validation/framework/checks/rig.h"

namespace arm_compute::test {

/// Every check that a fixture gets without asking (docs/validation.md). Throws Failure at the first that fails.
void validate_case(const CaseRun& run);

} // namespace arm_compute::test
