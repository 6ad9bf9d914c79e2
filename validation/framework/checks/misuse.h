#pragma once

#include "validation/framework/checks/rig.h"

// Checks for an implementation that has validate(). Each throws Failure.
namespace arm_compute::test {

/// The case's own parameters are invalid: validate() and configure() must refuse them.
void check_refused(const CaseRun& run);

/// The case is accepted, and its outputs' shapes inferred. With any one tensor null, mistyped, misshapen, on another
/// device or without memory, it is refused by an error that names that tensor.
void check_misuse(const CaseRun& run);

} // namespace arm_compute::test
