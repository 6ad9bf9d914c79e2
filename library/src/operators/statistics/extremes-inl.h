// Minima and maxima on the CPU.
#include "operators/statistics/rows-inl.h"
#include "runtime/host_memory.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

using namespace statistics;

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

} // namespace
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
