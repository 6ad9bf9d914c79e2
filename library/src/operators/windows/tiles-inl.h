// What the two sliding-window drivers share: tiles of windows whose sums stay in registers.
//
// A reducer says what becomes of a window. It is small, so that loops work on a copy that no store can alias.
//   Element, Tag          What tensors hold, and the vectors that it computes on.
//   weighted, has_tiles   Whether taps differ; whether the common shapes repay code of their own.
//   padding               The element that stands outside the input.
//   load(from, count)
//   start(lanes), add(sum, value, lanes, tap), finish(sums, lanes), store(sum, to, count, lanes, x, y)
//   merge(a, b)           If not weighted: joins two values, or two sums.
// `lanes` is a Block or a Channel.
#if defined(ARM_COMPUTE_WINDOWS_TILES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_WINDOWS_TILES_INL_H
#undef ARM_COMPUTE_WINDOWS_TILES_INL_H
#else
#define ARM_COMPUTE_WINDOWS_TILES_INL_H
#endif

#include "cpu/real-inl.h"
#include "cpu/row_plan.h"
#include "operators/windows/jobs.h"

#include <new>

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

/// Without masks, each load or store of part of a vector is long code, and is kept out of unrolled loops.
inline constexpr bool has_masks = HWY_TARGET == HWY_AVX3, has_32_registers = has_masks || !HWY_ARCH_X86;

using Ints = hn::RebindToSigned<Floats>;

template <class T>
HWY_INLINE hn::Vec<Ints> load_integers(const T* from, size_t count) {
    return hn::PromoteTo(Ints(), load_first(hn::Rebind<T, Floats>(), from, count));
}

/// The last block overlaps the one before it, so that only a tensor with few channels needs partial vectors.
HWY_INLINE size_t first_channel(size_t block, size_t channels, size_t lanes) {
    return std::min(block * lanes, std::max(channels, lanes) - lanes);
}

inline double nanoseconds_for(const Windows& w, size_t lanes) {
    const size_t inputs = w.input->info()->tensor_shape().total_size();
    return cpu::nanoseconds_to_move((inputs + w.outputs()) * w.input->info()->element_size()) +
           0.1 * static_cast<double>(w.outputs()) * static_cast<double>(w.taps()) / static_cast<double>(lanes);
}

/// Width x Height windows of Side x Side at Stride. A Side of 0 stands for any shape.
template <size_t Side, size_t Stride, size_t Width, size_t Height>
struct Tile {
    static constexpr size_t side = Side, stride = Stride, width = Width, height = Height;
    static constexpr size_t columns = (Width - 1) * Stride + Side, rows = (Height - 1) * Stride + Side;

    static bool suits(const Windows& w) { return w.side() == Side && w.x.stride == Stride; }

    /// Adds the windows to `sums`, which lie row by row. It calls load(row, column) once for each input.
    template <class Reducer, class Vector, class Load>
    static HWY_INLINE void reduce(const Reducer& reducer, Vector (&sums)[Width * Height], auto lanes,
                                  const Load& load) {
        if constexpr (Reducer::weighted) {
            // Row by row, so that few weights are live.
            ARM_COMPUTE_UNROLL
            for (size_t row = 0; row < rows; ++row) {
                ARM_COMPUTE_UNROLL
                for (size_t column = 0; column < columns; ++column) {
                    const Vector value = load(row, column);
                    for_each_window<Height>(row, [&](size_t y, size_t tap_y) HWY_ATTR {
                        for_each_window<Width>(column, [&](size_t x, size_t tap_x) HWY_ATTR {
                            sums[y * Width + x] = reducer.add(sums[y * Width + x], value, lanes, tap_y * Side + tap_x);
                        });
                    });
                }
            }
        } else if constexpr (Width > Height) {
            share_lines<Width, Height>(
                reducer, [&](size_t x, size_t y) HWY_ATTR -> Vector& { return sums[y * Width + x]; },
                [&](size_t column, size_t row) HWY_ATTR { return load(row, column); });
        } else {
            share_lines<Height, Width>(
                reducer, [&](size_t y, size_t x) HWY_ATTR -> Vector& { return sums[y * Width + x]; }, load);
        }
    }

private:
    /// Calls use(window, tap) for each of Count windows along an axis that holds the input at `position`.
    template <size_t Count, class Use>
    static HWY_INLINE void for_each_window(size_t position, const Use& use) {
        ARM_COMPUTE_UNROLL
        for (size_t window = 0; window < Count; ++window)
            if (const size_t tap = position - window * Stride; tap < Side) use(window, tap);
    }

    /// Windows that overlap along the tile's long axis share the totals of the lines across it.
    template <size_t Along, size_t Across>
    static HWY_INLINE void share_lines(const auto& reducer, const auto& sum, const auto& load) {
        ARM_COMPUTE_UNROLL
        for (size_t line = 0; line < (Along - 1) * Stride + Side; ++line) {
            ARM_COMPUTE_UNROLL
            for (size_t j = 0; j < Across; ++j) {
                auto total = load(line, j * Stride);
                ARM_COMPUTE_UNROLL
                for (size_t tap = 1; tap < Side; ++tap) total = reducer.merge(total, load(line, j * Stride + tap));
                for_each_window<Along>(line, [&](size_t i, size_t tap) HWY_ATTR {
                    sum(i, j) = tap == 0 ? total : reducer.merge(sum(i, j), total);
                });
            }
        }
    }
};

/// Returns use(tile) for the first of Tiles that suits the windows, or else for Any.
template <class Reducer, class Any, class... Tiles>
auto with_first_tile(const Windows& windows, bool allow_tiles, const auto& use) {
    auto result = use(Any());
    if constexpr (Reducer::has_tiles)
        if (allow_tiles) (void)((Tiles::suits(windows) && (result = use(Tiles()), true)) || ...);
    return result;
}

/// A reducer of any type. Only the drivers' inner loops know which, so the rest of them is compiled once.
class AnyReducer {
public:
    template <class Reducer>
    explicit AnyReducer(const Reducer& reducer) {
        static_assert(std::is_trivially_copyable_v<Reducer> && sizeof(Reducer) <= sizeof(bytes_));
        new (bytes_) Reducer(reducer);
    }
    template <class Reducer>
    const Reducer& as() const {
        return *std::launder(reinterpret_cast<const Reducer*>(bytes_));
    }

private:
    alignas(std::max_align_t) std::byte bytes_[96];
};

} // namespace arm_compute::windows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
