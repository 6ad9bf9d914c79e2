#pragma once

#include "arm_compute/runtime/MemoryGroup.h"

namespace arm_compute {

using CLMemoryGroup = MemoryGroup;

} // namespace arm_compute
