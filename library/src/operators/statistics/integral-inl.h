// The integral image on the CPU.
#include "operators/statistics/rows-inl.h"

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

using namespace statistics;

using Sums = hn::ScalableTag<uint32_t>;
using SumVector = hn::Vec<Sums>;
using SumBytes = hn::Rebind<uint8_t, Sums>;

HWY_INLINE SumVector as_sums(hn::Vec<SumBytes> v) {
    return hn::PromoteTo(Sums(), v);
}

/// Lane i is the sum of lanes 0 to i.
template <size_t Reach = 1>
HWY_INLINE SumVector running_sums(SumVector v) {
    if constexpr (Reach < hn::MaxLanes(Sums()))
        return running_sums<2 * Reach>(hn::Add(v, hn::SlideUpLanes(Sums(), v, Reach)));
    else
        return v;
}

HWY_INLINE SumVector last_lane(SumVector v) {
    return hn::TableLookupLanes(v, hn::IndicesFromVec(Sums(), hn::Set(Sums(), hn::MaxLanes(Sums()) - 1)));
}

void integrate_in_place(std::span<uint32_t> row) {
    SumVector carry = hn::Zero(Sums());
    for_each_vector(Sums(), row, [&](SumVector values, size_t x, size_t count) HWY_ATTR {
        const SumVector own = running_sums(values);
        store_first(hn::Add(own, carry), Sums(), &row[x], count);
        carry = hn::Add(carry, last_lane(own));
    });
}

/// out = the running sums of `row`, plus `above`. Shuffles are the limit, so two vectors of pixels share them,
/// one in each half of the lanes.
void integrate_row(std::span<const uint8_t> row, const uint32_t* above, uint32_t* out) {
    const Sums d;
    constexpr size_t lanes = hn::MaxLanes(d);
    SumVector carry = hn::Zero(d);
    const auto finish = [&](SumVector own, SumVector total, size_t x, size_t count) HWY_ATTR {
        store_first(hn::Add(hn::Add(own, load_first(d, above + x, count)), carry), d, out + x, count);
        carry = hn::Add(carry, total);
    };
    // The packed sums wait in `out`: two loops of short chains keep more in flight than one loop of long ones.
    const size_t paired = row.size() - row.size() % (2 * lanes);
    for (size_t x = 0; x < paired; x += 2 * lanes) {
        const SumVector first = as_sums(hn::LoadU(SumBytes(), &row[x])),
                        second = as_sums(hn::LoadU(SumBytes(), &row[x + lanes]));
        hn::StoreU(running_sums(hn::Or(first, hn::ShiftLeft<16>(second))), d, out + x);
        hwy::Prefetch(out + x + lanes);
    }
    for (size_t x = 0; x < paired; x += 2 * lanes) {
        const SumVector both = hn::LoadU(d, out + x), totals = hn::Set(d, out[x + lanes - 1]);
        finish(hn::And(both, hn::Set(d, 0xFFFF)), hn::And(totals, hn::Set(d, 0xFFFF)), x, lanes);
        finish(hn::ShiftRight<16>(both), hn::ShiftRight<16>(totals), x + lanes, lanes);
    }
    for (size_t x = paired; x < row.size(); x += lanes) {
        const SumVector own = running_sums(as_sums(load_first(SumBytes(), &row[x], row.size() - x)));
        finish(own, last_lane(own), x, row.size() - x);
    }
}

/// Bands of rows are independent once the first row of each holds the sums of the columns down to it.
class IntegralPlan final : public Plan {
public:
    IntegralPlan(const ITensor& input, ITensor& output)
        : input_(input), output_(output), width_(input.info()->dimension(0)), height_(input.info()->dimension(1)),
          in_stride_(stride_of(*input.info(), 1)), out_stride_(stride_of(*output.info(), 1)) {}

    void run() override {
        const size_t bands = std::min(height_, threads_for(nanoseconds_to_move(5 * width_ * height_)));
        parallel_for("IntegralImage", bands, bands, [&](size_t task, size_t) {
            const Range lines = share(divide_up(width_, 64), bands, task);
            if (lines.size() > 0) seed_bands({lines.begin * 64, std::min(lines.end * 64, width_)}, bands);
        });
        parallel_for("IntegralImage", bands, bands,
                     [&](size_t band, size_t) { integrate(share(height_, bands, band)); });
    }

private:
    void seed_bands(Range columns, size_t bands) const {
        const Sums d;
        const SumBytes bytes;
        const size_t stride = in_stride_;
        const uint32_t* before = nullptr;
        for (size_t band = 0, y = 0; band < bands; ++band) {
            const size_t end = share(height_, bands, band).begin + 1;
            uint32_t* const sums = first_element<uint32_t>(output_) + (end - 1) * out_stride_ + columns.begin;
            // A few rows at a time: they stream like one, and the sums pass through memory less often.
            for (size_t rows = 0; y < end; y += rows, before = sums) {
                rows = std::min<size_t>(end - y, 8);
                const uint8_t* const in = first_element(input_) + y * stride + columns.begin;
                for_each_vector(bytes, {in, columns.size()}, [&](auto pixels, size_t x, size_t count) HWY_ATTR {
                    SumVector sum = as_sums(pixels);
                    for (size_t i = 1; i < rows; ++i)
                        sum = hn::Add(sum, as_sums(load_first(bytes, in + i * stride + x, count)));
                    store_first(before ? hn::Add(sum, load_first(d, before + x, count)) : sum, d, sums + x, count);
                });
            }
        }
    }

    void integrate(Range rows) const {
        const uint8_t* const in = first_element(input_);
        uint32_t* out = first_element<uint32_t>(output_) + rows.begin * out_stride_;
        integrate_in_place({out, width_});
        for (size_t y = rows.begin + 1; y < rows.end; ++y, out += out_stride_)
            integrate_row({in + y * in_stride_, width_}, out, out + out_stride_);
    }

    const ITensor &input_, &output_;
    size_t width_, height_, in_stride_, out_stride_;
};

PlanPtr plan_integral(const ITensor& input, ITensor& output) {
    return std::make_unique<IntegralPlan>(input, output);
}

} // namespace
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
