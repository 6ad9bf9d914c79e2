#pragma once

#include "arm_compute/runtime/CL/CLTensor.h"
#include "arm_compute/runtime/HOG.h"

namespace arm_compute {

using ICLHOG = IGpuHOG<ICLTensor>;
class CLHOG : public BasicHOG<ICLHOG, CLTensor> {};

} // namespace arm_compute
