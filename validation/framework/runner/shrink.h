#pragma once

#include "validation/framework/case.h"

namespace arm_compute::test {

/// Simplifies one parameter after another while `fails(name)` still holds, until none can be simplified.
/// Keys that end at their defaults are dropped.
Case shrink(Case failing, const std::function<bool(const std::string&)>& fails);

} // namespace arm_compute::test
