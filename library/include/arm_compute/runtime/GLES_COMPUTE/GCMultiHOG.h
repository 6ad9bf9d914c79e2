#pragma once

#include "arm_compute/runtime/GLES_COMPUTE/GCHOG.h"
#include "arm_compute/runtime/MultiHOG.h"

namespace arm_compute {

using GCMultiHOG = BasicMultiHOG<GCHOG>;
using IGCMultiHOG = GCMultiHOG;

} // namespace arm_compute
