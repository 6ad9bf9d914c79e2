#pragma once

#include "arm_compute/runtime/GLES_COMPUTE/functions/GCConvolution3x3.h"
#include "arm_compute/runtime/GLES_COMPUTE/functions/GCConvolution5x5.h"
#include "arm_compute/runtime/GLES_COMPUTE/functions/GCConvolution7x7.h"
#include "arm_compute/runtime/GLES_COMPUTE/functions/GCConvolution9x9.h"
#include "arm_compute/runtime/GLES_COMPUTE/functions/GCConvolutionRectangle.h"

namespace arm_compute {

template <unsigned Side>
    requires(Side == 5 || Side == 7 || Side == 9)
using GCConvolutionSquare =
    std::conditional_t<Side == 5, GCConvolution5x5, std::conditional_t<Side == 7, GCConvolution7x7, GCConvolution9x9>>;

} // namespace arm_compute
