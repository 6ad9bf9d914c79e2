#pragma once

#include "arm_compute/runtime/PoolManager.h"

namespace arm_compute {

using IPoolManager = PoolManager;

} // namespace arm_compute
