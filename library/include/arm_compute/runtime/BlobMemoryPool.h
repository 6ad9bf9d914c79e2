#pragma once

#include "arm_compute/runtime/IMemoryPool.h"

namespace arm_compute {

using BlobMemoryPool = IMemoryPool;

} // namespace arm_compute
