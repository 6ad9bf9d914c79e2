#pragma once

#include "arm_compute/core/GLES_COMPUTE/IGCTensor.h"
#include "arm_compute/core/IDistribution1D.h"
#include "arm_compute/core/IGpuContainer.h"

namespace arm_compute {

using IGCDistribution1D = IGpuContainer<IDistribution1D, IGCTensor>;

} // namespace arm_compute
