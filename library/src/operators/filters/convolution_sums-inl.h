// The two ways to sum a convolution. Each says what to keep of a row of pixels, how to weigh that, and how to finish.
HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

/// Sums in 32 bits, for any weights. Sum f of four holds the pixels 4i + f.
class WideSums {
public:
    using Tag = Ints;
    using Sums = Vectors<Ints, 4>;
    using Weights = std::array<int32_t, Stencil::max_radius + 1>;

    /// A mask or a shift leaves pixels two apart in each 32-bit lane, so one multiplication takes taps 0 and 2, another
    /// taps 1 and 3, the next 4 and 6, and so on. This is the first tap of pair `index`.
    static constexpr size_t first_tap(size_t index) { return index / 2 * 4 + index % 2; }

    explicit WideSums(const filters::Matrix& matrix) : divisor_(matrix.scale) {
        // Rounded up, the reciprocal keeps whole quotients whole. Its error and the product's, 1.5 * 2^-23 together,
        // must not carry another quotient across the 1 / scale that parts it from the next whole number.
        const int largest = std::max(matrix.highest_sum, -matrix.lowest_sum);
        if (largest > (std::has_single_bit(matrix.scale) ? 1 << 24 : 1 << 22)) return;
        reciprocal_ = static_cast<float>(1.0 / matrix.scale);
        if (static_cast<double>(reciprocal_) * matrix.scale < 1) reciprocal_ = std::nextafter(reciprocal_, 1.0F);
    }

    static Weights pack(const filters::Matrix::Row& row) {
        Weights weights;
        for (size_t i = 0; i < weights.size(); ++i) {
            const size_t x = first_tap(i);
            weights[i] = (row[x] & 0xFFFF) | (x + 2 < row.size() ? row[x + 2] : 0) << 16;
        }
        return weights;
    }
    static int32_t repeated(int weight) { return weight; }

    /// Vector j holds the pixels under taps j and j + 2 of sum 0.
    template <size_t Width>
    static HWY_INLINE auto load(const uint8_t* pixels) {
        Vectors<Shorts, first_tap(Width / 2) + 4> row;
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < row.size(); ++i) {
            const auto loaded = hn::BitCast(UnsignedShorts(), load_once(Bytes(), pixels - Width / 2 + i / 2 * 2));
            row[i] = hn::BitCast(Shorts(), i % 2 == 0 ? hn::And(loaded, hn::Set(UnsignedShorts(), 0xFF))
                                                      : hn::ShiftRight<8>(loaded));
        }
        return row;
    }

    template <class Row>
    static HWY_INLINE void add_pair(Sums& sums, const Row& row, const Weights& weights, size_t pair) {
        const auto weight = hn::BitCast(Shorts(), hn::Set(Ints(), weights[pair]));
        ARM_COMPUTE_UNROLL
        for (size_t f = 0; f < sums.size(); ++f)
            sums[f] = hn::Add(sums[f], hn::WidenMulPairwiseAdd(Ints(), row[first_tap(pair) + f], weight));
    }

    template <class Out>
    HWY_INLINE EvenOdd finish(Sums sums) const {
        if (reciprocal_ == 0) {
            ARM_COMPUTE_UNROLL
            for (auto& sum : sums) sum = divide(sum);
        } else if (reciprocal_ < 1) {
            const auto factor = hn::Set(Floats(), reciprocal_);
            ARM_COMPUTE_UNROLL
            for (auto& sum : sums) sum = hn::ConvertInRangeTo(Ints(), hn::Mul(hn::ConvertTo(Floats(), sum), factor));
        }
        ARM_COMPUTE_UNROLL
        for (auto& sum : sums)
            sum = hn::Clamp(sum, hn::Set(Ints(), hwy::LimitsMin<Out>()), hn::Set(Ints(), hwy::LimitsMax<Out>()));
        const auto low_half = hn::Set(Ints(), 0xFFFF);
        return {hn::BitCast(Shorts(), hn::OrAnd(hn::ShiftLeft<16>(sums[2]), sums[0], low_half)),
                hn::BitCast(Shorts(), hn::OrAnd(hn::ShiftLeft<16>(sums[3]), sums[1], low_half))};
    }

private:
    HWY_INLINE hn::Vec<Ints> divide(hn::Vec<Ints> sum) const {
        const hn::RebindToUnsigned<Ints> d;
        const auto high = hn::MulHigh(hn::ShiftLeft<2>(hn::BitCast(d, hn::Abs(sum))), hn::Set(d, divisor_.multiplier));
        const auto size = hn::BitCast(Ints(), hn::ShiftRightSame(high, divisor_.shift));
        return hn::IfNegativeThenElse(sum, hn::Neg(size), size);
    }

    filters::Divisor divisor_;
    float reciprocal_ = 0; ///< 0 where F32 would not be exact.
};

/// Sums in 16 bits, of even and odd pixels, for the small weights that most filters have. They may wrap on the way.
class NarrowSums {
public:
    using Tag = Shorts;
    using Sums = EvenOdd;
    using Weights = std::array<std::array<int32_t, 2>, Stencil::max_radius + 1>;

    explicit NarrowSums(const filters::Matrix& matrix)
        : bias_(repeated(-matrix.lowest_sum)), divides_(matrix.scale > 1),
          shift_(static_cast<int>(std::bit_width((matrix.scale - 1) / 2))),
          multiplier_(repeated(static_cast<int>(divide_up(size_t{1} << (16 + shift_), matrix.scale)))) {}

    bool suits(const filters::Matrix& matrix, DataType output) const {
        const int64_t largest =
            output == DataType::U8 ? matrix.highest_sum : std::max(matrix.highest_sum, -matrix.lowest_sum);
        if (matrix.highest_sum - matrix.lowest_sum > UINT16_MAX || (output == DataType::S16 && largest > INT16_MAX))
            return false;
        const int64_t unit = int64_t{1} << (16 + shift_),
                      excess = (multiplier_ & 0xFFFF) * int64_t{matrix.scale} - unit;
        if (divides_ && (shift_ > 15 || excess * largest >= unit)) return false;
        // A product of a pair of pixels takes 8-bit weights, and saturates at 16 bits.
        const auto pairs_fit = [](const filters::Matrix::Row& row) {
            return std::ranges::max(row) <= INT8_MAX && std::ranges::adjacent_find(row, [](int a, int b) {
                                                            return std::abs(a) + std::abs(b) > 128;
                                                        }) == row.end();
        };
        return matrix.separable ? pairs_fit(matrix.across) : std::ranges::all_of(matrix.rows, pairs_fit);
    }

    /// Load i serves taps 2i and 2i + 1 of the even pixels, and taps 2i - 1 and 2i of the odd ones.
    static Weights pack(const filters::Matrix::Row& row) {
        const auto tap = [&](size_t x) { return x < row.size() ? row[x] & 0xFF : 0; };
        Weights weights;
        for (size_t i = 0; i < weights.size(); ++i)
            weights[i] = {repeated(tap(2 * i) | tap(2 * i + 1) << 8), repeated(tap(2 * i - 1) | tap(2 * i) << 8)};
        return weights;
    }
    /// In both halves of a word, since x86 broadcasts only whole words as it loads them.
    static int32_t repeated(int value) { return (value & 0xFFFF) | value << 16; }

    template <size_t Width>
    static HWY_INLINE auto load(const uint8_t* pixels) {
        Vectors<Bytes, Width / 2 + 1> row;
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < row.size(); ++i) row[i] = load_once(Bytes(), pixels - Width / 2 + 2 * i);
        return row;
    }

    template <class Row>
    static HWY_INLINE void add_pair(Sums& sums, const Row& row, const Weights& weights, size_t pair) {
        ARM_COMPUTE_UNROLL
        for (size_t f = 0; f < sums.size(); ++f) {
            const auto weight = hn::BitCast(hn::ScalableTag<int8_t>(), hn::Set(Ints(), weights[pair][f]));
            sums[f] = hn::Add(sums[f], hn::SatWidenMulPairwiseAdd(Shorts(), row[pair], weight));
        }
    }

    template <class Out>
    HWY_INLINE EvenOdd finish(Sums sums) const {
        const UnsignedShorts d;
        ARM_COMPUTE_UNROLL
        for (auto& sum : sums) {
            if constexpr (sizeof(Out) == 1) {
                // With the bias no sum is negative, and taking it off again stops at 0.
                const auto bias = hn::BitCast(d, hn::Set(Ints(), bias_));
                const auto size = divide(hn::SaturatedSub(hn::Add(hn::BitCast(d, sum), bias), bias));
                sum = hn::BitCast(Shorts(), hn::Min(size, hn::Set(d, UINT8_MAX)));
            } else if (divides_) {
                const auto size = hn::BitCast(Shorts(), divide(hn::BitCast(d, hn::Abs(sum))));
                sum = hn::IfNegativeThenElse(sum, hn::Neg(size), size);
            }
        }
        return sums;
    }

private:
    HWY_INLINE hn::Vec<UnsignedShorts> divide(hn::Vec<UnsignedShorts> size) const {
        const auto multiplier = hn::BitCast(UnsignedShorts(), hn::Set(Ints(), multiplier_));
        return divides_ ? hn::ShiftRightSame(hn::MulHigh(size, multiplier), shift_) : size;
    }

    int32_t bias_;
    bool divides_;
    int shift_;
    int32_t multiplier_;
};

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
