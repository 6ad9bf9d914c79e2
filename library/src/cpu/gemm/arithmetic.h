#pragma once

#include "arm_compute/core/TensorInfo.h"

namespace arm_compute::cpu {

/// How the GEMM multiplies. Each way packs neighbours along the depth into 32-bit words, and adds the dot product of
/// two words to a 32-bit sum, so one kernel serves them all.
enum class Arithmetic {
    F32,
    BF16,
    Bytes,  ///< VNNI's u8 by s8, or Arm's s8 by s8.
    Shorts, ///< Bytes widened to 16 bits: exact on any processor, where a multiply-add of bytes would saturate.
};

constexpr size_t elements_per_word(Arithmetic arithmetic) {
    return arithmetic == Arithmetic::F32 ? 1 : arithmetic == Arithmetic::Bytes ? 4 : 2;
}
constexpr bool is_integer(Arithmetic arithmetic) {
    return arithmetic >= Arithmetic::Bytes;
}

/// The fastest way that the processor and the scheduler's instruction set have for this type.
Arithmetic arithmetic_for(DataType type, bool fast_math);

/// How a tensor's elements become operands.
struct Conversion {
    DataType stored = DataType::F32;
    int32_t shift = 0; ///< Added to each integer, to bring it into the arithmetic's range.
    uint32_t zero = 0; ///< What a real 0 then is.
};

enum class Side { A, B };
Conversion conversion_for(const TensorInfo& info, Arithmetic arithmetic, Side side);

} // namespace arm_compute::cpu
