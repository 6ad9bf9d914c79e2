// The sliding-window driver for NCHW: vectors run along rows, in a band of one plane that is converted and padded once.
#if defined(ARM_COMPUTE_WINDOWS_PLANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_WINDOWS_PLANES_INL_H
#undef ARM_COMPUTE_WINDOWS_PLANES_INL_H
#else
#define ARM_COMPUTE_WINDOWS_PLANES_INL_H
#endif

#include "operators/windows/pixels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::windows::HWY_NAMESPACE {

/// A job for cpu::RowPlan, with a reducer whose lanes have 32 bits.
template <class Reducer>
class PlaneWindows {
public:
    PlaneWindows(const Windows& windows, const Reducer& reducer)
        : w_(windows), reducer_(reducer),
          pitch_(round_up(std::max(w_.x.reach(round_up(w_.x.outputs, lanes) + 1), w_.x.before + w_.x.inputs), lanes)),
          band_(std::min(w_.y.outputs, height * std::max<size_t>(band_lanes / pitch_ / w_.y.stride / height, 1))),
          bands_(divide_up(w_.y.outputs, band_)) {}

    size_t rows() const { return w_.images * w_.channels * bands_; }
    double nanoseconds() const { return 2 * nanoseconds_for(w_, lanes); }
    size_t scratch_bytes() const { return checked_product(w_.y.reach(band_), pitch_ * sizeof(Lane)); }

    void run(Range range, uint8_t* scratch) const {
        auto* const staged = reinterpret_cast<Lane*>(scratch);
        const Lane padding = hn::GetLane(reducer_.load(&reducer_.padding, 1));
        std::fill_n(staged, w_.y.reach(band_) * pitch_, padding);
        const Element* const input = first_element<Element>(*w_.input);
        Element* const output = first_element<Element>(*w_.output);
        for (size_t task = range.begin; task < range.end; ++task) {
            const size_t plane = task / bands_, image = plane / w_.channels, first = task % bands_ * band_;
            const Channel channel{plane % w_.channels};
            const Range rows{first, std::min(first + band_, w_.y.outputs)};
            stage(input + image * w_.from.image + channel.index / w_.multiplier * w_.from.channel, rows, padding,
                  staged);
            Element* const to = output + image * w_.to.image + channel.index * w_.to.channel;
            if (w_.x.stride == 1)
                reduce(staged, rows, channel, to, [](const Lane* from) HWY_ATTR { return hn::LoadU(d, from); });
            else if (w_.x.stride == 2)
                reduce(staged, rows, channel, to, [](const Lane* from) HWY_ATTR {
                    return hn::ConcatEven(d, hn::LoadU(d, from + lanes), hn::LoadU(d, from));
                });
            else
                reduce(staged, rows, channel, to, [stride = w_.x.stride](const Lane* from) HWY_ATTR {
                    Lane picked[lanes];
                    for (size_t i = 0; i < lanes; ++i) picked[i] = from[i * stride];
                    return hn::LoadU(d, picked);
                });
        }
    }

private:
    using Element = typename Reducer::Element;
    using Lane = hn::TFromD<typename Reducer::Tag>;
    using Vector = hn::Vec<typename Reducer::Tag>;
    static constexpr typename Reducer::Tag d{};
    static constexpr size_t lanes = float_lanes, height = 7;
    static constexpr size_t band_lanes = 4096; ///< Half of a small L1.

    void stage(const Element* plane, Range rows, Lane padding, Lane* staged) const {
        const Reducer reducer = reducer_;
        const size_t width = w_.x.inputs;
        for (size_t i = 0; i < w_.y.reach(rows.size()); ++i) {
            const size_t row = rows.begin * w_.y.stride + i - w_.y.before; // Wraps around above the input.
            Lane* const to = staged + i * pitch_ + w_.x.before;
            for (size_t x = 0; x < width; x += lanes) {
                const size_t count = std::min(width - x, lanes);
                store_first(row < w_.y.inputs ? reducer.load(plane + row * w_.from.y + x, count) : hn::Set(d, padding),
                            d, to + x, count);
            }
        }
    }

    template <class Load>
    HWY_NOINLINE void reduce(const Lane* staged, Range rows, Channel channel, Element* plane, const Load load) const {
        const Reducer reducer = reducer_;
        const Axis along = w_.x, down = w_.y;
        const size_t pitch = pitch_, to_y = w_.to.y;
        for (size_t y = rows.begin; y < rows.end; y += height) {
            const Lane* tops[height];
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < height; ++i)
                tops[i] = staged + (std::min(y + i, rows.end - 1) - rows.begin) * down.stride * pitch;
            for (size_t x = 0; x < along.outputs; x += lanes) {
                Vector sums[height];
                ARM_COMPUTE_UNROLL
                for (size_t i = 0; i < height; ++i) sums[i] = reducer.start(channel);
                for (size_t row = 0, tap = 0; row < down.taps; ++row)
                    for (size_t column = 0; column < along.taps; ++column, ++tap) {
                        const size_t offset = row * down.dilation * pitch + x * along.stride + column * along.dilation;
                        ARM_COMPUTE_UNROLL
                        for (size_t i = 0; i < height; ++i)
                            sums[i] = reducer.add(sums[i], load(tops[i] + offset), channel, tap);
                    }
                reducer.finish(sums, channel);
                ARM_COMPUTE_UNROLL
                for (size_t i = 0; i < height; ++i)
                    if (y + i < rows.end)
                        reducer.store(sums[i], plane + (y + i) * to_y + x, along.outputs - x, channel, x, y + i);
            }
        }
    }

    Windows w_;
    Reducer reducer_;
    size_t pitch_, band_, bands_;
};

template <class Reducer>
PlanPtr plan_windows(const char* name, const Windows& windows, const Reducer& reducer, bool allow_tiles = true) {
    if constexpr (sizeof(hn::TFromD<typename Reducer::Tag>) == sizeof(float))
        if (windows.planar) return cpu::plan_rows<PlaneWindows<Reducer>>(name, windows, reducer);
    return plan_pixels(name, windows, reducer, allow_tiles);
}

} // namespace arm_compute::windows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
