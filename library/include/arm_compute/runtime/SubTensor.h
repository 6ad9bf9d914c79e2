#pragma once

#include "arm_compute/runtime/BasicSubTensor.h"

namespace arm_compute {

using SubTensor = BasicSubTensor<ITensor>;

} // namespace arm_compute
