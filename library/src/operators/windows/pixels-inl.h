// The sliding-window driver for NHWC: vectors run across channels, and a table of pointers stands for the padded input.
//
// A reducer says what becomes of a window. It is small, so that loops work on a copy that no store can alias.
//   Element, Tag                  What tensors hold, and the vectors that it computes on.
//   weighted, has_tiles           Whether taps differ; whether the common shapes repay code of their own.
//   padding                       The element that stands outside the input.
//   load(from, count)
//   start(lanes), add(sum, value, lanes, tap), finish(sums, lanes), store(sum, to, count, lanes, x, y)
//   merge(a, b)                   If not weighted: joins two values, or two sums.
// `lanes` is a Block or a Channel.
#if defined(ARM_COMPUTE_WINDOWS_PIXELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_WINDOWS_PIXELS_INL_H
#undef ARM_COMPUTE_WINDOWS_PIXELS_INL_H
#else
#define ARM_COMPUTE_WINDOWS_PIXELS_INL_H
#endif

#include "cpu/real-inl.h"
#include "cpu/row_plan.h"
#include "operators/windows/jobs.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::windows::HWY_NAMESPACE {

using namespace cpu::HWY_NAMESPACE;

/// A vector's lanes are this block of channels of one pixel.
struct Block {
    size_t index;
};
/// A vector's lanes are neighbouring pixels of this channel.
struct Channel {
    size_t index;
};

/// The last block overlaps the one before it, so that only a tensor with few channels needs partial vectors.
HWY_INLINE size_t first_channel(size_t block, size_t channels, size_t lanes) {
    return std::min(block * lanes, std::max(channels, lanes) - lanes);
}

inline double nanoseconds_for(const Windows& w, size_t lanes) {
    const size_t inputs = w.input->info()->tensor_shape().total_size();
    return cpu::nanoseconds_to_move((inputs + w.outputs()) * w.input->info()->element_size()) +
           0.1 * static_cast<double>(w.outputs()) * static_cast<double>(w.taps()) / static_cast<double>(lanes);
}

/// Seven divides the width of most networks' layers, and leaves registers for a row of weights.
inline constexpr size_t tile_width = 7;

/// A job for cpu::RowPlan. With a Side, windows are Side x Side at Stride, and each input is loaded once for a tile.
template <class Reducer, size_t Side = 0, size_t Stride = 0>
class PixelWindows {
public:
    using Element = typename Reducer::Element;
    static constexpr typename Reducer::Tag d{};
    static constexpr size_t lanes = hn::MaxLanes(d);

    static bool suits(const Windows& w) {
        return w.side() == Side && w.x.stride == Stride && w.multiplier == 1 && w.channels >= lanes && w.x.outputs > 2;
    }

    PixelWindows(const Windows& windows, const Reducer& reducer)
        : w_(windows), reducer_(reducer), strips_(divide_up(w_.y.outputs, height)),
          table_rows_(Side ? w_.y.reach(height) : w_.y.taps),
          pitch_(std::max(w_.x.reach(round_up(w_.x.outputs, tile_width)), w_.x.before + w_.x.inputs)),
          padding_(allocate_scratch<Element>(w_.channels)) {
        std::fill_n(padding_.get(), w_.channels, reducer.padding);
        if (w_.multiplier == 1) return;
        for (size_t i = 0; i < w_.multiplier + lanes; ++i) spread_.push_back(static_cast<int32_t>(i / w_.multiplier));
    }

    size_t rows() const { return w_.images * strips_; }
    double nanoseconds() const { return nanoseconds_for(w_, lanes); }
    size_t scratch_bytes() const { return checked_product(table_rows_, pitch_ * sizeof(Pixel)); }

    void run(Range range, uint8_t* scratch) const {
        auto* const table = reinterpret_cast<Pixel*>(scratch);
        std::fill_n(table, table_rows_ * pitch_, padding_.get());
        const Pixel input = first_element<Element>(*w_.input);
        Element* const output = first_element<Element>(*w_.output);
        for (size_t strip = range.begin; strip < range.end; ++strip) {
            const size_t image = strip / strips_, y = strip % strips_ * height;
            point_at_rows(table, input + image * w_.from.image, y);
            Element* const row = output + image * w_.to.image + y * w_.to.y;
            for (size_t x = 0; x < w_.x.outputs;) {
                const Tile tile{table + x * w_.x.stride, row + x * w_.to.x, x, y};
                if constexpr (Side != 0)
                    x += square_windows(tile);
                else
                    x += w_.x.outputs - x > 2 ? any_windows<tile_width>(tile) : any_windows<1>(tile);
            }
        }
    }

private:
    using Vector = hn::Vec<typename Reducer::Tag>;
    using Pixel = const Element*;
    static constexpr size_t height = Side != 0 && (HWY_TARGET == HWY_AVX3 || !HWY_ARCH_X86) ? 2 : 1;

    struct Tile {
        const Pixel* pixels;
        Element* output;
        size_t x, y;
    };

    void point_at_rows(Pixel* table, Pixel image, size_t y) const {
        const size_t width = w_.x.inputs;
        for (size_t i = 0; i < table_rows_; ++i) {
            const size_t row = y * w_.y.stride + i * w_.y.dilation - w_.y.before; // Wraps around above the input.
            const bool inside = row < w_.y.inputs;
            const Pixel first = inside ? image + row * w_.from.y : padding_.get();
            const size_t step = inside ? w_.from.x : 0;
            Pixel* const pixels = table + i * pitch_ + w_.x.before;
            for (size_t x = 0; x < width; ++x) pixels[x] = first + x * step;
        }
    }

    /// Calls reduce(reducer, sums, block, its first channel) for each block of channels. Returns the tile's width.
    template <size_t Width, class Reduce>
    HWY_INLINE size_t for_each_block(const Tile tile, const Reduce& reduce) const {
        const Reducer reducer = reducer_;
        const Steps to = w_.to;
        const size_t channels = w_.channels, count = Side ? lanes : std::min(channels, lanes),
                     columns = w_.x.outputs - tile.x, rows = w_.y.outputs - tile.y;
        for (Block block{0}; block.index * lanes < channels; ++block.index) {
            const size_t c = first_channel(block.index, channels, lanes);
            Vector sums[height * Width];
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < height * Width; ++i) sums[i] = reducer.start(block);
            reduce(reducer, sums, block, c);
            reducer.finish(sums, block);
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < height * Width; ++i) {
                const size_t x = i % Width, y = i / Width;
                if (HWY_LIKELY((x == 0 || x < columns) && (y == 0 || y < rows)))
                    reducer.store(sums[i], tile.output + c + x * to.x + y * to.y, count, block, tile.x + x, tile.y + y);
            }
        }
        return Width;
    }

    /// Calls use(output, tap) for each window of `count` along an axis that holds the input at `position`.
    template <size_t Count, class Use>
    static HWY_INLINE void for_each_window(size_t position, const Use& use) {
        ARM_COMPUTE_UNROLL
        for (size_t output = 0; output < Count; ++output)
            if (const size_t tap = position - output * Stride; tap < Side) use(output, tap);
    }

    HWY_NOINLINE HWY_FLATTEN size_t square_windows(const Tile tile) const {
        constexpr size_t rows = (height - 1) * Stride + Side, columns = (tile_width - 1) * Stride + Side;
        const size_t pitch = pitch_;
        return for_each_block<tile_width>(
            tile, [&](const Reducer& reducer, auto& sums, Block block, size_t c) HWY_ATTR {
                const auto load = [&](size_t row, size_t column)
                                      HWY_ATTR { return reducer.load(tile.pixels[row * pitch + column] + c, lanes); };
                if constexpr (Reducer::weighted) {
                    // Row by row, so that few weights are live.
                    ARM_COMPUTE_UNROLL
                    for (size_t row = 0; row < rows; ++row) {
                        ARM_COMPUTE_UNROLL
                        for (size_t column = 0; column < columns; ++column) {
                            const Vector value = load(row, column);
                            for_each_window<height>(row, [&](size_t y, size_t tap_y) HWY_ATTR {
                                for_each_window<tile_width>(column, [&](size_t x, size_t tap_x) HWY_ATTR {
                                    Vector& sum = sums[y * tile_width + x];
                                    sum = reducer.add(sum, value, block, tap_y * Side + tap_x);
                                });
                            });
                        }
                    }
                } else {
                    // Overlapping windows share the totals of their columns.
                    ARM_COMPUTE_UNROLL
                    for (size_t i = 0; i < columns * height; ++i) {
                        const size_t column = i / height, y = i % height;
                        Vector total = load(y * Stride, column);
                        ARM_COMPUTE_UNROLL
                        for (size_t tap = 1; tap < Side; ++tap)
                            total = reducer.merge(total, load(y * Stride + tap, column));
                        for_each_window<tile_width>(column, [&](size_t x, size_t tap_x) HWY_ATTR {
                            Vector& sum = sums[y * tile_width + x];
                            sum = tap_x == 0 ? total : reducer.merge(sum, total);
                        });
                    }
                }
            });
    }

    template <size_t Width>
    HWY_NOINLINE size_t any_windows(const Tile tile) const {
        const Axis x = w_.x;
        const size_t multiplier = Reducer::weighted ? w_.multiplier : 1, inputs = w_.channels / multiplier;
        return for_each_block<Width>(tile, [&](const Reducer& reducer, auto& sums, Block block, size_t c) HWY_ATTR {
            const size_t first = multiplier == 1 ? c : c / multiplier, count = std::min(inputs - first, lanes);
            const int32_t* const spread = multiplier == 1 ? nullptr : &spread_[c % multiplier];
            for (size_t row = 0, tap = 0; row < table_rows_; ++row)
                for (size_t column = 0; column < x.taps; ++column, ++tap) {
                    const Pixel* const pixels = tile.pixels + row * pitch_ + column * x.dilation;
                    ARM_COMPUTE_UNROLL
                    for (size_t i = 0; i < Width; ++i) {
                        Vector value = reducer.load(pixels[i * x.stride] + first, count);
                        if constexpr (Reducer::weighted)
                            if (spread) value = hn::TableLookupLanes(value, hn::SetTableIndices(d, spread));
                        sums[i] = reducer.add(sums[i], value, block, tap);
                    }
                }
        });
    }

    Windows w_;
    Reducer reducer_;
    size_t strips_, table_rows_, pitch_;
    std::shared_ptr<Element> padding_; ///< One pixel.
    std::vector<int32_t> spread_;      ///< With a multiplier: which input channel each output channel reads.
};

template <class Reducer>
PlanPtr plan_pixels(const char* name, const Windows& windows, const Reducer& reducer, bool allow_tiles = true) {
    PlanPtr plan;
    const auto attempt = [&]<size_t Side, size_t Stride>() {
        using Job = PixelWindows<Reducer, Side, Stride>;
        if (allow_tiles && Job::suits(windows)) plan = cpu::plan_rows<Job>(name, windows, reducer);
    };
    if constexpr (Reducer::has_tiles) {
        attempt.template operator()<3, 1>();
        attempt.template operator()<3, 2>();
        attempt.template operator()<Reducer::weighted ? 5 : 2, 2>();
        if constexpr (Reducer::weighted) attempt.template operator()<5, 1>();
    }
    return plan ? std::move(plan) : cpu::plan_rows<PixelWindows<Reducer>>(name, windows, reducer);
}

} // namespace arm_compute::windows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
