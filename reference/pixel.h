#pragma once

#include "arm_compute/core/KernelDescriptors.h"
#include "reference/array.h"

// The pixel-wise image operators, on one pixel. All are exact.
namespace arm_compute::reference {

double absolute_difference(double a, double b);
double accumulated(double x, double sum);
double accumulated_square(double x, double sum, size_t shift);
double accumulated_weighted(double x, double mean, double alpha);
/// Whether `got` is the whole number that the blend is less than 1/128 under.
bool is_valid_weighted(double x, double mean, double alpha, double got);

double bitwise_and(double a, double b);
double bitwise_or(double a, double b);
double bitwise_xor(double a, double b);
double bitwise_not(double x);

/// Between integer types: U8 is the only one that is narrowed to.
double depth_converted(double x, DataType to, ConvertPolicy policy, size_t shift);
double thresholded(double x, const ThresholdKernelInfo& info);
double looked_up(double x, const Array& table);

} // namespace arm_compute::reference
