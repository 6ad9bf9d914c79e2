// The CPU kernels of the filter family, compiled once per instruction set.
#include "cpu/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

/// Even and odd pixels are summed apart in 16 bits, so nothing is shuffled between lanes.
class Gaussian5x5Filter {
public:
    static constexpr size_t radius = 2;

    HWY_INLINE Gaussian5x5Filter() {
        for (size_t i = 0; i < 4; ++i) even_[i] = odd_[i] = hn::Zero(Words());
    }

    HWY_INLINE hn::Vec<Bytes> push(const uint8_t* pixels) {
        const Bytes d;
        const auto left = hn::LoadU(d, pixels - 2), centre = hn::LoadU(d, pixels), right = hn::LoadU(d, pixels + 2);
        const auto even =
            down(even_, hn::Add(hn::Add(weigh_pairs<1, 4>(left), weigh_pairs<6, 4>(centre)), weigh_pairs<1, 0>(right)));
        const auto odd =
            down(odd_, hn::Add(hn::Add(weigh_pairs<0, 1>(left), weigh_pairs<4, 6>(centre)), weigh_pairs<4, 1>(right)));
        return hn::BitCast(d, hn::OrAnd(hn::ShiftRight<8>(even), odd, hn::Set(Words(), 0xFF00)));
    }

private:
    using Words = hn::ScalableTag<uint16_t>;

    /// [1 4 6 4 1] is [1 1] four times over: four additions, and no multiplication.
    static HWY_INLINE hn::Vec<Words> down(hn::Vec<Words> (&previous)[4], hn::Vec<Words> row) {
        ARM_COMPUTE_UNROLL
        for (auto& stage : previous) {
            const auto sum = hn::Add(row, stage);
            stage = row;
            row = sum;
        }
        return row;
    }

    hn::Vec<Words> even_[4], odd_[4];
};

inline PlanPtr plan_gaussian5x5(const Stencil& stencil) {
    return plan_stencil<Gaussian5x5Filter>("Gaussian5x5", stencil);
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
