#pragma once

#include "arm_compute/runtime/CL/CLHOG.h"
#include "arm_compute/runtime/MultiHOG.h"

namespace arm_compute {

using CLMultiHOG = BasicMultiHOG<CLHOG>;
using ICLMultiHOG = CLMultiHOG;

} // namespace arm_compute
