#pragma once

#include "arm_compute/core/Types.h"

#include <functional>

// Kernels that do nothing but find a device's limits. On the CPU they use the scheduler's threads and instruction set.
namespace arm_compute::test {

struct Probe {
    std::function<void()> run;
    double amount; ///< Floating-point operations, or bytes read and written, in one run.
};

/// Independent multiply-adds on registers: in F32, or on the CPU as its dense layers multiply this type.
Probe arithmetic_probe(Backend backend, DataType type, bool fast_math);

/// Ways to copy half of `bytes`, or as much as a buffer holds; the fastest one counts.
std::vector<Probe> copy_probes(Backend backend, size_t bytes);

} // namespace arm_compute::test
