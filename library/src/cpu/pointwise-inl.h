// Turns a lambda on vectors into a pointwise plan: loads, conversions, tails and stores.
#if defined(ARM_COMPUTE_CPU_POINTWISE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_CPU_POINTWISE_INL_H
#undef ARM_COMPUTE_CPU_POINTWISE_INL_H
#else
#define ARM_COMPUTE_CPU_POINTWISE_INL_H
#endif

#include "cpu/pointwise.h"
#include "cpu/vector_ops-inl.h"

#include <tuple>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

using Half = hwy::float16_t;

template <class T, class... Others>
struct Widest {
    using Type = std::conditional_t<std::is_same_v<T, Half>, float, T>;
};
template <class T, class Next, class... Others>
struct Widest<T, Next, Others...> : Widest<std::conditional_t<(sizeof(Next) > sizeof(T)), Next, T>, Others...> {};

/// The lambda computes in the first of the widest types, or in F32 for F16. A narrower output saturates.
template <class Out, class... In>
using ComputeTag = hn::ScalableTag<typename Widest<Out, In...>::Type>;

template <class D, class V>
HWY_INLINE hn::Vec<D> with_lanes_of(D d, V v) {
    using From = hn::TFromV<V>;
    using To = hn::TFromD<D>;
    if constexpr (std::is_same_v<From, To>)
        return v;
    else if constexpr (std::is_same_v<From, Half>)
        return from_half(d, v);
    else if constexpr (std::is_same_v<To, Half>)
        return to_half(hn::DFromV<V>(), v);
    else if constexpr (std::is_same_v<To, float>)
        return hn::ConvertTo(d, with_lanes_of(hn::RebindToSigned<D>(), v));
    else if constexpr (sizeof(From) < sizeof(To))
        return hn::PromoteTo(d, v);
    else
        return hn::DemoteTo(d, v);
}

inline constexpr size_t vectors_per_step = 4;

/// One row of one input, read as vectors of D. An element that repeats is read from a step's worth of copies,
/// so that one loop without branches serves every way of broadcasting.
template <class D, class T>
class RowReader {
public:
    using Stored = hn::Rebind<T, D>;

    HWY_INLINE RowReader(const PointwiseBlock& block, size_t tensor, size_t y, void* copies)
        : row_(reinterpret_cast<const T*>(block.data[tensor] + y * block.row_strides[tensor])),
          moves_(block.repeats[tensor] ? 0 : SIZE_MAX) {
        if (!block.repeats[tensor]) return;
        const hn::RebindToUnsigned<Stored> bits;
        const auto element = hn::Set(bits, hwy::BitCastScalar<hn::TFromD<decltype(bits)>>(*row_));
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < vectors_per_step; ++i)
            hn::StoreU(hn::BitCast(Stored(), element), Stored(), static_cast<T*>(copies) + i * hn::MaxLanes(D()));
        row_ = static_cast<const T*>(copies);
    }

    HWY_INLINE hn::Vec<D> whole(size_t x, size_t vector) const {
        return with_lanes_of(D(), hn::LoadU(Stored(), row_ + (x & moves_) + vector * hn::MaxLanes(D())));
    }
    HWY_INLINE hn::Vec<D> first(size_t x, size_t count) const {
        return with_lanes_of(D(), hn::LoadN(Stored(), row_ + (x & moves_), count));
    }

private:
    const T* row_;
    size_t moves_;
};

/// Narrowing whole vectors in pairs takes fewer shuffles and stores than narrowing each on its own.
template <class V, size_t Count, class Out>
HWY_INLINE void store_step(const V (&results)[Count], Out* out) {
    using From = hn::TFromV<V>;
    if constexpr (std::is_integral_v<From> && sizeof(From) > sizeof(Out)) {
        const hn::ScalableTag<std::conditional_t<sizeof(From) == 2 * sizeof(Out), Out, int16_t>> narrow;
        hn::Vec<decltype(narrow)> pairs[Count / 2];
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < Count / 2; ++i)
            pairs[i] = hn::OrderedDemote2To(narrow, results[2 * i], results[2 * i + 1]);
        store_step(pairs, out);
    } else {
        const hn::Rebind<Out, hn::DFromV<V>> stored;
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < Count; ++i)
            hn::StoreU(with_lanes_of(stored, results[i]), stored, out + i * hn::MaxLanes(stored));
    }
}

template <class D, class Out, class Operation, class... Readers>
HWY_INLINE void map_row(D d, Out* out, size_t width, const Operation& operation, Readers... in) {
    const hn::Rebind<Out, D> stored;
    constexpr size_t lanes = hn::MaxLanes(d), step = vectors_per_step * lanes;
    size_t x = 0;
    for (; x + step <= width; x += step) {
        // All loads come first: the compiler must assume that a store changes the inputs.
        decltype(operation(in.whole(0, 0)...)) results[vectors_per_step];
        ARM_COMPUTE_UNROLL
        for (size_t i = 0; i < vectors_per_step; ++i) results[i] = operation(in.whole(x, i)...);
        store_step(results, out + x);
    }
    for (; x + lanes <= width; x += lanes)
        hn::StoreU(with_lanes_of(stored, operation(in.whole(x, 0)...)), stored, out + x);
    if (x < width) hn::StoreN(with_lanes_of(stored, operation(in.first(x, width - x)...)), stored, out + x, width - x);
}

/// `block` and `operation` are copies, so that the compiler knows that no store changes them.
template <class Out, class... In, class Operation, size_t... Index, class D = ComputeTag<Out, In...>>
HWY_FLATTEN void map_block(const PointwiseBlock block, const Operation operation, std::index_sequence<Index...>,
                           D /*compute*/ = {}) {
    constexpr size_t output = sizeof...(In);
    HWY_ALIGN uint8_t copies[sizeof...(In)][vectors_per_step * D().MaxBytes()];
    for (size_t y = 0; y < block.height; ++y)
        map_row(D(), reinterpret_cast<Out*>(block.data[output] + y * block.row_strides[output]), block.width, operation,
                RowReader<D, In>(block, Index, y, copies[Index])...);
}

/// output = operation(inputs...) for tensors of the given element types.
template <class Out, class... In, class Operation>
PlanPtr plan_pointwise(const char* name, const PointwiseTensors& tensors, const Operation& operation, double cost = 1) {
    return plan_pointwise_blocks(name, tensors, cost, [operation](const PointwiseBlock& block) HWY_ATTR {
        map_block<Out, In...>(block, operation, std::index_sequence_for<In...>());
    });
}

/// The same for `Inputs` tensors that are all F16 or all F32, like the output.
template <size_t Inputs, class Operation>
PlanPtr plan_float_pointwise(const char* name, const PointwiseTensors& tensors, const Operation& operation,
                             double cost = 1) {
    const auto plan_for = [&]<class T, size_t... Index>(T, std::index_sequence<Index...>) {
        return plan_pointwise<T, std::tuple_element_t<0 * Index, std::tuple<T>>...>(name, tensors, operation, cost);
    };
    const std::make_index_sequence<Inputs> inputs;
    return tensors.output->info()->data_type() == DataType::F16 ? plan_for(Half(), inputs) : plan_for(0.0F, inputs);
}

/// The same for two integer inputs: U8 and U8 to U8, or any mix of U8 and S16 to S16.
template <class Operation>
PlanPtr plan_integer_pair(const char* name, const PointwiseTensors& tensors, const Operation& operation,
                          double cost = 1) {
    const auto is_u8 = [](const ITensor* tensor) { return tensor->info()->data_type() == DataType::U8; };
    const bool first = is_u8(tensors.inputs[0]), second = is_u8(tensors.inputs[1]);
    if (is_u8(tensors.output)) return plan_pointwise<uint8_t, uint8_t, uint8_t>(name, tensors, operation, cost);
    if (first && second) return plan_pointwise<int16_t, uint8_t, uint8_t>(name, tensors, operation, cost);
    if (first) return plan_pointwise<int16_t, uint8_t, int16_t>(name, tensors, operation, cost);
    if (second) return plan_pointwise<int16_t, int16_t, uint8_t>(name, tensors, operation, cost);
    return plan_pointwise<int16_t, int16_t, int16_t>(name, tensors, operation, cost);
}

/// Joins the results for even and for odd lanes, which were computed at twice the width. Widening by parity spares
/// the shuffles across a vector.
template <class V>
HWY_INLINE auto low_halves(V even, V odd) {
    const hn::RepartitionToNarrow<hn::DFromV<V>> d;
    return hn::InterleaveEven(d, hn::BitCast(d, even), hn::BitCast(d, odd));
}

/// `value` in every lane of a vector like `like`, for lambdas that serve several types.
template <class V, class T>
HWY_INLINE V filled_like(V /*like*/, T value) {
    return hn::Set(hn::DFromV<V>(), static_cast<hn::TFromV<V>>(value));
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
