#pragma once

#include "arm_compute/runtime/CL/CLTensor.h"

namespace arm_compute {

using CLSubTensor = GpuSubTensor<ICLTensor>;

} // namespace arm_compute
