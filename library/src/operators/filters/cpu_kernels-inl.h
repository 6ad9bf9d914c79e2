// The CPU kernels of the filter family, compiled once per instruction set.
#include "cpu/stencil-inl.h"
#include "operators/filters/pixel_pairs-inl.h"

#include "operators/filters/convolution_sums-inl.h"

#include "operators/filters/convolution-inl.h"
#include "operators/filters/rank-inl.h"
#include "operators/filters/weighted-inl.h"
