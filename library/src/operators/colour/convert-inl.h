// BT.709 in 16-bit lanes. A lane is a pair of pixels, which in a subsampled format is also one sample of chroma.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::colour::HWY_NAMESPACE {

using Shorts = hn::ScalableTag<int16_t>;
using ShortVector = hn::Vec<Shorts>;
using HalfBytes = hn::Half<Bytes>;
using namespace bt709;

HWY_INLINE ShortVector low_bytes(ByteVector pairs) {
    return hn::And(hn::BitCast(Shorts(), pairs), hn::Set(Shorts(), 0xFF));
}
HWY_INLINE ShortVector high_bytes(ByteVector pairs) {
    return hn::BitCast(Shorts(), hn::ShiftRight<8>(hn::BitCast(hn::RebindToUnsigned<Shorts>(), pairs)));
}
HWY_INLINE ByteVector as_pairs(ShortVector low, ShortVector high) {
    return hn::BitCast(Bytes(), hn::Or(low, hn::ShiftLeft<8>(high)));
}
HWY_INLINE ShortVector factor(double value, int bits) {
    return hn::Set(Shorts(), static_cast<int16_t>(fixed_point(value, bits)));
}

/// What chroma adds to luma. Luma is whole, so these can be truncated once for all the pixels that share them,
/// and then applied to bytes as a saturating step up and one down.
class ChromaTerms {
public:
    /// From pairs of U and V, or of V and U.
    HWY_INLINE explicit ChromaTerms(ByteVector pairs, bool v_first = false) {
        const auto centred = hn::BitCast(Shorts(), hn::Xor(pairs, hn::Set(Bytes(), 128)));
        const auto first = hn::ShiftLeft<8>(centred), second = hn::And(centred, hn::Set(Shorts(), -256));
        const auto u = v_first ? second : first, v = v_first ? first : second;
        set(0, hn::ShiftRight<6>(hn::MulHigh(v, factor(red_per_v, 14))));
        set(1, hn::ShiftRight<8>(
                   hn::Add(hn::MulHigh(u, factor(green_per_u, 16)), hn::MulHigh(v, factor(green_per_v, 16)))));
        set(2, hn::ShiftRight<6>(hn::MulHigh(u, factor(blue_per_u, 14))));
    }

    template <size_t Size>
    HWY_INLINE void store(ByteVector luma, uint8_t* row, size_t pair) const {
        const auto channel = [&](size_t i)
                                 HWY_ATTR { return hn::SaturatedSub(hn::SaturatedAdd(luma, up_[i]), down_[i]); };
        const ByteVector channels[]{channel(0), channel(1), channel(2), hn::Set(Bytes(), 255)};
        store_together<Size>(channels, row, 2 * pair);
    }

private:
    HWY_INLINE void set(size_t channel, ShortVector term) {
        const auto up = hn::Max(term, hn::Zero(Shorts())), down = hn::Sub(up, term);
        up_[channel] = as_pairs(up, up);
        down_[channel] = as_pairs(down, down);
    }

    ByteVector up_[3], down_[3];
};

/// From 4:2:2 with luma at byte `Offset` of a pixel.
template <size_t Size, size_t Offset>
void packed_to_rgb(const Band& band) {
    for_each_block<lanes / 2>(band, [](const Band::Pointers& rows, size_t pair) HWY_ATTR {
        ByteVector bytes[2];
        load_apart<2>(rows[0], 2 * pair, bytes);
        ChromaTerms(bytes[1 - Offset]).store<Size>(bytes[Offset], rows[1], pair);
    });
}

template <size_t Size, Format From>
void planar_to_rgb(const Band& band) {
    for_each_block<lanes / 2>(band, [](const Band::Pointers& rows, size_t pair) HWY_ATTR {
        const auto plane = [&](size_t i)
                               HWY_ATTR { return hn::PromoteTo(Shorts(), hn::LoadU(HalfBytes(), rows[i] + pair)); };
        const ChromaTerms terms(From == Format::IYUV ? as_pairs(plane(2), plane(3))
                                                     : hn::LoadU(Bytes(), rows[2] + 2 * pair),
                                From == Format::NV21);
        constexpr size_t result = From == Format::IYUV ? 4 : 3;
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < 2; ++i)
            terms.store<Size>(hn::LoadU(Bytes(), rows[i] + 2 * pair), rows[result + i], pair);
    });
}

/// A colour as red and blue less green, with 7 bits after the point. Greys are then exact.
struct Tint {
    ShortVector red, blue;

    HWY_INLINE ShortVector luma_less_green() const {
        return hn::Add(hn::MulFixedPoint15(red, factor(red_in_luma, 15)),
                       hn::MulFixedPoint15(blue, factor(blue_in_luma, 15)));
    }
    HWY_INLINE ShortVector chroma(ShortVector primary, double span) const {
        const auto scaled = hn::MulFixedPoint15(hn::Sub(primary, luma_less_green()), factor(1 / span, 15));
        return hn::Add(hn::ShiftRight<7>(scaled), hn::Set(Shorts(), 128));
    }
    HWY_INLINE ShortVector u() const { return chroma(blue, blue_per_u); }
    HWY_INLINE ShortVector v() const { return chroma(red, red_per_v); }
};

/// Stores the luma of a vector's worth of pixels, and gives the tints of the even and the odd ones.
template <size_t Size>
HWY_INLINE std::array<Tint, 2> store_luma(const uint8_t* row, uint8_t* luma, size_t x) {
    ByteVector rgb[4];
    load_apart<Size>(row, x, rgb);
    const auto less_green = [&](auto part, size_t i)
                                HWY_ATTR { return hn::ShiftLeft<7>(hn::Sub(part(rgb[i]), part(rgb[1]))); };
    const auto low = [](ByteVector pairs) HWY_ATTR { return low_bytes(pairs); };
    const auto high = [](ByteVector pairs) HWY_ATTR { return high_bytes(pairs); };
    const Tint even{less_green(low, 0), less_green(low, 2)}, odd{less_green(high, 0), less_green(high, 2)};
    hn::StoreU(as_pairs(hn::Add(low(rgb[1]), hn::ShiftRight<7>(even.luma_less_green())),
                        hn::Add(high(rgb[1]), hn::ShiftRight<7>(odd.luma_less_green()))),
               Bytes(), luma + x);
    return {even, odd};
}

template <size_t Size, Format To>
void rgb_to_full(const Band& band) {
    for_each_block<lanes>(band, [](const Band::Pointers& rows, size_t x) HWY_ATTR {
        const auto [even, odd] = store_luma<Size>(rows[0], rows[1], x);
        if constexpr (To == Format::YUV444) {
            hn::StoreU(as_pairs(even.u(), odd.u()), Bytes(), rows[2] + x);
            hn::StoreU(as_pairs(even.v(), odd.v()), Bytes(), rows[3] + x);
        }
    });
}

template <size_t Size, Format To>
void rgb_to_subsampled(const Band& band) {
    for_each_block<lanes / 2>(band, [](const Band::Pointers& rows, size_t pair) HWY_ATTR {
        Tint mean{hn::Zero(Shorts()), hn::Zero(Shorts())};
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < 2; ++i)
            for (const Tint& tint : store_luma<Size>(rows[i], rows[2 + i], 2 * pair))
                mean = {hn::Add(mean.red, hn::ShiftRight<2>(tint.red)),
                        hn::Add(mean.blue, hn::ShiftRight<2>(tint.blue))};
        if constexpr (To == Format::NV12) {
            hn::StoreU(as_pairs(mean.u(), mean.v()), Bytes(), rows[4] + 2 * pair);
        } else {
            hn::StoreU(hn::DemoteTo(HalfBytes(), mean.u()), HalfBytes(), rows[4] + pair);
            hn::StoreU(hn::DemoteTo(HalfBytes(), mean.v()), HalfBytes(), rows[5] + pair);
        }
    });
}

template <size_t Size>
auto to_rgb_kernel(const Picture& from) {
    if (from.planes.size() == 1) return from.channels[0].offset == 0 ? packed_to_rgb<Size, 0> : packed_to_rgb<Size, 1>;
    if (from.planes.size() == 3) return planar_to_rgb<Size, Format::IYUV>;
    return from.channels[1].offset == 0 ? planar_to_rgb<Size, Format::NV12> : planar_to_rgb<Size, Format::NV21>;
}

template <size_t Size>
auto from_rgb_kernel(const Picture& to) {
    if (to.planes.size() == 1) return rgb_to_full<Size, Format::U8>;
    if (to.planes.size() == 2) return rgb_to_subsampled<Size, Format::NV12>;
    return to.channels[1].x_shift > 0 ? rgb_to_subsampled<Size, Format::IYUV> : rgb_to_full<Size, Format::YUV444>;
}

inline Pass to_rgb_pass(const ToRgb& job) {
    const TensorInfo& rgb = *job.to->info();
    return {rgb.num_channels() == 3 ? to_rgb_kernel<3>(job.from) : to_rgb_kernel<4>(job.from),
            lanes / 2,
            rgb.dimension(0) / 2,
            job.from.planes,
            {job.to}};
}

inline Pass from_rgb_pass(const FromRgb& job) {
    const TensorInfo& rgb = *job.from->info();
    const size_t shift = job.to.channels.back().x_shift;
    return {rgb.num_channels() == 3 ? from_rgb_kernel<3>(job.to) : from_rgb_kernel<4>(job.to),
            lanes >> shift,
            rgb.dimension(0) >> shift,
            {job.from},
            job.to.planes};
}

} // namespace arm_compute::colour::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
