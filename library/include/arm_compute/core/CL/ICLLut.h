#pragma once

#include "arm_compute/core/CL/ICLTensor.h"
#include "arm_compute/core/IGpuContainer.h"
#include "arm_compute/core/ILut.h"

namespace arm_compute {

using ICLLut = IGpuContainer<ILut, ICLTensor>;

} // namespace arm_compute
