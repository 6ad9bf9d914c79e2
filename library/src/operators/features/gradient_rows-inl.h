// The first stage of Canny, Harris and HOG: the gradients of one row, handed on in registers.
#include "cpu/polar-inl.h"
#include "operators/features/rows.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::features::HWY_NAMESPACE {

using namespace cpu::HWY_NAMESPACE;

/// Loads a vector's lanes from values that may be narrower.
template <class D, class T>
HWY_INLINE hn::Vec<D> load_widened(D d, const T* from) {
    if constexpr (std::is_same_v<T, hn::TFromD<D>>)
        return hn::LoadU(d, from);
    else
        return hn::PromoteTo(d, hn::LoadU(hn::Rebind<T, D>(), from));
}

/// Sobel's gradients for a `Size` of 3, 5 or 7, and plain central differences for 1.
template <int Size>
class GradientRows {
public:
    using Value = std::conditional_t<Size == 7, int32_t, int16_t>;
    using D = hn::ScalableTag<Value>;

    explicit GradientRows(const BorderedImage& image)
        : image_(image), width_(image.width()), pixels_(image), columns_(width_) {}
    void locate(size_t left = 0) { pixels_.locate(left); }

    /// Calls use(x, gx, gy) for each vector of row y. Lanes past the row's end hold small, meaningless values.
    template <class Use>
    HWY_INLINE void row(ptrdiff_t y, const Use& use) const {
        filter_down(y);
        const D d;
        const int16_t *const smoothed = columns_[0], *const differenced = columns_[1];
        for (size_t x = 0, width = width_; x < width; x += hn::Lanes(d))
            use(x, differentiate(d, [&](int i) HWY_ATTR { return load_widened(d, smoothed + x + i); }),
                smooth(d, [&](int i) HWY_ATTR { return load_widened(d, differenced + x + i); }));
    }

    /// The same in 32-bit lanes.
    template <class Use>
    HWY_INLINE void wide_row(ptrdiff_t y, const Use& use) const {
        if constexpr (Size == 7) {
            row(y, use);
        } else {
            row(y, [&](size_t x, hn::Vec<D> gx, hn::Vec<D> gy) HWY_ATTR {
                const hn::ScalableTag<int32_t> d;
                use(x, hn::PromoteLowerTo(d, gx), hn::PromoteLowerTo(d, gy));
                use(x + hn::Lanes(d), hn::PromoteUpperTo(d, gx), hn::PromoteUpperTo(d, gy));
            });
        }
    }

private:
    static constexpr int radius = std::max(Size / 2, 1);
    /// From the centre outward.
    static constexpr int smoothing[4][4] = {{1}, {2, 1}, {6, 4, 1}, {20, 15, 6, 1}};
    static constexpr int derivative[4][4] = {{0, 1}, {0, 1}, {0, 2, 1}, {0, 5, 4, 1}};

    template <class Tag, class Tap>
    static HWY_INLINE hn::Vec<Tag> smooth(Tag d, const Tap& tap) {
        auto sum = hn::Mul(tap(0), hn::Set(d, smoothing[Size / 2][0]));
        ARM_COMPUTE_UNROLL
        for (int i = 1; i <= Size / 2; ++i)
            sum = hn::MulAdd(hn::Add(tap(i), tap(-i)), hn::Set(d, smoothing[Size / 2][i]), sum);
        return sum;
    }

    template <class Tag, class Tap>
    static HWY_INLINE hn::Vec<Tag> differentiate(Tag d, const Tap& tap) {
        auto sum = hn::Sub(tap(radius), tap(-radius));
        ARM_COMPUTE_UNROLL
        for (int i = 1; i < radius; ++i)
            sum = hn::MulAdd(hn::Sub(tap(i), tap(-i)), hn::Set(d, derivative[Size / 2][i]), sum);
        return sum;
    }

    /// Filtering down first leaves the left and right borders to a few scalar stores.
    HWY_NOINLINE void filter_down(ptrdiff_t y) const {
        const hn::ScalableTag<int16_t> d;
        const hn::Rebind<uint8_t, decltype(d)> bytes;
        const uint8_t* rows[2 * radius + 1];
        for (int i = 0; i <= 2 * radius; ++i) rows[i] = pixels_[y + i - radius];
        int16_t *const smoothed = columns_[0], *const differenced = columns_[1];
        const auto filter = [&](size_t x, const auto& load) HWY_ATTR {
            hn::Vec<decltype(d)> taps[2 * radius + 1];
            ARM_COMPUTE_UNROLL
            for (int i = 0; i <= 2 * radius; ++i) taps[i] = hn::PromoteTo(d, load(rows[i] + x));
            const auto tap = [&](int i) HWY_ATTR { return taps[radius + i]; };
            hn::StoreU(smooth(d, tap), d, smoothed + x);
            hn::StoreU(differentiate(d, tap), d, differenced + x);
        };
        const size_t width = width_, lanes = hn::Lanes(d);
        if (width < lanes) {
            filter(0, [&](const uint8_t* from) HWY_ATTR { return hn::LoadN(bytes, from, width); });
        } else {
            for (size_t x = 0; x < width; x += lanes)
                filter(std::min(x, width - lanes),
                       [&](const uint8_t* from) HWY_ATTR { return hn::LoadU(bytes, from); });
        }
        const bool replicate = !image_.has_constant_border();
        columns_.template pad<radius>(0, replicate, static_cast<int16_t>(image_.border_value << (Size - 1)));
        columns_.template pad<radius>(1, replicate, 0);
    }

    BorderedImage image_;
    size_t width_;
    ImageRows pixels_;
    RowRing<int16_t, 2> columns_;
};

} // namespace arm_compute::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
