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

/// A job for cpu::RowPlan, with a reducer whose lanes have 32 bits. Its rows are the bands of all planes.
/// A staged row has a part for each phase of the stride, so that every tap reads adjacent lanes.
class PlaneWindows {
public:
    static constexpr size_t lanes = float_lanes, height = 7;
    struct Band {
        const uint8_t* input;
        uint8_t* output;
        Channel channel;
        Range rows;
        float* staged; ///< The bits of the reducer's lanes.
    };
    struct Kernel {
        void (*stage)(const PlaneWindows&, const Band&), (*reduce)(const PlaneWindows&, const Band&);
        float padding;
    };

    template <class Reducer, class Shape>
    static Kernel kernel_for(const Reducer& reducer, Shape) {
        return {stage<Reducer>, reduce<Reducer, Shape>,
                std::bit_cast<float>(hn::GetLane(reducer.load(&reducer.padding, 1)))};
    }

    PlaneWindows(const Windows& windows, const AnyReducer& reducer, const Kernel& kernel)
        : w_(windows), reducer_(reducer), kernel_(kernel), lead_(round_up(divide_up(w_.x.before, w_.x.stride), lanes)),
          phase_(lead_ +
                 round_up(divide_up(std::max(w_.x.reach(round_up(w_.x.outputs, lanes)), w_.x.before + w_.x.inputs) -
                                        w_.x.before,
                                    w_.x.stride),
                          lanes)),
          pitch_(checked_product(phase_, w_.x.stride)),
          band_(std::min(round_up(w_.y.outputs, height),
                         height * std::max<size_t>(band_lanes / pitch_ / w_.y.stride / height, 1))),
          bands_(divide_up(w_.y.outputs, band_)) {
        for (size_t i = 0; i < w_.taps(); ++i) {
            const size_t column = lead_ * w_.x.stride + i % w_.x.taps * w_.x.dilation - w_.x.before;
            taps_.push_back(i / w_.x.taps * w_.y.dilation * pitch_ + column % w_.x.stride * phase_ +
                            column / w_.x.stride);
        }
    }

    size_t rows() const { return w_.images * w_.channels * bands_; }
    double nanoseconds() const { return 2 * nanoseconds_for(w_, lanes); }
    size_t scratch_bytes() const { return checked_product(w_.y.reach(band_), pitch_ * sizeof(float)); }

    void run(Range range, uint8_t* scratch) const {
        auto* const staged = reinterpret_cast<float*>(scratch);
        std::fill_n(staged, w_.y.reach(band_) * pitch_, kernel_.padding);
        const uint8_t* const input = first_element(*w_.input);
        uint8_t* const output = first_element(*w_.output);
        const size_t element = w_.input->info()->element_size();
        for (size_t task = range.begin; task < range.end; ++task) {
            const size_t plane = task / bands_, image = plane / w_.channels, c = plane % w_.channels,
                         y = task % bands_ * band_;
            const Band band{input + (image * w_.from.image + c / w_.multiplier * w_.from.channel) * element,
                            output + (image * w_.to.image + c * w_.to.channel) * element,
                            {c},
                            {y, std::min(y + band_, w_.y.outputs)},
                            staged};
            kernel_.stage(*this, band);
            kernel_.reduce(*this, band);
        }
    }

private:
    static constexpr size_t band_lanes = 4096; ///< Half of a small L1.

    template <class Reducer>
    static HWY_FLATTEN void stage(const PlaneWindows& job, const Band& band) {
        const Floats d;
        const Reducer reducer = job.reducer_.as<Reducer>();
        const Axis down = job.w_.y;
        const size_t width = job.w_.x.inputs, stride = job.w_.x.stride, pitch = job.pitch_, phase = job.phase_,
                     from_y = job.w_.from.y;
        const size_t top = band.rows.begin * down.stride - down.before, rows = down.reach(band.rows.size());
        const auto* const plane = reinterpret_cast<const typename Reducer::Element*>(band.input);
        const FloatVector padding = hn::Set(d, job.kernel_.padding);
        float* to = band.staged + job.lead_;
        for (size_t row = top; row != top + rows; ++row, to += pitch) {
            const size_t inside = row < down.inputs ? width : 0; // Rows wrap around above the input.
            const auto load = [&](size_t x) HWY_ATTR {
                if (x + lanes <= inside) return hn::BitCast(d, reducer.load(plane + row * from_y + x, lanes));
                if (x >= inside) return padding;
                return hn::IfThenElse(hn::FirstN(d, inside - x),
                                      hn::BitCast(d, reducer.load(plane + row * from_y + x, inside - x)), padding);
            };
            if (stride == 1) {
                for (size_t x = 0; x < width; x += lanes) hn::Store(load(x), d, to + x);
            } else if (stride == 2) {
                for (size_t x = 0; 2 * x < width; x += lanes) {
                    const FloatVector low = load(2 * x), high = load(2 * x + lanes);
                    hn::Store(hn::ConcatEven(d, high, low), d, to + x);
                    hn::Store(hn::ConcatOdd(d, high, low), d, to + phase + x);
                }
            } else {
                for (size_t x = 0; x < width; x += lanes) job.deal(load(x), x, to);
            }
        }
    }

    /// Deals the inputs from `x` on to the phases of a row.
    HWY_NOINLINE void deal(FloatVector inputs, size_t x, float* row) const {
        float values[lanes];
        hn::StoreU(inputs, Floats(), values);
        size_t part = x % w_.x.stride, column = x / w_.x.stride;
        for (size_t i = 0; i < std::min(w_.x.inputs - x, lanes); ++i) {
            row[part * phase_ + column] = values[i];
            if (++part < w_.x.stride) continue;
            part = 0;
            ++column;
        }
    }

    template <class Reducer, class Shape>
    static HWY_FLATTEN void reduce(const PlaneWindows& job, const Band& band) {
        using Element = typename Reducer::Element;
        using Vector = hn::Vec<typename Reducer::Tag>;
        const Reducer reducer = job.reducer_.as<Reducer>();
        const Channel channel = band.channel;
        const Range rows = band.rows;
        const float* const staged = band.staged;
        auto* const output = reinterpret_cast<Element*>(band.output);
        const std::span<const size_t> taps = job.taps_;
        const size_t width = job.w_.x.outputs, pitch = job.pitch_, apart = job.w_.y.stride * pitch, to_y = job.w_.to.y;
        const auto load = [](const float* from)
                              HWY_ATTR { return hn::BitCast(typename Reducer::Tag(), hn::LoadU(Floats(), from)); };
        // The next band follows this one, and is fetched while there is arithmetic to do.
        auto ahead = std::bit_cast<uintptr_t>(band.input) +
                     std::min(rows.end * job.w_.y.stride, job.w_.y.inputs) * job.w_.from.y * sizeof(Element);
        for (size_t y = rows.begin; y < rows.end; y += height)
            for (size_t x = 0; x < width; x += lanes) {
                const float* const corner = staged + (y - rows.begin) * apart + x;
                Vector sums[height];
                ARM_COMPUTE_UNROLL
                for (Vector& sum : sums) sum = reducer.start(channel);
                if constexpr (Shape::side != 0) {
                    constexpr size_t bytes = height * Shape::stride * Shape::stride * lanes * sizeof(Element);
                    ARM_COMPUTE_UNROLL
                    for (size_t i = 0; i < bytes; i += 64)
                        __builtin_prefetch(std::bit_cast<const void*>(ahead + i), 0, 2);
                    ahead += bytes;
                    Shape::reduce(reducer, sums, channel,
                                  [&](size_t i, size_t j) HWY_ATTR { return load(corner + i * pitch + taps[j]); });
                } else {
                    for (size_t tap = 0; tap < taps.size(); ++tap) {
                        ARM_COMPUTE_UNROLL
                        for (size_t i = 0; i < height; ++i)
                            sums[i] = reducer.add(sums[i], load(corner + taps[tap] + i * apart), channel, tap);
                    }
                }
                reducer.finish(sums, channel);
                Element* const to = output + y * to_y + x;
                if (has_masks || x + lanes <= width) {
                    ARM_COMPUTE_UNROLL
                    for (size_t i = 0; i < height; ++i)
                        if (y + i < rows.end)
                            reducer.store(sums[i], to + i * to_y, has_masks ? width - x : lanes, channel, x, y + i);
                } else {
                    Vector kept[height];
                    ARM_COMPUTE_UNROLL
                    for (size_t i = 0; i < height; ++i) kept[i] = sums[i];
                    job.store_last<Reducer>(kept, {y, std::min(y + height, rows.end)}, x, channel, to);
                }
            }
    }

    template <class Reducer>
    HWY_NOINLINE void store_last(const auto* sums, Range rows, size_t x, Channel channel, auto* to) const {
        for (size_t i = 0; i < rows.size(); ++i)
            reducer_.as<Reducer>().store(sums[i], to + i * w_.to.y, w_.x.outputs - x, channel, x, rows.begin + i);
    }

    Windows w_;
    AnyReducer reducer_;
    Kernel kernel_;
    size_t lead_, phase_, pitch_; ///< Lanes ahead of the input in a phase, in a phase, and in a row.
    size_t band_, bands_;
    std::vector<size_t> taps_; ///< Where each tap of the first window is staged.
};

template <size_t Side, size_t Stride>
using TallTile = Tile<Side, Stride, 1, PlaneWindows::height>;

template <class Reducer>
PlanPtr plan_windows(const char* name, const Windows& w, const Reducer& reducer, bool allow_tiles = true) {
    if constexpr (sizeof(hn::TFromD<typename Reducer::Tag>) == sizeof(float)) {
        const auto use = [&](auto tile) { return PlaneWindows::kernel_for(reducer, tile); };
        if (w.planar)
            return cpu::plan_rows<PlaneWindows>(
                name, w, AnyReducer(reducer),
                with_first_tile<Reducer, TallTile<0, 0>, TallTile<3, 1>, TallTile<3, 2>>(w, allow_tiles, use));
    }
    return cpu::plan_rows<PixelWindows>(name, w, AnyReducer(reducer), pixel_kernel<Reducer>(w, allow_tiles),
                                        static_cast<const void*>(&reducer.padding));
}

} // namespace arm_compute::windows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
