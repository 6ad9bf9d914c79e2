// The sliding-window driver for NHWC: vectors run across channels, and a table of pointers stands for the padded input.
#if defined(ARM_COMPUTE_WINDOWS_PIXELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_WINDOWS_PIXELS_INL_H
#undef ARM_COMPUTE_WINDOWS_PIXELS_INL_H
#else
#define ARM_COMPUTE_WINDOWS_PIXELS_INL_H
#endif

#include "operators/windows/tiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::windows::HWY_NAMESPACE {

/// A job for cpu::RowPlan. Its rows are strips of tiles.
class PixelWindows {
public:
    using Address = uintptr_t;
    struct Strip {
        const Address* table;
        uint8_t* output;
        size_t y;
    };
    struct Kernel {
        size_t side, width, height, lanes;
        /// In tiles, and for any shape also pixel by pixel.
        void (*tiles)(const PixelWindows&, Strip, Range columns), (*pixels)(const PixelWindows&, Strip, Range columns);
    };

    template <class Reducer, class Shape>
    static Kernel kernel_for(Shape) {
        Kernel kernel{
            Shape::side, Shape::width, Shape::height, hn::MaxLanes(typename Reducer::Tag()), reduce<Reducer, Shape>,
            nullptr};
        if constexpr (Shape::side == 0) kernel.pixels = reduce<Reducer, Tile<0, 0, 1, 1>>;
        return kernel;
    }

    PixelWindows(const Windows& windows, const AnyReducer& reducer, const Kernel& kernel, const void* padding)
        : w_(windows), reducer_(reducer), kernel_(kernel), element_(w_.input->info()->element_size()),
          strips_(divide_up(w_.y.outputs, kernel.height)),
          table_rows_(round_up(kernel.side != 0 ? w_.y.reach(kernel.height) : w_.y.taps, together)),
          table_columns_(std::max(w_.x.reach(round_up(w_.x.outputs, kernel.width)), w_.x.before + w_.x.inputs)),
          tiled_(w_.x.outputs), padding_(allocate_host(w_.channels * element_)) {
        for (size_t c = 0; c < w_.channels; ++c) std::memcpy(padding_.get() + c * element_, padding, element_);
        if (kernel.side != 0) return;
        if (tiled_ % kernel.width <= 2) tiled_ -= tiled_ % kernel.width;
        if (!has_masks && w_.channels < kernel.lanes * w_.multiplier) tiled_ = 0;
        for (size_t i = 0; i < w_.taps(); ++i)
            taps_.push_back(i % w_.x.taps * w_.x.dilation * table_rows_ + i / w_.x.taps);
        for (size_t c = 0; w_.multiplier > 1 && c < std::max(w_.channels, kernel.lanes); ++c)
            sources_.push_back(static_cast<int32_t>(c / w_.multiplier));
    }

    size_t rows() const { return w_.images * strips_; }
    double nanoseconds() const { return nanoseconds_for(w_, kernel_.lanes); }
    size_t scratch_bytes() const { return checked_product(table_rows_, table_columns_ * sizeof(Address)); }

    void run(Range range, uint8_t* scratch) const {
        auto* const table = reinterpret_cast<Address*>(scratch);
        std::fill_n(table, table_rows_ * table_columns_, std::bit_cast<Address>(padding_.get()));
        const uint8_t* const input = first_element(*w_.input);
        uint8_t* const output = first_element(*w_.output);
        for (size_t i = range.begin; i < range.end; ++i) {
            const size_t image = i / strips_, y = i % strips_ * kernel_.height;
            point_at_rows(table + w_.x.before * table_rows_, input + image * w_.from.image * element_, y);
            const Strip strip{table, output + (image * w_.to.image + y * w_.to.y) * element_, y};
            kernel_.tiles(*this, strip, {0, tiled_});
            if (tiled_ < w_.x.outputs) kernel_.pixels(*this, strip, {tiled_, w_.x.outputs});
        }
    }

private:
    /// The table lies column by column, so that a tile finds its pixels at constant offsets.
    static constexpr hn::CappedTag<Address, 4> addresses{};
    static constexpr size_t together = hn::MaxLanes(addresses);

    void point_at_rows(Address* table, const uint8_t* image, size_t y) const {
        const size_t width = w_.x.inputs, rows = table_rows_;
        for (size_t top = 0; top < rows; top += together) {
            const auto row = hn::Add(hn::Mul(hn::Iota(addresses, top), hn::Set(addresses, w_.y.dilation)),
                                     hn::Set(addresses, y * w_.y.stride - w_.y.before)); // Wraps above the input.
            const auto inside = hn::Lt(row, hn::Set(addresses, w_.y.inputs));
            const auto step = hn::IfThenElseZero(inside, hn::Set(addresses, w_.from.x * element_));
            auto pixels = hn::IfThenElse(inside,
                                         hn::Add(hn::Set(addresses, std::bit_cast<Address>(image)),
                                                 hn::Mul(row, hn::Set(addresses, w_.from.y * element_))),
                                         hn::Set(addresses, std::bit_cast<Address>(padding_.get())));
            for (size_t x = 0; x < width; ++x, pixels = hn::Add(pixels, step))
                hn::Store(pixels, addresses, table + x * rows + top);
        }
    }

    template <class Reducer, class Shape>
    static HWY_FLATTEN void reduce(const PixelWindows& job, const Strip strip, const Range columns) {
        using Element = typename Reducer::Element;
        using Vector = hn::Vec<typename Reducer::Tag>;
        constexpr size_t lanes = hn::MaxLanes(typename Reducer::Tag()), square_rows = round_up(Shape::rows, together);
        constexpr bool whole = Shape::side != 0 || (Shape::width > 1 && !has_masks);
        const Reducer reducer = job.reducer_.as<Reducer>();
        const Steps to = job.w_.to;
        const size_t channels = job.w_.channels, count = whole ? lanes : std::min(channels, lanes),
                     rows = job.w_.y.outputs - strip.y,
                     apart = Shape::side != 0 ? Shape::stride * square_rows : job.w_.x.stride * job.table_rows_;
        auto* const output = reinterpret_cast<Element*>(strip.output);
        for (size_t x = columns.begin; x < columns.end; x += Shape::width)
            for (Block block{0}; block.index * lanes < channels; ++block.index) {
                const Address* const pixels = strip.table + x * apart;
                const size_t c = first_channel(block.index, channels, lanes);
                Vector sums[Shape::height * Shape::width];
                ARM_COMPUTE_UNROLL
                for (Vector& sum : sums) sum = reducer.start(block);
                if constexpr (Shape::side != 0)
                    Shape::reduce(reducer, sums, block, [&](size_t i, size_t j) HWY_ATTR {
                        return reducer.load(std::bit_cast<const Element*>(pixels[j * square_rows + i]) + c, lanes);
                    });
                else
                    job.reduce_any<whole>(reducer, sums, block, pixels, apart, c);
                reducer.finish(sums, block);
                ARM_COMPUTE_UNROLL
                for (size_t k = 0; k < Shape::height * Shape::width; ++k) {
                    const size_t i = k / Shape::width, j = k % Shape::width;
                    if (HWY_LIKELY((i == 0 || i < rows) && (j == 0 || x + j < columns.end)))
                        reducer.store(sums[k], output + c + (x + j) * to.x + i * to.y, count, block, x + j,
                                      strip.y + i);
                }
            }
    }

    template <bool Whole, class Reducer, class Vector, size_t Width>
    HWY_INLINE void reduce_any(const Reducer& reducer, Vector (&sums)[Width], Block block, const Address* pixels,
                               size_t apart, size_t c) const {
        constexpr typename Reducer::Tag d{};
        constexpr size_t lanes = hn::MaxLanes(d);
        const auto add_taps = [&](size_t first, size_t count, const auto& spread) HWY_ATTR {
            for (size_t tap = 0; tap < taps_.size(); ++tap) {
                const Address* const column = pixels + taps_[tap];
                ARM_COMPUTE_UNROLL
                for (size_t i = 0; i < Width; ++i) {
                    const auto* const pixel = std::bit_cast<const typename Reducer::Element*>(column[i * apart]);
                    sums[i] =
                        reducer.add(sums[i], spread(reducer.load(pixel + first, Whole ? lanes : count)), block, tap);
                }
            }
        };
        if constexpr (Reducer::weighted) {
            if (!sources_.empty()) {
                const size_t inputs = sources_[w_.channels - 1] + 1, count = std::min(inputs, lanes),
                             first = std::min<size_t>(sources_[c], inputs - count);
                const auto picks = hn::IndicesFromVec(
                    d, hn::Sub(hn::LoadU(Ints(), &sources_[c]), hn::Set(Ints(), static_cast<int32_t>(first))));
                return add_taps(first, count, [&](Vector v) HWY_ATTR { return hn::TableLookupLanes(v, picks); });
            }
        }
        add_taps(c, std::min(w_.channels, lanes), [](Vector v) HWY_ATTR { return v; });
    }

    Windows w_;
    AnyReducer reducer_;
    Kernel kernel_;
    size_t element_, strips_, table_rows_, table_columns_;
    size_t tiled_;                     ///< How many outputs of a row go in tiles.
    std::shared_ptr<uint8_t> padding_; ///< One pixel.
    std::vector<size_t> taps_;         ///< For any shape: where in the table each tap of the first window is.
    std::vector<int32_t> sources_;     ///< With a multiplier: which input channel each output channel reads.
};

/// Seven divides the width of most networks' layers, and leaves registers for the weights.
template <size_t Side, size_t Stride>
using WideTile = Tile<Side, Stride, 7, Side != 0 && has_32_registers ? 2 : 1>;

template <class Reducer>
PixelWindows::Kernel pixel_kernel(const Windows& w, bool allow_tiles) {
    const auto use = [](auto tile) { return PixelWindows::kernel_for<Reducer>(tile); };
    allow_tiles = allow_tiles && w.multiplier == 1 && w.channels >= hn::MaxLanes(typename Reducer::Tag());
    // Pooling and strided F32 wait for memory, which serves narrow tiles sooner: they read each row in order.
    if constexpr (Reducer::weighted) {
        using Strided = std::conditional_t<sizeof(typename Reducer::Element) == 4 && has_32_registers, Tile<3, 2, 2, 4>,
                                           WideTile<3, 2>>;
        return with_first_tile<Reducer, WideTile<0, 0>, WideTile<3, 1>, Strided, WideTile<5, 1>, WideTile<5, 2>,
                               Tile<7, 1, 7, 1>>(w, allow_tiles && w.x.outputs > 2, use);
    } else {
        return with_first_tile<Reducer, WideTile<0, 0>, Tile<3, 1, 2, 4>, Tile<5, 1, 2, 4>, Tile<3, 2, 2, 4>,
                               Tile<2, 2, 1, 2>>(w, allow_tiles, use);
    }
}

} // namespace arm_compute::windows::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
