// The CPU kernels of the statistics operators, compiled once per instruction set.
#include "cpu/vector_ops-inl.h"
#include "operators/statistics/pieces.h"
#include "runtime/host_memory.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

using namespace statistics;

/// Calls visit(vector, x, count) along `pixels`. The last vector may have fewer than all lanes; the rest are 0.
template <class D, class Visit>
HWY_INLINE void for_each_vector(D d, std::span<const hn::TFromD<D>> pixels, const Visit& visit) {
    constexpr size_t lanes = hn::MaxLanes(d);
    size_t x = 0;
    for (; x + lanes <= pixels.size(); x += lanes) visit(hn::LoadU(d, &pixels[x]), x, lanes);
    if (x < pixels.size()) visit(hn::LoadN(d, &pixels[x], pixels.size() - x), x, pixels.size() - x);
}

// Histogram

using ValueCounts = std::array<uint32_t, 256>;

/// Neighbours are often equal, so they count in different tables, lest each wait for the store before it.
ValueCounts count_values(const Pieces<uint8_t>& pieces, Range range) {
    constexpr size_t tables = 8, skew = 16; // The skew keeps equal values off one set of the cache.
    uint32_t counts[tables][256 + skew] = {};
    for (size_t piece = range.begin; piece < range.end; ++piece) {
        const std::span<const uint8_t> pixels = pieces[piece];
        size_t x = 0;
        for (; x + 2 * tables <= pixels.size(); x += 2 * tables) {
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < 2 * tables; ++i) ++counts[i % tables][pixels[x + i]];
        }
        for (; x < pixels.size(); ++x) ++counts[x % tables][pixels[x]];
    }
    ValueCounts total{};
    for (const auto& table : counts)
        for (size_t value = 0; value < total.size(); ++value) total[value] += table[value];
    return total;
}

PlanPtr plan_counts(const char* name, const Area& area, const Bins& bins) {
    const auto bin_count = static_cast<uint32_t>(bins.counts->info()->dimension(0));
    std::vector<std::pair<uint32_t, uint32_t>> bin_of_value;
    for (uint32_t value = 0; value < 256; ++value)
        if (const uint32_t place = value - static_cast<uint32_t>(bins.offset); place < bins.range)
            bin_of_value.emplace_back(value, place * bin_count / bins.range);
    return plan_call([=, pieces = Pieces<uint8_t>(area)] {
        uint32_t* const counts = first_element<uint32_t>(*bins.counts);
        std::fill_n(counts, bin_count, 0);
        pieces.reduce(
            name, 25, [&](Range range) { return count_values(pieces, range); },
            [&](const ValueCounts& part) {
                for (const auto& [value, bin] : bin_of_value) counts[bin] += part[value];
            });
    });
}

// MeanStdDev

Moments sum_moments(const Pieces<uint8_t>& pieces, Range range) {
    const hn::ScalableTag<int16_t> shorts;
    const hn::ScalableTag<int32_t> ints;
    const hn::ScalableTag<uint64_t> longs;
    auto sums = hn::Zero(longs), squares = hn::Zero(longs);
    for (size_t piece = range.begin; piece < range.end; ++piece) {
        auto narrow_squares = hn::Zero(ints);
        for_each_vector(hn::ScalableTag<uint8_t>(), pieces[piece], [&](auto pixels, size_t, size_t) HWY_ATTR {
            const auto even = hn::PromoteEvenTo(shorts, pixels), odd = hn::PromoteOddTo(shorts, pixels);
            sums = hn::Add(sums, hn::SumsOf8(pixels));
            narrow_squares = hn::Add(narrow_squares, hn::Add(hn::WidenMulPairwiseAdd(ints, even, even),
                                                             hn::WidenMulPairwiseAdd(ints, odd, odd)));
        });
        squares = hn::Add(squares, hn::SumsOf2(hn::BitCast(hn::ScalableTag<uint32_t>(), narrow_squares)));
    }
    return {hn::ReduceSum(longs, sums), hn::ReduceSum(longs, squares)};
}

PlanPtr plan_moments(const Area& area, const MomentResults& results) {
    return plan_call([=, pieces = Pieces<uint8_t>(area)] {
        Moments total;
        pieces.reduce(
            "MeanStdDev", 1, [&](Range range) { return sum_moments(pieces, range); },
            [&](const Moments& part) { total = {total.sum + part.sum, total.squares + part.squares}; });
        results.write(total, area.pixels());
    });
}

// MinMaxLocation

template <class T>
struct Extremes {
    using Limits = std::numeric_limits<T>;
    T low = Limits::has_infinity ? Limits::infinity() : Limits::max();
    T high = Limits::has_infinity ? -Limits::infinity() : Limits::lowest();
    uint32_t low_count = 0, high_count = 0;

    void merge(const Extremes& other) {
        low_count = (low <= other.low ? low_count : 0) + (other.low <= low ? other.low_count : 0);
        high_count = (high >= other.high ? high_count : 0) + (other.high >= high ? other.high_count : 0);
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
};

/// Without the counts.
template <class T>
Extremes<T> find_extremes(std::span<const T> pixels) {
    const hn::ScalableTag<T> d;
    constexpr size_t lanes = hn::MaxLanes(d), chains = 4;
    hn::Vec<decltype(d)> low[chains], high[chains];
    const auto take = [&](size_t chain, auto for_low, auto for_high) HWY_ATTR {
        if constexpr (std::is_integral_v<T> || HWY_ARCH_X86) { // There, NaN gives the second operand.
            low[chain] = hn::Min(for_low, low[chain]);
            high[chain] = hn::Max(for_high, high[chain]);
        } else {
            low[chain] = hn::IfThenElse(hn::Lt(for_low, low[chain]), for_low, low[chain]);
            high[chain] = hn::IfThenElse(hn::Gt(for_high, high[chain]), for_high, high[chain]);
        }
    };
    ARM_COMPUTE_UNROLL
    for (size_t i = 0; i < chains; ++i) {
        low[i] = hn::Set(d, Extremes<T>().low);
        high[i] = hn::Set(d, Extremes<T>().high);
    }
    size_t x = 0;
    for (; x + chains * lanes <= pixels.size(); x += chains * lanes) {
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < chains; ++i) {
            const auto vector = hn::LoadU(d, &pixels[x + i * lanes]);
            take(i, vector, vector);
        }
    }
    for (; x < pixels.size(); x += lanes) {
        const auto vector = hn::LoadNOr(hn::Set(d, pixels[x]), d, &pixels[x], pixels.size() - x);
        take(0, vector, vector);
    }
    ARM_COMPUTE_UNROLL
    for (size_t i = 1; i < chains; ++i) take(0, low[i], high[i]);
    return {hn::ReduceMin(d, low[0]), hn::ReduceMax(d, high[0])};
}

/// Calls visit(mask, x) with the lanes of each vector that equal `value`.
template <class T, class Visit>
HWY_INLINE void for_each_match(std::span<const T> pixels, T value, const Visit& visit) {
    const hn::ScalableTag<T> d;
    for_each_vector(d, pixels, [&](auto vector, size_t x, size_t count) HWY_ATTR {
        const auto equal = hn::Eq(vector, hn::Set(d, value));
        visit(count == hn::MaxLanes(d) ? equal : hn::And(equal, hn::FirstN(d, count)), x);
    });
}

template <class T>
uint32_t count_matches(std::span<const T> pixels, T value) {
    size_t count = 0;
    for_each_match(pixels, value,
                   [&](auto equal, size_t) HWY_ATTR { count += hn::CountTrue(hn::ScalableTag<T>(), equal); });
    return static_cast<uint32_t>(count);
}

/// Writes the places of `value` in one piece to the start of `room`, as far as they fit, and returns the rest of it.
template <class T>
std::span<Coordinates2D> list_matches(const Pieces<T>& pieces, size_t piece, T value, std::span<Coordinates2D> room) {
    const hn::ScalableTag<T> d;
    for_each_match(pieces[piece], value, [&](auto equal, size_t x) HWY_ATTR {
        for (; !hn::AllFalse(d, equal) && !room.empty(); room = room.subspan(1)) {
            room[0] = pieces.coordinates(piece, x + hn::FindKnownFirstTrue(d, equal));
            equal = hn::AndNot(hn::SetOnlyFirst(equal), equal);
        }
    });
    return room;
}

/// One pass finds and counts the extremes of each piece. Only pieces that hold the image's are read again, for the
/// lists.
template <class T>
PlanPtr plan_extremes_of(const Area& area, const ExtremeResults& min, const ExtremeResults& max) {
    const Pieces<T> pieces(area);
    const bool counts = min.count || max.count || min.locations || max.locations;
    return plan_call([=, found = allocate_scratch<Extremes<T>>(pieces.size())] {
        const auto measure = [&](Range range) {
            Extremes<T> so_far;
            for (size_t piece = range.begin; piece < range.end; ++piece) {
                const std::span<const T> pixels = pieces[piece];
                Extremes<T>& own = found.get()[piece] = find_extremes(pixels);
                if (counts && own.low <= so_far.low) own.low_count = count_matches(pixels, own.low);
                if (counts && own.high >= so_far.high) own.high_count = count_matches(pixels, own.high);
                so_far.merge(own);
            }
            return so_far;
        };
        Extremes<T> all;
        pieces.reduce("MinMaxLocation", 1, measure, [&](const Extremes<T>& part) { all.merge(part); });

        const auto report = [&](const ExtremeResults& results, T Extremes<T>::* side, uint32_t count) {
            results.write(area.image->info()->data_type(), all.low <= all.high ? static_cast<float>(all.*side) : NAN,
                          count);
            if (!results.locations) return;
            std::span room(results.locations->buffer(), std::min<size_t>(count, results.locations->max_num_values()));
            for (size_t piece = 0; piece < pieces.size() && !room.empty(); ++piece)
                if (found.get()[piece].*side == all.*side) room = list_matches(pieces, piece, all.*side, room);
            results.locations->set_offered(count);
        };
        report(min, &Extremes<T>::low, all.low_count);
        report(max, &Extremes<T>::high, all.high_count);
    });
}

PlanPtr plan_extremes(const Area& area, const ExtremeResults& min, const ExtremeResults& max) {
    const DataType type = area.image->info()->data_type();
    return (type == DataType::U8    ? plan_extremes_of<uint8_t>
            : type == DataType::S16 ? plan_extremes_of<int16_t>
                                    : plan_extremes_of<float>)(area, min, max);
}

// IntegralImage

using Sums = hn::ScalableTag<uint32_t>;
using SumVector = hn::Vec<Sums>;

HWY_INLINE SumVector as_sums(SumVector v) {
    return v;
}
HWY_INLINE SumVector as_sums(hn::Vec<hn::Rebind<uint8_t, Sums>> v) {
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

/// out = the running sums of `row`, plus the output's row `above` unless this is a band's first.
template <class T>
HWY_INLINE void integrate_row(std::span<const T> row, const uint32_t* above, uint32_t* out) {
    const Sums d;
    const auto last_lane = hn::IndicesFromVec(d, hn::Set(d, hn::MaxLanes(d) - 1));
    SumVector carry = hn::Zero(d);
    for_each_vector(hn::Rebind<T, Sums>(), row, [&](auto pixels, size_t x, size_t count) HWY_ATTR {
        const SumVector own = running_sums(as_sums(pixels)), sums = hn::Add(own, carry);
        carry = hn::Add(carry, hn::TableLookupLanes(own, last_lane));
        store_first(above ? hn::Add(sums, load_first(d, above + x, count)) : sums, d, out + x, count);
    });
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
        const hn::Rebind<uint8_t, Sums> bytes;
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
        integrate_row<uint32_t>({out, width_}, nullptr, out);
        for (size_t y = rows.begin + 1; y < rows.end; ++y, out += out_stride_)
            integrate_row<uint8_t>({in + y * in_stride_, width_}, out, out + out_stride_);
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
