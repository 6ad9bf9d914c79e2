#pragma once

#include "arm_compute/core/GLES_COMPUTE/IGCTensor.h"
#include "arm_compute/runtime/GpuTensor.h"

namespace arm_compute {

class GCTensor : public GpuTensor<IGCTensor> {};
using GCImage = GCTensor;
using GCSubTensor = GpuSubTensor<IGCTensor>;
using GCTensorAllocator = GpuTensorAllocator;

} // namespace arm_compute
