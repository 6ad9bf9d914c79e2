#pragma once

#include "arm_compute/core/GLES_COMPUTE/IGCDistribution1D.h"
#include "arm_compute/runtime/Distribution1D.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCTensor.h"

namespace arm_compute {

using GCDistribution1D = BasicDistribution1D<IGCDistribution1D, GCTensor>;

} // namespace arm_compute
