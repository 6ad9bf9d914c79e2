#pragma once

#include "arm_compute/runtime/CL/functions/CLConvolution3x3.h"
#include "arm_compute/runtime/CL/functions/CLConvolution5x5.h"
#include "arm_compute/runtime/CL/functions/CLConvolution7x7.h"
#include "arm_compute/runtime/CL/functions/CLConvolution9x9.h"
#include "arm_compute/runtime/CL/functions/CLConvolutionRectangle.h"
