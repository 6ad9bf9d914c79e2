#pragma once

#include "arm_compute/core/CL/ICLLut.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "arm_compute/runtime/Lut.h"

namespace arm_compute {

using CLLut = BasicLut<ICLLut, CLTensor>;

} // namespace arm_compute
