#pragma once

#include "arm_compute/runtime/GpuTuner.h"

namespace arm_compute {

using CLTuner = GpuTuner;
using ICLTuner = GpuTuner;

} // namespace arm_compute
