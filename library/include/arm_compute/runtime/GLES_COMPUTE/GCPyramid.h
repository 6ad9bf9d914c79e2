#pragma once

#include "arm_compute/runtime/GLES_COMPUTE/GCTensor.h"
#include "arm_compute/runtime/Pyramid.h"

namespace arm_compute {

class GCPyramid : public BasicPyramid<GCTensor> {};

} // namespace arm_compute
