// The CPU kernels of the pixel-wise image operators, compiled once per instruction set.
#include "arm_compute/core/PixelTypes.h"
#include "cpu/pointwise-inl.h"
#include "cpu/polar-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

using Bytes = hn::ScalableTag<uint8_t>;
using ByteVector = hn::Vec<Bytes>;

PlanPtr plan_absolute_difference(const char* name, const PointwiseTensors& tensors) {
    return plan_integer_pair(name, tensors,
                             [](auto a, auto b) HWY_ATTR { return hn::SaturatedSub(hn::Max(a, b), hn::Min(a, b)); });
}

PlanPtr plan_accumulate(const char* name, const PointwiseTensors& tensors) {
    return plan_pointwise<int16_t, uint8_t, int16_t>(
        name, tensors, [](auto x, auto sum) HWY_ATTR { return hn::SaturatedAdd(x, sum); });
}

/// A square needs all 16 bits, so the sum moves to U16 and back by a flip of its top bit.
PlanPtr plan_accumulate_squared(const char* name, const PointwiseTensors& tensors, int shift) {
    return plan_pointwise<uint16_t, uint8_t, uint16_t>(name, tensors, [shift](auto x, auto sum) HWY_ATTR {
        const auto top = filled_like(x, 0x8000);
        return hn::Xor(hn::SaturatedAdd(hn::ShiftRightSame(hn::Mul(x, x), shift), hn::Xor(sum, top)), top);
    });
}

/// mean + ((x - mean) * weight + 128 >> 15). Both factors are negated, because S16 holds -32768 but not 32768.
PlanPtr plan_accumulate_weighted(const char* name, const PointwiseTensors& tensors, int weight) {
    const auto step = [weight](auto x, auto mean) HWY_ATTR {
        return hn::ShiftRight<7>(hn::MulFixedPoint15(hn::ShiftLeft<7>(hn::Sub(mean, x)), filled_like(x, -weight)));
    };
    return plan_pointwise<uint8_t, uint8_t, uint8_t>(name, tensors, [step](ByteVector x, ByteVector mean) HWY_ATTR {
        const hn::ScalableTag<int16_t> d;
        const auto steps = low_halves(step(hn::PromoteEvenTo(d, x), hn::PromoteEvenTo(d, mean)),
                                      step(hn::PromoteOddTo(d, x), hn::PromoteOddTo(d, mean)));
        return hn::Add(mean, hn::BitCast(Bytes(), steps));
    });
}

PlanPtr plan_and(const char* name, const PointwiseTensors& tensors) {
    return plan_pointwise<uint8_t, uint8_t, uint8_t>(name, tensors, [](auto a, auto b) HWY_ATTR { return a & b; });
}

PlanPtr plan_or(const char* name, const PointwiseTensors& tensors) {
    return plan_pointwise<uint8_t, uint8_t, uint8_t>(name, tensors, [](auto a, auto b) HWY_ATTR { return a | b; });
}

PlanPtr plan_xor(const char* name, const PointwiseTensors& tensors) {
    return plan_pointwise<uint8_t, uint8_t, uint8_t>(name, tensors, [](auto a, auto b) HWY_ATTR { return a ^ b; });
}

PlanPtr plan_not(const char* name, const PointwiseTensors& tensors) {
    return plan_pointwise<uint8_t, uint8_t>(name, tensors, [](auto x) HWY_ATTR { return hn::Not(x); });
}

PlanPtr plan_depth_conversion(const char* name, const PointwiseTensors& tensors, ConvertPolicy policy, int shift) {
    const DataType from = tensors.inputs[0]->info()->data_type(), to = tensors.output->info()->data_type();
    if (to == DataType::U8) {
        const auto narrow = [shift, kept = policy == ConvertPolicy::WRAP ? 0xFF : 0xFFFF](auto x)
                                HWY_ATTR { return hn::And(hn::ShiftRightSame(x, shift), filled_like(x, kept)); };
        return from == DataType::U16 ? plan_pointwise<uint8_t, uint16_t>(name, tensors, narrow)
                                     : plan_pointwise<uint8_t, int16_t>(name, tensors, narrow);
    }
    // No shift overflows, so the output's sign makes no difference.
    const auto widen = [shift](auto x) HWY_ATTR { return hn::ShiftLeftSame(x, shift); };
    if (from == DataType::U16) return plan_pointwise<int32_t, uint16_t>(name, tensors, widen);
    if (from == DataType::S16) return plan_pointwise<int32_t, int16_t>(name, tensors, widen);
    return to == DataType::S32 ? plan_pointwise<int32_t, uint8_t>(name, tensors, widen)
                               : plan_pointwise<int16_t, uint8_t>(name, tensors, widen);
}

PlanPtr plan_threshold(const char* name, const PointwiseTensors& tensors, int low, int high, int inside, int outside) {
    return plan_pointwise<uint8_t, uint8_t>(name, tensors, [=](auto x) HWY_ATTR {
        const auto beyond = hn::Gt(hn::Sub(x, filled_like(x, low)), filled_like(x, high - low));
        return hn::IfThenElse(beyond, filled_like(x, outside), filled_like(x, inside));
    });
}

/// Looks up the `Size` entries at `table` by the low bits of each index: a tree of choices among byte shuffles.
template <size_t Size>
HWY_INLINE ByteVector look_up_bytes(const uint8_t* table, ByteVector indices) {
#if HWY_TARGET == HWY_NEON_WITHOUT_AES
    if constexpr (Size == 64)
        return ByteVector(vqtbl4q_u8(vld1q_u8_x4(table), (indices & filled_like(indices, 63)).raw));
#elif HWY_TARGET == HWY_AVX3
    if constexpr (Size == 128) {
        // A shuffle of 16-bit lanes reaches 128 bytes. It fetches each entry with its neighbour, for even and odd
        // bytes.
        const hn::ScalableTag<uint16_t> d;
        const auto pairs_at = [&](auto index) HWY_ATTR {
            return hn::TwoTablesLookupLanes(hn::BitCast(d, hn::LoadU(Bytes(), table)),
                                            hn::BitCast(d, hn::LoadU(Bytes(), table + 64)),
                                            hn::IndicesFromVec(d, index & hn::Set(d, 63)));
        };
        const auto even = hn::BitCast(d, indices), odd = hn::ShiftRight<8>(even);
        const auto low = hn::Shr(pairs_at(hn::ShiftRight<1>(even)), hn::ShiftLeft<3>(even) & hn::Set(d, 8));
        const auto high = hn::Shl(pairs_at(hn::ShiftRight<1>(odd)), hn::AndNot(hn::ShiftLeft<3>(odd), hn::Set(d, 8)));
        return hn::OddEven(hn::BitCast(Bytes(), high), hn::BitCast(Bytes(), low));
    }
#endif
    if constexpr (Size == 16)
        return hn::TableLookupBytes(hn::LoadDup128(Bytes(), table), indices & filled_like(indices, 15));
    else
        return hn::IfThenElse(hn::TestBit(indices, filled_like(indices, Size / 2)),
                              look_up_bytes<Size / 2>(table + Size / 2, indices),
                              look_up_bytes<Size / 2>(table, indices));
}

/// For tables that no shuffle reaches. No instruction set gathers bytes or halves.
template <class T>
void look_up_singly(const PointwiseBlock block, const T* table, int origin, int last) {
    for (size_t y = 0; y < block.height; ++y) {
        const auto* const in = reinterpret_cast<const T*>(block.data[0] + y * block.row_strides[0]);
        auto* const out = reinterpret_cast<T*>(block.data[1] + y * block.row_strides[1]);
        const auto map = [&](auto index_of) {
#pragma GCC unroll 8
            for (size_t x = 0; x < block.width; ++x) out[x] = table[index_of(in[x] + origin)];
        };
        if (last == std::numeric_limits<std::make_unsigned_t<T>>::max())
            map([](int index) { return index; });
        else
            map([last](int index) { return std::clamp(index, 0, last); });
    }
}

using ByteTable = std::array<uint8_t, 256>;

HWY_NOINLINE void map_bytes(const PointwiseBlock& block, const ByteTable& entries) {
    if (HWY_TARGET == HWY_SSE2) return look_up_singly(block, entries.data(), 0, UINT8_MAX); // It has no byte shuffle.
    map_block<uint8_t, uint8_t>(
        block, [entries](ByteVector x) HWY_ATTR { return look_up_bytes<256>(entries.data(), x); },
        std::index_sequence<0>());
}

PlanPtr plan_fixed_lookup(const char* name, const PointwiseTensors& tensors, const ByteTable& entries) {
    return plan_pointwise_blocks(name, tensors, 3,
                                 [entries](const PointwiseBlock& block) HWY_ATTR { map_bytes(block, entries); });
}

PlanPtr plan_lookup(const char* name, const PointwiseTensors& tensors, const ITensor& table, int origin, int last) {
    if (table.info()->data_type() == DataType::S16)
        return plan_pointwise_blocks(name, tensors, 8, [=, &table](const PointwiseBlock& block) HWY_ATTR {
            look_up_singly(block, first_element<int16_t>(table), origin, last);
        });
    return plan_pointwise_blocks(name, tensors, 3, [=, &table](const PointwiseBlock& block) HWY_ATTR {
        ByteTable entries;
        const uint8_t* const given = first_element(table);
        std::fill(std::copy_n(given, last + 1, entries.begin()), entries.end(), given[last]);
        map_bytes(block, entries);
    });
}

PlanPtr plan_magnitude(const char* name, const PointwiseTensors& tensors, MagnitudeType type) {
    if (type == MagnitudeType::L1NORM)
        return plan_pointwise<int16_t, int16_t, int16_t>(name, tensors,
                                                         [](auto x, auto y) HWY_ATTR { return l1_magnitude(x, y); });
    return plan_pointwise<int16_t, int16_t, int16_t>(
        name, tensors, [](auto x, auto y) HWY_ATTR { return l2_magnitude(x, y); }, 2);
}

PlanPtr plan_phase(const char* name, const PointwiseTensors& tensors, PhaseType type) {
    if (type == PhaseType::SIGNED)
        return plan_pointwise<uint8_t, int16_t, int16_t>(
            name, tensors, [](auto x, auto y) HWY_ATTR { return signed_phase(x, y); }, 3);
    return plan_pointwise<uint8_t, int16_t, int16_t>(
        name, tensors, [](auto x, auto y) HWY_ATTR { return unsigned_phase(x, y); }, 3);
}

} // namespace
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
