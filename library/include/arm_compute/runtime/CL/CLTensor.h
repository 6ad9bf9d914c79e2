#pragma once

#include "arm_compute/core/CL/ICLTensor.h"
#include "arm_compute/runtime/GpuTensor.h"

namespace arm_compute {

class CLTensor : public GpuTensor<ICLTensor> {};
using CLImage = CLTensor;
using CLTensorAllocator = GpuTensorAllocator;

} // namespace arm_compute
