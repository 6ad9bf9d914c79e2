#pragma once

#include "arm_compute/core/GLES_COMPUTE/IGCLut.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCTensor.h"
#include "arm_compute/runtime/Lut.h"

namespace arm_compute {

using GCLut = BasicLut<IGCLut, GCTensor>;

} // namespace arm_compute
