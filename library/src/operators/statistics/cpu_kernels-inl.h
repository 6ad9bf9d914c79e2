// The CPU kernels of the statistics operators, compiled once per instruction set.
#include "operators/statistics/counts-inl.h"
#include "operators/statistics/extremes-inl.h"
#include "operators/statistics/integral-inl.h"
