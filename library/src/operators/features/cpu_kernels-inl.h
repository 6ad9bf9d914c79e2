// The CPU kernels of the feature family, compiled once per instruction set. Each part builds on those before it.
#include "operators/features/gradient_rows-inl.h"

#include "operators/features/hysteresis-inl.h"

#include "operators/features/canny-inl.h"
#include "operators/features/corners-inl.h"
#include "operators/features/flow-inl.h"
#include "operators/features/hog-inl.h"
#include "operators/features/hog_detector-inl.h"
