#pragma once

#include "arm_compute/runtime/CL/CLTensor.h"
#include "arm_compute/runtime/Pyramid.h"

namespace arm_compute {

class CLPyramid : public BasicPyramid<CLTensor> {};

} // namespace arm_compute
