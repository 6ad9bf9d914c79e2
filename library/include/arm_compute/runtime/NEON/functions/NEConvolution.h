#pragma once

#include "arm_compute/runtime/NEON/functions/NEConvolution3x3.h"
#include "arm_compute/runtime/NEON/functions/NEConvolution5x5.h"
#include "arm_compute/runtime/NEON/functions/NEConvolution7x7.h"
#include "arm_compute/runtime/NEON/functions/NEConvolution9x9.h"
#include "arm_compute/runtime/NEON/functions/NEConvolutionRectangle.h"
