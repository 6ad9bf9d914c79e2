#pragma once

#include "arm_compute/core/GLES_COMPUTE/IGCTensor.h"
#include "arm_compute/core/IGpuContainer.h"
#include "arm_compute/core/ILut.h"

namespace arm_compute {

using IGCLut = IGpuContainer<ILut, IGCTensor>;

} // namespace arm_compute
