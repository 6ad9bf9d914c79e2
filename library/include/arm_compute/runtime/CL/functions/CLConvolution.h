#pragma once

#include "arm_compute/runtime/CL/functions/CLConvolution3x3.h"
#include "arm_compute/runtime/CL/functions/CLConvolution5x5.h"
#include "arm_compute/runtime/CL/functions/CLConvolution7x7.h"
#include "arm_compute/runtime/CL/functions/CLConvolution9x9.h"
#include "arm_compute/runtime/CL/functions/CLConvolutionRectangle.h"

namespace arm_compute {

template <unsigned Side>
    requires(Side == 5 || Side == 7 || Side == 9)
using CLConvolutionSquare =
    std::conditional_t<Side == 5, CLConvolution5x5, std::conditional_t<Side == 7, CLConvolution7x7, CLConvolution9x9>>;

} // namespace arm_compute
