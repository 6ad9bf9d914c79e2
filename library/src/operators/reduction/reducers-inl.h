// The reductions on the CPU, compiled once per instruction set.
#include "cpu/reduce-inl.h"

#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {
namespace {

/// max(x, low) that keeps a NaN in x.
HWY_INLINE FloatVector at_least(FloatVector x, FloatVector low) {
    return HWY_ARCH_X86 ? hn::Max(low, x) : hn::IfThenElse(hn::Lt(x, low), low, x);
}

struct Sum {
    using State = Vectors<1>;
    static HWY_INLINE State start() { return {hn::Zero(Floats())}; }
    static HWY_INLINE State step(State sum, FloatVector x, IndexVector) { return {hn::Add(sum.part[0], x)}; }
    static HWY_INLINE State merge(State a, State b) { return {hn::Add(a.part[0], b.part[0])}; }
};

struct SumOfSquares : Sum {
    static HWY_INLINE State step(State sum, FloatVector x, IndexVector) { return {hn::MulAdd(x, x, sum.part[0])}; }
};

struct Product {
    using State = Vectors<1>;
    static HWY_INLINE State start() { return {hn::Set(Floats(), 1)}; }
    static HWY_INLINE State step(State product, FloatVector x, IndexVector) { return {hn::Mul(product.part[0], x)}; }
    static HWY_INLINE State merge(State a, State b) { return {hn::Mul(a.part[0], b.part[0])}; }
};

/// The maximum, which keeps a NaN, and the minimum, which need not.
struct Extremes {
    using State = Vectors<2>;
    static HWY_INLINE State start() { return {hn::Set(Floats(), -INFINITY), hn::Set(Floats(), INFINITY)}; }
    static HWY_INLINE State step(State extremes, FloatVector x, IndexVector) { return merge(extremes, {x, x}); }
    static HWY_INLINE State merge(State a, State b) {
        // Only the test of b is needed, and that stays off the chain from one step to the next.
        const FloatVector high = at_least(a.part[0], b.part[0]);
        return {hn::IfThenElse(hn::IsNaN(b.part[0]), b.part[0], high), hn::Min(a.part[1], b.part[1])};
    }
};

/// The greatest of sign * x, and the bits of the first index that has it.
struct FirstGreatest {
    using State = Vectors<2>;
    static HWY_INLINE State start() { return {hn::Set(Floats(), -INFINITY), hn::Zero(Floats())}; }
    HWY_INLINE State step(State best, FloatVector x, IndexVector indices) const {
        x = hn::Mul(x, hn::Set(Floats(), sign));
        return chosen(hn::Gt(x, best.part[0]), {x, hn::BitCast(Floats(), indices)}, best);
    }
    static HWY_INLINE State merge(State a, State b) {
        const auto earlier = hn::Lt(hn::BitCast(IndexTag(), b.part[1]), hn::BitCast(IndexTag(), a.part[1]));
        const auto wins_tie = hn::And(hn::Eq(a.part[0], b.part[0]), hn::RebindMask(Floats(), earlier));
        return chosen(hn::Or(hn::Gt(b.part[0], a.part[0]), wins_tie), b, a);
    }
    static HWY_INLINE State chosen(hn::Mask<Floats> mask, State yes, State no) {
        return {hn::IfThenElse(mask, yes.part[0], no.part[0]), hn::IfThenElse(mask, yes.part[1], no.part[1])};
    }

    float sign;
};

/// Indices are stored as the F32 that has their bits.
template <class T>
HWY_FLATTEN void store_results(Reduction reduction, float length, const LinePiece& piece, Totals totals) {
    using enum ReductionOperation;
    const size_t stride = piece.line_strides[1];
    const auto store = [&](FloatVector results, T* to, size_t count) HWY_ATTR {
        if (stride == 1) return Real<T>().store(results, to, count);
        T singly[float_lanes];
        Real<T>().store(results, singly);
        for (size_t i = 0; i < count; ++i) hwy::CopyBytes<sizeof(T)>(singly + i, to + i * stride);
    };
    const bool has_second = !reduction || reduction == MIN || gives_index(reduction);
    for (size_t line = 0; line < piece.count; line += float_lanes) {
        const size_t count = std::min(float_lanes, piece.count - line);
        T* const to = reinterpret_cast<T*>(piece.output) + line * stride;
        const FloatVector first = load_first(Floats(), totals[0] + line, count);
        if (has_second)
            store(hn::IfThenElse(hn::IsNaN(first), first, load_first(Floats(), totals[1] + line, count)), to, count);
        else
            store(reduction == MEAN_SUM ? hn::Div(first, hn::Set(Floats(), length)) : first, to, count);
        if (!reduction) store(first, to + 1, count);
    }
}

LineKernel folding_for(Reduction reduction, const ITensor& input) {
    using enum ReductionOperation;
    if (reduction == SUM || reduction == MEAN_SUM) return folding(Sum(), input);
    if (reduction == SUM_SQUARE) return folding(SumOfSquares(), input);
    if (reduction == PROD) return folding(Product(), input);
    if (gives_index(reduction)) return folding(FirstGreatest{reduction == ARG_IDX_MAX ? 1.0F : -1.0F}, input);
    return folding(Extremes(), input);
}

PlanPtr plan_reduction(const char* name, const Lines& lines, Reduction reduction) {
    LineKernel kernel = folding_for(reduction, *lines.input);
    const auto store =
        lines.output->info()->data_type() == DataType::F16 ? store_results<hwy::float16_t> : store_results<float>;
    kernel.uses_indices = gives_index(reduction);
    kernel.finish = std::bind_front(store, reduction, static_cast<float>(lines.length));
    return plan_lines(name, lines, std::move(kernel));
}

} // namespace
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
