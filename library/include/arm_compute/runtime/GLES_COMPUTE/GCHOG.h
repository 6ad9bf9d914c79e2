#pragma once

#include "arm_compute/runtime/GLES_COMPUTE/GCTensor.h"
#include "arm_compute/runtime/HOG.h"

namespace arm_compute {

using IGCHOG = IGpuHOG<IGCTensor>;
class GCHOG : public BasicHOG<IGCHOG, GCTensor> {};

} // namespace arm_compute
