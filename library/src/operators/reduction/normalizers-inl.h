// Softmax and L2 normalisation on the CPU, compiled once per instruction set.
#include "cpu/activation-inl.h"

#include <hwy/cache_control.h>

#include <cfloat>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

/// Multiplies each line of the piece by its factor. The lines are read from `from`, `stride` apart.
template <class From, class To>
HWY_FLATTEN HWY_NOINLINE void scale_lines(const LinePiece piece, const From* from, size_t stride, const float* factors,
                                          const Real<To> real) {
    auto* const to = reinterpret_cast<To*>(piece.output);
    const auto scale_row = [&](const From* in, To* out, size_t length, const auto& factor) HWY_ATTR {
        for_each_float_vector(length, [&](size_t x, size_t count) HWY_ATTR {
            real.store(hn::Mul(Real<From>().load(in + x, count), factor(x)), out + x, count);
        });
    };
    if (piece.along)
        for (size_t line = 0; line < piece.count; ++line)
            scale_row(from + line * stride, to + line * piece.line_strides[1], piece.length,
                      [factor = factors[line]](size_t) HWY_ATTR { return hn::Set(Floats(), factor); });
    else if constexpr (std::is_same_v<From, To>)
        for (size_t y = 0; y < piece.length; ++y)
            scale_row(from + y * piece.steps[0], to + y * piece.steps[1], piece.count,
                      [factors](size_t x) HWY_ATTR { return hn::Load(Floats(), factors + x); });
}

PlanPtr plan_l2_normalization(const char* name, const Lines& lines, float epsilon) {
    LineKernel kernel = folding(SumOfSquares(), *lines.input);
    kernel.finish = with_real<float, hwy::float16_t>(*lines.input->info(), [&]<class T>(Real<T> real) {
        return decltype(kernel.finish)([=](const LinePiece& piece, Totals totals) HWY_ATTR {
            const Floats d;
            HWY_ALIGN float factors[LinePiece::max_count];
            for (size_t line = 0; line < piece.count; line += float_lanes) {
                const FloatVector sums =
                    at_least(load_first(d, totals[0] + line, piece.count - line), hn::Set(d, epsilon));
                hn::Store(hn::Div(hn::Set(d, 1), hn::Sqrt(sums)), d, factors + line);
            }
            scale_lines(piece, reinterpret_cast<const T*>(piece.input), piece.line_strides[0], factors, real);
        });
    });
    kernel.rewrites_lines = true;
    kernel.cost = 2.5;
    return plan_lines(name, lines, std::move(kernel));
}

/// It starts finite, so that a stretch of nothing but -infinity sums to 0. A NaN reaches the result through the sum.
struct Peak {
    using State = Vectors<1>;
    static HWY_INLINE State start() { return {hn::Set(Floats(), -FLT_MAX)}; }
    static HWY_INLINE State step(State peak, FloatVector x, IndexVector) { return {hn::Max(x, peak.part[0])}; }
    static HWY_INLINE State merge(State a, State b) { return {hn::Max(a.part[0], b.part[0])}; }
};

/// Its totals are the peak of sign * x, and the sum of 2^(rate * (sign * x - peak)). Those powers wait in `work`.
struct Softmax {
    using State = Vectors<2>;

    static size_t pitch(const LinePiece& piece) { return round_up(piece.length, LinePiece::work_alignment); }

    HWY_INLINE FloatVector power(FloatVector x, FloatVector peak) const {
        const Floats d;
        const FloatVector t = hn::Mul(hn::Sub(x, peak), hn::Set(d, rate));
        return power_of_two<0>(at_least(t, hn::Set(d, -127)));
    }

    HWY_INLINE State merge(State a, State b) const {
        const FloatVector peak = hn::Max(a.part[0], b.part[0]);
        return {peak, hn::MulAdd(a.part[1], power(a.part[0], peak), hn::Mul(b.part[1], power(b.part[0], peak)))};
    }

    float sign, rate;
};

/// Copies sign * x to `work`, and finds its peaks.
template <class T>
HWY_FLATTEN HWY_NOINLINE void load_lines(const LinePiece piece, const Real<T> real, float sign, float* peaks) {
    fold_along(Peak(), piece, {peaks}, [&](size_t line) HWY_ATTR {
        return [&, row = reinterpret_cast<const T*>(piece.input) + line * piece.line_strides[0],
                work = piece.work + line * Softmax::pitch(piece)](size_t x, size_t count) HWY_ATTR {
            const FloatVector values = hn::Mul(real.load(row + x, count), hn::Set(Floats(), sign));
            hn::Store(values, Floats(), work + x);
            return values;
        };
    });
}

/// This pass alone is bound by arithmetic, so it has the next lines and the output fetched meanwhile.
HWY_FLATTEN HWY_NOINLINE void exponentiate_lines(const LinePiece piece, size_t size, const Softmax softmax,
                                                 Totals totals) {
    const size_t ahead = piece.is_whole ? piece.count * piece.line_strides[0] : piece.length;
    fold_along(Sum(), piece, {totals[1]}, [&](size_t line) HWY_ATTR {
        return [&, peak = totals[0][line], work = piece.work + line * Softmax::pitch(piece),
                next = piece.input + (line * piece.line_strides[0] + ahead) * size,
                output = piece.is_whole ? piece.output + line * piece.line_strides[1] * size
                                        : piece.input](size_t x, size_t) HWY_ATTR {
            hwy::Prefetch(next + x * size);
            hwy::Prefetch(output + x * size);
            const FloatVector powers = softmax.power(hn::Load(Floats(), work + x), hn::Set(Floats(), peak));
            hn::Store(powers, Floats(), work + x);
            return powers;
        };
    });
}

/// A line that was cut into stretches has its powers worked out again, from the peak of the whole.
template <class T>
HWY_FLATTEN HWY_NOINLINE void finish_stretches(const LinePiece piece, const Softmax softmax, const Real<T> input,
                                               const Real<T> output, Totals totals) {
    const Floats d;
    for (size_t line = 0; line < piece.count; ++line) {
        const T* const from = reinterpret_cast<const T*>(piece.input) + line * piece.line_strides[0];
        T* const to = reinterpret_cast<T*>(piece.output) + line * piece.line_strides[1];
        const FloatVector peak = hn::Set(d, totals[0][line]), factor = hn::Set(d, 1 / totals[1][line]);
        for_each_float_vector(piece.length, [&](size_t x, size_t count) HWY_ATTR {
            const FloatVector values = hn::Mul(input.load(from + x, count), hn::Set(d, softmax.sign));
            output.store(hn::Mul(softmax.power(values, peak), factor), to + x, count);
        });
    }
}

template <class T>
LineKernel softmax_kernel(const Softmax& softmax, const Real<T>& input, const Real<T>& output) {
    const auto fold = [=](const LinePiece& piece, Totals totals) HWY_ATTR {
        load_lines(piece, input, softmax.sign, totals[0]);
        exponentiate_lines(piece, sizeof(T), softmax, totals);
    };
    const auto finish = [=](const LinePiece& piece, Totals totals) HWY_ATTR {
        if (!piece.is_whole) return finish_stretches(piece, softmax, input, output, totals);
        const Floats d;
        for (size_t line = 0; line < piece.count; line += float_lanes)
            hn::Store(hn::Div(hn::Set(d, 1), load_first(d, totals[1] + line, piece.count - line)), d, totals[0] + line);
        scale_lines(piece, piece.work, Softmax::pitch(piece), totals[0], output);
    };
    return {.fold = fold,
            .merge = merger(softmax),
            .finish = finish,
            .rewrites_lines = true,
            .needs_work = true,
            .cost = 4};
}

PlanPtr plan_softmax(const char* name, const Lines& lines, float sign, float rate) {
    return with_real<float, hwy::float16_t, uint8_t, int8_t, int16_t>(
        *lines.input->info(), [&]<class T>(Real<T> input) {
            return plan_lines(name, lines, softmax_kernel({sign, rate}, input, Real<T>(*lines.output->info())));
        });
}

} // namespace
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
