// The instructions behind each Arithmetic. Extensions are named in assembly, and chosen at run time, so that they cost
// no further Highway target: those would double the build, and come only in bundles that many processors lack.
#if defined(ARM_COMPUTE_CPU_GEMM_ARITHMETIC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_CPU_GEMM_ARITHMETIC_INL_H
#undef ARM_COMPUTE_CPU_GEMM_ARITHMETIC_INL_H
#else
#define ARM_COMPUTE_CPU_GEMM_ARITHMETIC_INL_H
#endif

#include "cpu/gemm/arithmetic.h"
#include "cpu/vector_ops-inl.h"

#if defined(__ARM_FEATURE_DOTPROD)
#define ARM_COMPUTE_EXTENSIONS ".arch_extension bf16\n\t"
#else
#define ARM_COMPUTE_EXTENSIONS ".arch armv8.2-a+dotprod+bf16+fp16\n\t"
#endif

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

// The accumulators take three quarters of the registers; a row of b and a broadcast take most of the rest.
inline constexpr bool has_32_registers = HWY_TARGET == HWY_AVX3 || HWY_ARCH_ARM_A64;
inline constexpr size_t tile_rows = 6, tile_vectors = has_32_registers ? 4 : 2;
inline constexpr size_t panel_width = tile_vectors * float_lanes;

using Ints = hn::RebindToSigned<Floats>;
using IntVector = hn::Vec<Ints>;

/// Returns use(A), with A a std::integral_constant. Only those that this instruction set can have are compiled.
template <class Use>
auto with_arithmetic(Arithmetic arithmetic, const Use& use) {
    using enum Arithmetic;
    if constexpr (has_32_registers) {
        if (arithmetic == BF16) return use(std::integral_constant<Arithmetic, BF16>());
        if (arithmetic == Bytes) return use(std::integral_constant<Arithmetic, Bytes>());
    }
    if (arithmetic == Shorts) return use(std::integral_constant<Arithmetic, Shorts>());
    return use(std::integral_constant<Arithmetic, F32>());
}

template <Arithmetic A>
using Sums = std::conditional_t<is_integer(A), Ints, Floats>;

/// sum + the dot products of the words in a and b.
template <Arithmetic A, class V>
HWY_INLINE V add_products(V sum, V a, V b) {
    if constexpr (A == Arithmetic::F32) {
        sum = hn::MulAdd(a, b, sum);
    } else if constexpr (A == Arithmetic::Shorts) {
        const hn::Repartition<int16_t, Ints> shorts;
        sum = hn::Add(sum, hn::WidenMulPairwiseAdd(Ints(), hn::BitCast(shorts, a), hn::BitCast(shorts, b)));
#if HWY_ARCH_ARM_A64
    } else if constexpr (A == Arithmetic::Bytes) {
        asm(ARM_COMPUTE_EXTENSIONS "sdot %0.4s, %2.16b, %1.16b" : "+w"(sum.raw) : "w"(a.raw), "w"(b.raw));
    } else {
        asm(ARM_COMPUTE_EXTENSIONS "bfdot %0.4s, %2.8h, %1.8h" : "+w"(sum.raw) : "w"(a.raw), "w"(b.raw));
#elif HWY_TARGET == HWY_AVX3
    } else if constexpr (A == Arithmetic::Bytes) {
        asm("vpdpbusd %2, %1, %0" : "+v"(sum.raw) : "v"(a.raw), "v"(b.raw));
    } else {
        asm("vdpbf16ps %2, %1, %0" : "+v"(sum.raw) : "v"(a.raw), "v"(b.raw));
#endif
    }
    return sum;
}

/// The same with the word at `a` in every lane. Arm multiplies by one lane of a register, which spares the broadcast.
template <Arithmetic A, class V>
HWY_INLINE V add_products(V sum, const uint8_t* a, V b) {
    hn::TFromV<V> word;
    hwy::CopyBytes<4>(a, &word);
#if HWY_ARCH_ARM_A64
    const auto lane = hwy::BitCastScalar<float>(word);
    if constexpr (A == Arithmetic::F32) {
        asm("fmla %0.4s, %2.4s, %1.s[0]" : "+w"(sum.raw) : "w"(lane), "w"(b.raw));
    } else if constexpr (A == Arithmetic::BF16) {
        asm(ARM_COMPUTE_EXTENSIONS "bfdot %0.4s, %2.8h, %1.2h[0]" : "+w"(sum.raw) : "w"(lane), "w"(b.raw));
    } else if constexpr (A == Arithmetic::Bytes) {
        asm(ARM_COMPUTE_EXTENSIONS "sdot %0.4s, %2.16b, %1.4b[0]" : "+w"(sum.raw) : "w"(lane), "w"(b.raw));
    } else {
        // The compiler shares this split of b among the tile's rows.
        const int16x8_t pairs = vreinterpretq_s16_s32(b.raw);
        const int16x8_t split = vreinterpretq_s16_u8(
            vqtbl1q_u8(vreinterpretq_u8_s16(pairs), uint8x16_t{0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15}));
        asm("smlal %0.4s, %2.4h, %1.h[0]\n\tsmlal2 %0.4s, %2.8h, %1.h[1]" : "+&w"(sum.raw) : "x"(lane), "w"(split));
    }
    return sum;
#else
    return add_products<A>(sum, hn::Set(hn::DFromV<V>(), word), b);
#endif
}

/// Rounds to nearest even, and keeps NaN.
HWY_INLINE auto to_bf16(FloatVector x) {
    const hn::Rebind<uint16_t, Floats> halves;
#if HWY_TARGET == HWY_AVX3
    hn::Vec<decltype(halves)> result;
    asm("vcvtneps2bf16 %1, %0" : "=v"(result.raw) : "v"(x.raw));
    return result;
#else
    return hn::BitCast(halves, hn::DemoteTo(hn::Rebind<hwy::bfloat16_t, Floats>(), x));
#endif
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
