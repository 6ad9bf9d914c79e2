#pragma once

#include "arm_compute/runtime/Scheduler.h"

#include <initializer_list>
#include <stdexcept>
#include <utility>

/// The version of a Highway function that was compiled for the scheduler's instruction set.
/// Plans choose once, at configure(): their packed data depends on the vector width.
#define ARM_COMPUTE_FOR_ISA(function)                                                                                  \
    ::arm_compute::cpu::for_current_isa<decltype(&HWY_STATIC_DISPATCH(function))>(                                     \
        {{"avx512", HWY_CHOOSE_AVX3(function)},                                                                        \
         {"avx2", HWY_CHOOSE_AVX2(function)},                                                                          \
         {"sse2", HWY_CHOOSE_SSE2(function)},                                                                          \
         {"neon", HWY_CHOOSE_NEON_WITHOUT_AES(function)}})

/// Register tiles are arrays, which stay in registers only if every loop over them is unrolled.
#define ARM_COMPUTE_UNROLL _Pragma("GCC unroll 32")

namespace arm_compute::cpu {

template <class Function>
Function for_current_isa(std::initializer_list<std::pair<std::string_view, Function>> versions) {
    for (const auto& [isa, function] : versions)
        if (isa == Scheduler::get().isa()) return function;
    throw std::logic_error("no kernel was compiled for the scheduler's instruction set");
}

} // namespace arm_compute::cpu
