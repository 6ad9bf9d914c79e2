#include "cpu/gemm/conversions.h"

#include "core/sizes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/gemm/conversions.cpp"
#include <hwy/foreach_target.h>

#include "cpu/activation-inl.h"
#include "cpu/gemm/arithmetic-inl.h"
#include "cpu/real-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

constexpr size_t lanes = float_lanes;
constexpr Floats d;
constexpr Ints di;

/// Loads elements into 32-bit lanes: floats as F32, and bytes as shifted integers. Shuffles treat both as floats.
template <class T>
class Widen {
public:
    Widen(const uint8_t* data, Conversion conversion)
        : data_(reinterpret_cast<const T*>(data)), flip_(conversion.stored == DataType::S8 ? 128 : 0),
          shift_(conversion.shift - flip_) {}

    HWY_INLINE FloatVector operator()(size_t index, size_t count) const {
        if constexpr (std::is_same_v<T, uint8_t>) {
            const IntVector bytes = hn::PromoteTo(di, load_first(hn::Rebind<uint8_t, Ints>(), data_ + index, count));
            return hn::BitCast(d, hn::Add(hn::Xor(bytes, hn::Set(di, flip_)), hn::Set(di, shift_)));
        } else {
            return Real<T>().load(data_ + index, count);
        }
    }

private:
    const T* data_;
    int32_t flip_, shift_;
};

template <Arithmetic A, class Use>
void with_widen(const uint8_t* data, Conversion conversion, const Use& use) {
    if constexpr (is_integer(A)) return use(Widen<uint8_t>(data, conversion));
    if constexpr (A == Arithmetic::F32)
        if (conversion.stored == DataType::F16) return use(Widen<hwy::float16_t>(data, conversion));
    if constexpr (!is_integer(A)) use(Widen<float>(data, conversion));
}

/// Lanes as the arithmetic's elements, in an unsigned type of their size.
template <Arithmetic A>
HWY_INLINE auto narrow(FloatVector v) {
    const auto bits = hn::BitCast(hn::RebindToUnsigned<Floats>(), v);
    if constexpr (A == Arithmetic::F32)
        return bits;
    else if constexpr (A == Arithmetic::BF16)
        return to_bf16(v);
    else
        return hn::TruncateTo(hn::Rebind<hwy::UnsignedFromSize<4 / elements_per_word(A)>, Floats>(), bits);
}

/// Copies columns [first, first + width) of a b whose columns are adjacent, at least in runs, to panels of lanes.
template <class Load>
HWY_NOINLINE void gather_rows(const PanelSource& source, const Load load, size_t first, size_t width, float* panels) {
    // A few rows at a time, so that both the reads and the writes are sequential enough to be prefetched.
    constexpr size_t rows_at_once = 16;
    auto next_row = source.rows.from(source.first_row), next_target = source.targets.from(0);
    for (size_t k = 0; k < source.depth; k += rows_at_once) {
        const size_t count = std::min(rows_at_once, source.depth - k);
        size_t rows[rows_at_once], targets[rows_at_once];
        for (size_t i = 0; i < count; ++i) {
            rows[i] = next_row.next();
            targets[i] = next_target.next();
        }
        auto columns = source.columns.from(first);
        for (size_t n = 0; n < width; n += panel_width) {
            const size_t used = std::min(panel_width, width - n), stride = round_up(used, lanes);
            float* const panel = panels + n * source.packed_depth;
            for (size_t x = 0; x < used;) {
                const Run run = columns.next_run(used - x);
                if (run.length == panel_width) {
                    for (size_t i = 0; i < count; ++i) {
                        ARM_COMPUTE_UNROLL
                        for (size_t v = 0; v < panel_width; v += lanes)
                            hn::Store(load(rows[i] + run.offset + v, lanes), d, panel + targets[i] * stride + v);
                    }
                } else {
                    for (size_t v = 0; v < run.length; v += lanes)
                        for (size_t i = 0; i < count; ++i)
                            store_first(load(rows[i] + run.offset + v, run.length - v), d,
                                        panel + targets[i] * stride + x + v, stride - x - v);
                }
                x += run.length;
            }
        }
    }
}

/// The same where b's rows are adjacent, as in a layer's weights: squares are transposed in registers.
template <class Load>
HWY_NOINLINE void gather_columns(const PanelSource& source, const Load load, size_t first, size_t width,
                                 float* panels) {
    auto next_column = source.columns.from(first);
    for (size_t n = 0; n < width; n += lanes) {
        const size_t panel = n - n % panel_width, stride = std::min(panel_width, round_up(width - panel, lanes));
        float* const to = panels + panel * source.packed_depth + (n - panel);
        size_t columns[lanes];
        for (size_t i = 0; i < lanes; ++i) columns[i] = n + i < width ? next_column.next() : columns[0];
        auto rows = source.rows.from(source.first_row), targets = source.targets.from(0);
        for (size_t k = 0; k < source.depth;) {
            const Run run = rows.next_run(std::min(lanes, source.depth - k));
            FloatVector square[lanes];
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < lanes; ++i) square[i] = load(columns[i] + run.offset, run.length);
            transpose(square);
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < lanes; ++i)
                if (i < run.length) hn::Store(square[i], d, to + targets.next() * stride);
            k += run.length;
        }
    }
}

/// Joins the neighbours along the depth in one vector's worth of columns into words.
template <Arithmetic A>
void join_rows(const PanelSource& source, const float* from, float* to, size_t stride) {
    constexpr size_t per_word = elements_per_word(A);
    constexpr int bits = 32 / per_word;
    const hn::RebindToUnsigned<Floats> du;
    auto sums = hn::Zero(du);
    float* row = is_integer(A) ? to + stride : to;
    for (size_t k = 0; k < source.packed_depth; k += per_word, row += stride) {
        auto word = hn::Zero(du);
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < per_word; ++i) {
            const FloatVector loaded = hn::Load(d, from + (k + i) * lanes);
            auto element = hn::BitCast(du, loaded);
            if constexpr (A == Arithmetic::BF16) element = hn::PromoteTo(du, to_bf16(loaded));
            sums = hn::Add(sums, element);
            word = hn::Or(hn::ShiftRight<bits>(word), hn::ShiftLeft<32 - bits>(element));
        }
        hn::Store(hn::BitCast(d, word), d, row);
    }
    if constexpr (is_integer(A))
        hn::Store(hn::BitCast(d, hn::MulAdd(sums, hn::Set(du, source.sum_factor), hn::Set(du, source.sum_term))), d,
                  to);
}

template <Arithmetic A>
void pack(const PanelSource& source, float* packed, float* scratch) {
    with_widen<A>(source.data, source.conversion, [&](const auto& load) {
        const auto gather = [&](size_t first, size_t width, float* to) {
            source.columns.stride() > 1 && source.rows.stride() == 1 ? gather_columns(source, load, first, width, to)
                                                                     : gather_rows(source, load, first, width, to);
        };
        if constexpr (A == Arithmetic::F32) {
            gather(source.first_column, source.width, packed);
        } else {
            const size_t rows = source.packed_depth / elements_per_word(A) + is_integer(A);
            if (source.packed_depth != source.depth) std::fill_n(scratch, source.packed_depth * lanes, 0.0F);
            for (size_t n = 0; n < source.width; n += lanes) {
                const size_t panel = n - n % panel_width;
                gather(source.first_column + n, std::min(lanes, source.width - n), scratch);
                join_rows<A>(source, scratch, packed + panel * rows + (n - panel),
                             std::min(panel_width, round_up(source.width - panel, lanes)));
            }
        }
    });
}

template <Arithmetic A, class Load>
HWY_NOINLINE void stage_with(Pixels from, const Load load, uint8_t* bytes) {
    using Narrow = hn::DFromV<decltype(narrow<A>(hn::Zero(d)))>;
    auto* to = reinterpret_cast<hn::TFromD<Narrow>*>(bytes);
    size_t pitch = round_up(from.channels, elements_per_word(A));
    if (from.channel_stride != 1 && from.channels > 1) {
        for (size_t c = 0; c < from.channels; c += lanes)
            for (size_t x = 0; x < from.count; x += lanes) {
                FloatVector square[lanes];
                ARM_COMPUTE_UNROLL
                for (size_t i = 0; i < lanes; ++i)
                    square[i] =
                        c + i < from.channels ? load((c + i) * from.channel_stride + x, from.count - x) : hn::Zero(d);
                transpose(square);
                ARM_COMPUTE_UNROLL
                for (size_t i = 0; i < lanes; ++i)
                    if (x + i < from.count)
                        store_first(narrow<A>(square[i]), Narrow(), to + (x + i) * pitch + c, pitch - c);
            }
        return;
    }
    if (from.pixel_stride == from.channels && pitch == from.channels)
        pitch = from.channels *= std::exchange(from.count, 1);
    size_t x = 0;
    if (from.pixel_stride == from.channels && (pitch == 4 || pitch == 2) && from.count * pitch >= 4 * lanes) {
        // Several small pixels, such as RGB, go through one vector.
        const IntVector lane = hn::Iota(di, 0), channel = hn::And(lane, hn::Set(di, static_cast<int>(pitch) - 1));
        const IntVector channels = hn::Set(di, static_cast<int>(from.channels));
        const auto spread =
            hn::IndicesFromVec(d, hn::MulAdd(hn::ShiftRightSame(lane, static_cast<int>(pitch) / 2), channels, channel));
        const auto used = hn::RebindMask(d, hn::Lt(channel, channels));
        for (; x * from.channels + lanes <= from.count * from.channels && x * pitch + lanes <= from.count * pitch;
             x += pitch == 4 ? lanes / 4 : lanes / 2, to += lanes)
            hn::StoreU(
                narrow<A>(hn::IfThenElseZero(used, hn::TableLookupLanes(load(x * from.channels, lanes), spread))),
                Narrow(), to);
    }
    for (; x < from.count; ++x, to += pitch) {
        const size_t start = x * from.pixel_stride;
        size_t c = 0;
        if constexpr (A == Arithmetic::Bytes) {
            const hn::Repartition<uint8_t, Floats> all;
            for (; c + 4 * lanes <= from.channels; c += 4 * lanes)
                hn::StoreU(hn::Add(hn::LoadU(all, from.data + start + c),
                                   hn::Set(all, static_cast<uint8_t>(from.conversion.shift))),
                           all, to + c);
        }
        for (; c + lanes <= from.channels; c += lanes) hn::StoreU(narrow<A>(load(start + c, lanes)), Narrow(), to + c);
        if (c < from.channels)
            store_first(
                narrow<A>(hn::IfThenElseZero(hn::FirstN(d, from.channels - c), load(start + c, from.channels - c))),
                Narrow(), to + c, pitch - c);
    }
}

template <Arithmetic A>
void stage(const Pixels& pixels, uint8_t* to) {
    with_widen<A>(pixels.data, pixels.conversion, [&](const auto& load) { stage_with<A>(pixels, load, to); });
}

template <class T, class Activate>
HWY_NOINLINE void finish_as(const Epilogue e, const Activate activate) {
    const Real<T> output(e.output.quantization), addend(e.addend.quantization);
    const auto sums = [&](size_t row, size_t x) HWY_ATTR {
        const FloatVector sum = hn::LoadU(d, e.sums + row * e.pitch + x);
        return Real<T>::is_quantized ? hn::Mul(hn::ConvertTo(d, hn::BitCast(di, sum)), hn::LoadU(d, e.scales + x))
                                     : sum;
    };
    auto* const to = reinterpret_cast<T*>(e.output.rows.data);
    const auto* const added = reinterpret_cast<const T*>(e.addend.rows.data);
    const auto emit = [&](FloatVector value, size_t at, size_t added_at, size_t count) HWY_ATTR {
        if (added) value = hn::MulAdd(hn::Set(d, e.beta), addend.load(added + added_at, count), value);
        output.store(activate(value), to + at, count);
    };
    const OutputRows& other = added ? e.addend : e.output;
    const auto first_rows = e.output.rows.map->from(e.output.rows.first),
               first_other_rows = other.rows.map->from(other.rows.first);
    if (e.output.column_stride == 1 && other.column_stride == 1) {
        auto rows = first_rows, other_rows = first_other_rows;
        for (size_t y = 0; y < e.height; ++y) {
            const size_t at = rows.next(), added_at = other_rows.next();
            for (size_t x = 0; x < e.width; x += lanes) emit(sums(y, x), at + x, added_at + x, e.width - x);
        }
        return;
    }
    for (size_t x = 0; x < e.width; x += lanes) {
        auto rows = first_rows, other_rows = first_other_rows;
        for (size_t y = 0; y < e.height;) {
            const size_t count = std::min({lanes, e.height - y, rows.adjacent(), other_rows.adjacent()});
            const size_t at = rows.skip(count), added_at = other_rows.skip(count);
            FloatVector square[lanes];
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < lanes; ++i) square[i] = sums(y + std::min(i, count - 1), x);
            transpose(square);
            for (size_t i = 0; i < std::min(lanes, e.width - x); ++i)
                emit(square[i], at + (x + i) * e.output.column_stride, added_at + (x + i) * other.column_stride, count);
            y += count;
        }
    }
}

void finish(const Epilogue& epilogue) {
    const ActivationLayerInfo info = epilogue.activation;
    const auto any = [info](FloatVector x) HWY_ATTR { return activate(x, info); };
    switch (stored_type(epilogue.type)) {
    case DataType::U8: return finish_as<uint8_t>(epilogue, any);
    case DataType::S8: return finish_as<int8_t>(epilogue, any);
    case DataType::F16: return finish_as<hwy::float16_t>(epilogue, any);
    default: return with_activation(info, [&](const auto& activate) { finish_as<float>(epilogue, activate); });
    }
}

} // namespace

Converters converters(Arithmetic arithmetic) {
    return with_arithmetic(arithmetic, [](auto a) { return Converters{pack<a()>, stage<a()>, finish}; });
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arm_compute::cpu {
Converters converters(Arithmetic arithmetic) {
    return ARM_COMPUTE_FOR_ISA(converters)(arithmetic);
}
} // namespace arm_compute::cpu
#endif
