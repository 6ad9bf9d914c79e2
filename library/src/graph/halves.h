#pragma once

#include <cstddef>

// Whole arrays to and from F16, which compilers convert with a call for each element.
namespace arm_compute::graph {

void widen_halves(const void* from, float* to, size_t count);
void narrow_to_halves(const float* from, void* to, size_t count);

} // namespace arm_compute::graph
