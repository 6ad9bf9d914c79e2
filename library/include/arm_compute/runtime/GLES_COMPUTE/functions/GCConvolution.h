#pragma once

#include "arm_compute/runtime/GLES_COMPUTE/functions/GCConvolution3x3.h"
#include "arm_compute/runtime/GLES_COMPUTE/functions/GCConvolution5x5.h"
#include "arm_compute/runtime/GLES_COMPUTE/functions/GCConvolution7x7.h"
#include "arm_compute/runtime/GLES_COMPUTE/functions/GCConvolution9x9.h"
#include "arm_compute/runtime/GLES_COMPUTE/functions/GCConvolutionRectangle.h"
