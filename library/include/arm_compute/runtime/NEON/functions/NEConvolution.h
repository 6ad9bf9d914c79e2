#pragma once

#include "arm_compute/runtime/NEON/functions/NEConvolution3x3.h"
#include "arm_compute/runtime/NEON/functions/NEConvolution5x5.h"
#include "arm_compute/runtime/NEON/functions/NEConvolution7x7.h"
#include "arm_compute/runtime/NEON/functions/NEConvolution9x9.h"
#include "arm_compute/runtime/NEON/functions/NEConvolutionRectangle.h"

namespace arm_compute {

template <unsigned Side>
    requires(Side == 5 || Side == 7 || Side == 9)
using NEConvolutionSquare =
    std::conditional_t<Side == 5, NEConvolution5x5, std::conditional_t<Side == 7, NEConvolution7x7, NEConvolution9x9>>;

} // namespace arm_compute
