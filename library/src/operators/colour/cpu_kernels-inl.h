// The CPU kernels of the colour family, compiled once per instruction set. Each part builds on those above it.
#include "operators/colour/shuffle-inl.h"

#include "operators/colour/convert-inl.h"
