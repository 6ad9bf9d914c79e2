// Sums of pixels need 16 bits. Keeping even and odd pixels apart widens them without moving anything between lanes.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

using Shorts = hn::ScalableTag<int16_t>;
using UnsignedShorts = hn::ScalableTag<uint16_t>;
using Ints = hn::ScalableTag<int32_t>;

/// The even pixels of a vector of bytes, then the odd ones.
using EvenOdd = Vectors<Shorts, 2>;

/// Pixels in order, from bits Shift to Shift + 7 of each lane. No higher bit may be set.
template <int Shift>
HWY_INLINE Vectors<Bytes, 1> to_bytes(const EvenOdd& pixels) {
    const UnsignedShorts d;
    auto even = hn::BitCast(d, pixels[0]), odd = hn::BitCast(d, pixels[1]);
    if constexpr (Shift > 0) even = hn::ShiftRight<Shift>(even);
    if constexpr (Shift < 8) odd = hn::ShiftLeft<8 - Shift>(odd);
    return {hn::BitCast(Bytes(), hn::OrAnd(even, odd, hn::Set(d, 0xFF00)))};
}

HWY_INLINE Vectors<Shorts, 2> to_shorts(const EvenOdd& pixels) {
    return {hn::InterleaveWholeLower(Shorts(), pixels[0], pixels[1]),
            hn::InterleaveWholeUpper(Shorts(), pixels[0], pixels[1])};
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
