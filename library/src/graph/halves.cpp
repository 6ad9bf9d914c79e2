#include "graph/halves.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "graph/halves.cpp"
#include <hwy/foreach_target.h>

#include "cpu/real-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

template <class From, class To>
void convert(const From* from, To* to, size_t count) {
    for (size_t i = 0; i < count; i += float_lanes)
        Real<To>().store(Real<From>().load(from + i, count - i), to + i, count - i);
}

void widen(const void* from, float* to, size_t count) {
    convert(static_cast<const hwy::float16_t*>(from), to, count);
}

void narrow(const float* from, void* to, size_t count) {
    convert(from, static_cast<hwy::float16_t*>(to), count);
}

} // namespace
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arm_compute::graph {

using namespace cpu;

void widen_halves(const void* from, float* to, size_t count) {
    ARM_COMPUTE_FOR_ISA(widen)(from, to, count);
}

void narrow_to_halves(const float* from, void* to, size_t count) {
    ARM_COMPUTE_FOR_ISA(narrow)(from, to, count);
}

} // namespace arm_compute::graph
#endif
