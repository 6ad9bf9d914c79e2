#pragma once

#include "arm_compute/core/CL/ICLTensor.h"
#include "arm_compute/core/IDistribution1D.h"
#include "arm_compute/core/IGpuContainer.h"

namespace arm_compute {

using ICLDistribution1D = IGpuContainer<IDistribution1D, ICLTensor>;

} // namespace arm_compute
