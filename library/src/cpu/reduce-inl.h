// Folds lines with a reducer: a type with a State of one or two vectors, start(), step(state, values, their indices)
// and merge(state, state). The order in which a line's elements meet depends on nothing but its length.
#if defined(ARM_COMPUTE_CPU_REDUCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_CPU_REDUCE_INL_H
#undef ARM_COMPUTE_CPU_REDUCE_INL_H
#else
#define ARM_COMPUTE_CPU_REDUCE_INL_H
#endif

#include "core/sizes.h"
#include "cpu/real-inl.h"
#include "cpu/reduce.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

using IndexTag = hn::RebindToUnsigned<Floats>;
using IndexVector = hn::Vec<IndexTag>;

template <size_t Parts>
struct Vectors {
    FloatVector part[Parts];

    /// Part i is make(i).
    template <class Make>
    static HWY_INLINE Vectors of(const Make& make) {
        if constexpr (Parts == 1)
            return {make(0)};
        else
            return {make(0), make(1)};
    }
    static HWY_INLINE Vectors load(Totals totals, size_t line, size_t count) {
        return of([&](size_t i) HWY_ATTR { return load_first(Floats(), totals[i] + line, count); });
    }
    HWY_INLINE void store(Totals totals, size_t line, size_t count) const {
        for (size_t i = 0; i < Parts; ++i) store_first(part[i], Floats(), totals[i] + line, count);
    }
};

/// Calls body(x, count) for each vector of a row. For all but the last, the compiler knows that it is whole.
template <class Body>
HWY_INLINE void for_each_float_vector(size_t length, const Body& body) {
    size_t x = 0;
    for (; x + float_lanes <= length; x += float_lanes) body(x, float_lanes);
    if (x < length) body(x, length - x);
}

/// Lane i of the result is the merge of the lanes of states[i], for i < count. It overwrites `states`.
template <class Reducer, class State>
HWY_INLINE State merge_lanes(const Reducer& reducer, State* states, size_t count) {
    const Floats d;
    ARM_COMPUTE_UNROLL
    for (size_t width = float_lanes; width > 1; width /= 2, count = (count + 1) / 2)
        for (size_t i = 0; 2 * i < count; ++i) {
            const State low = states[2 * i], high = states[std::min(2 * i + 1, count - 1)];
            states[i] = reducer.merge(
                State::of([&](size_t p) HWY_ATTR { return hn::ConcatEven(d, high.part[p], low.part[p]); }),
                State::of([&](size_t p) HWY_ATTR { return hn::ConcatOdd(d, high.part[p], low.part[p]); }));
        }
    return states[0];
}

/// read(x, count) gives the line's values from x on.
template <class Reducer, class Read>
HWY_INLINE typename Reducer::State fold_line(const Reducer& reducer, size_t first, size_t length, const Read& read) {
    using State = typename Reducer::State;
    constexpr size_t chains = 4;
    IndexVector indices = hn::Iota(IndexTag(), static_cast<uint32_t>(first));
    const auto step = [&](State state, size_t x, size_t count) HWY_ATTR {
        state = reducer.step(state, read(x, count), indices);
        indices = hn::Add(indices, hn::Set(IndexTag(), float_lanes));
        return state;
    };
    State total = reducer.start();
    size_t x = 0;
    if (length >= chains * float_lanes) {
        State states[chains]{total, total, total, total};
        for (; x + chains * float_lanes <= length; x += chains * float_lanes) {
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < chains; ++i) states[i] = step(states[i], x + i * float_lanes, float_lanes);
        }
        total = reducer.merge(reducer.merge(states[0], states[1]), reducer.merge(states[2], states[3]));
    }
    for (; x + float_lanes <= length; x += float_lanes) total = step(total, x, float_lanes);
    if (x == length) return total;
    const State last = step(total, x, length - x);
    const auto inside = hn::FirstN(Floats(), length - x);
    return State::of([&](size_t p) HWY_ATTR { return hn::IfThenElse(inside, last.part[p], total.part[p]); });
}

/// For vectors that lie along the lines. reader(line) gives fold_line's `read`.
template <class Reducer, class Reader>
HWY_INLINE void fold_along(const Reducer& reducer, const LinePiece& piece, Totals totals, const Reader& reader) {
    const size_t first = piece.first, length = piece.length, count = piece.count;
    for (size_t line = 0; line < count; line += float_lanes) {
        const size_t lines = std::min(float_lanes, count - line);
        typename Reducer::State states[float_lanes];
        for (size_t i = 0; i < lines; ++i) states[i] = fold_line(reducer, first, length, reader(line + i));
        // With a constant count the tree unrolls.
        (lines == float_lanes ? merge_lanes(reducer, states, float_lanes) : merge_lanes(reducer, states, lines))
            .store(totals, line, lines);
    }
}

/// For vectors that lie across the lines. It takes a few whole rows at a time, so that memory is read in order.
template <class Reducer, class T>
HWY_INLINE void fold_across(const Reducer& reducer, const Real<T>& real, const LinePiece& piece, Totals totals) {
    const auto* const input = reinterpret_cast<const T*>(piece.input);
    const size_t first = piece.first, length = piece.length, width = piece.count, step = piece.steps[0];
    typename Reducer::State states[LinePiece::max_count / float_lanes];
    for (size_t x = 0; x < width; x += float_lanes) states[x / float_lanes] = reducer.start();
    const auto take = [&](size_t y, auto rows) HWY_ATTR {
        for_each_float_vector(width, [&](size_t x, size_t count) HWY_ATTR {
            auto state = states[x / float_lanes];
            ARM_COMPUTE_UNROLL
            for (size_t row = 0; row < rows.value; ++row)
                state = reducer.step(state, real.load(input + (y + row) * step + x, count),
                                     hn::Set(IndexTag(), static_cast<uint32_t>(first + y + row)));
            states[x / float_lanes] = state;
        });
    };
    size_t y = 0;
    for (; y + 4 <= length; y += 4) take(y, std::integral_constant<size_t, 4>());
    for (; y < length; ++y) take(y, std::integral_constant<size_t, 1>());
    for (size_t x = 0; x < width; x += float_lanes) states[x / float_lanes].store(totals, x, width - x);
}

template <class Reducer, class T>
HWY_FLATTEN HWY_NOINLINE void fold_piece(const Reducer reducer, const Real<T> real, const LinePiece& piece,
                                         Totals totals) {
    if (!piece.along) return fold_across(reducer, real, piece, totals);
    fold_along(reducer, piece, totals, [&](size_t line) HWY_ATTR {
        return [&real, row = reinterpret_cast<const T*>(piece.input) + line * piece.line_strides[0]](
                   size_t x, size_t count) HWY_ATTR { return real.load(row + x, count); };
    });
}

template <class Reducer>
auto merger(const Reducer& reducer) {
    return [reducer](Totals earlier, Totals later, size_t count) HWY_ATTR {
        using State = typename Reducer::State;
        for (size_t x = 0; x < count; x += float_lanes)
            reducer.merge(State::load(earlier, x, count - x), State::load(later, x, count - x))
                .store(earlier, x, count - x);
    };
}

/// A kernel that lacks only its finish(), for an F16 or F32 input.
template <class Reducer>
LineKernel folding(const Reducer& reducer, const ITensor& input) {
    return with_real<float, hwy::float16_t>(*input.info(), [&]<class T>(Real<T> real) {
        return LineKernel{.fold = [=](const LinePiece& piece, Totals totals)
                                      HWY_ATTR { fold_piece(reducer, real, piece, totals); },
                          .merge = merger(reducer)};
    });
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
