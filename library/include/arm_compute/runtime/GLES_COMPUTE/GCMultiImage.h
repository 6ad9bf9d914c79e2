#pragma once

#include "arm_compute/runtime/GLES_COMPUTE/GCTensor.h"
#include "arm_compute/runtime/MultiImage.h"

namespace arm_compute {

class GCMultiImage : public BasicMultiImage<GCTensor> {};

} // namespace arm_compute
