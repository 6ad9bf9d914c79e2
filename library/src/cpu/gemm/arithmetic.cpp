#include "cpu/gemm/arithmetic.h"

#include "arm_compute/runtime/Scheduler.h"

#if defined(__aarch64__)
#include <sys/auxv.h>
#endif

namespace arm_compute::cpu {
namespace {

#if defined(__aarch64__)
constexpr bool takes_unsigned_a = false;
bool multiplies_bytes() {
    return getauxval(AT_HWCAP) & HWCAP_ASIMDDP;
}
bool multiplies_bf16() {
    return getauxval(AT_HWCAP2) & HWCAP2_BF16;
}
#else
constexpr bool takes_unsigned_a = true;
bool multiplies_bytes() {
    return Scheduler::get().isa() == "avx512" && __builtin_cpu_supports("avx512vnni");
}
bool multiplies_bf16() {
    // Intel's cores have the instruction too, but issue it too seldom to gain on F32.
    return Scheduler::get().isa() == "avx512" && __builtin_cpu_supports("avx512bf16") && __builtin_cpu_is("amd");
}
#endif

} // namespace

Arithmetic arithmetic_for(DataType type, bool fast_math) {
    if (!is_data_type_float(type)) return multiplies_bytes() ? Arithmetic::Bytes : Arithmetic::Shorts;
    return type == DataType::F32 && fast_math && multiplies_bf16() ? Arithmetic::BF16 : Arithmetic::F32;
}

Conversion conversion_for(const TensorInfo& info, Arithmetic arithmetic, Side side) {
    const DataType stored = stored_type(info.data_type());
    if (!is_integer(arithmetic)) return {stored};
    const int32_t offset = info.quantization_info().uniform().offset;
    int32_t shift = offset >= -255 && offset <= 255 ? -offset : 0;
    if (arithmetic == Arithmetic::Bytes)
        shift = (side == Side::A && takes_unsigned_a ? 128 : 0) - (stored == DataType::U8 ? 128 : 0);
    return {stored, shift, static_cast<uint32_t>(offset) + static_cast<uint32_t>(shift)};
}

} // namespace arm_compute::cpu
