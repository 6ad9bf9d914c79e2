// The CPU kernels of the geometry family, compiled once per instruction set. Each part builds on those above it.
#include "operators/geometry/lanes-inl.h"

#include "operators/geometry/pyramid-inl.h"
#include "operators/geometry/resize-inl.h"
#include "operators/geometry/warp-inl.h"
