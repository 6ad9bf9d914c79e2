#pragma once

#include "arm_compute/core/CL/ICLDistribution1D.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "arm_compute/runtime/Distribution1D.h"

namespace arm_compute {

using CLDistribution1D = BasicDistribution1D<ICLDistribution1D, CLTensor>;

} // namespace arm_compute
