#pragma once

#include "arm_compute/runtime/MemoryGroup.h"

namespace arm_compute {

using IMemoryGroup = MemoryGroup;

} // namespace arm_compute
