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

/// The lambda computes in the output's type, or in F32 for an F16 output.
template <class Out>
using ComputeTag = hn::ScalableTag<std::conditional_t<std::is_same_v<Out, Half>, float, Out>>;

/// One row of one input, read as vectors of D.
template <class D, class T>
class RowReader {
public:
    RowReader(const PointwiseBlock& block, size_t tensor, size_t y)
        : row_(reinterpret_cast<const T*>(block.data[tensor] + y * block.row_strides[tensor])),
          repeats_(block.repeats[tensor]) {}

    HWY_INLINE hn::Vec<D> whole(size_t x) const { return widen(hn::LoadU(Stored(), row_ + x)); }
    HWY_INLINE hn::Vec<D> first(size_t x, size_t count) const {
        if (!repeats_) return widen(load_first(Stored(), row_ + x, count));
        const hn::RebindToUnsigned<Stored> bits;
        return widen(hn::BitCast(Stored(), hn::Set(bits, hwy::BitCastScalar<hn::TFromD<decltype(bits)>>(*row_))));
    }

private:
    using Stored = hn::Rebind<T, D>;
    static HWY_INLINE hn::Vec<D> widen(hn::Vec<Stored> v) {
        if constexpr (std::is_same_v<T, hn::TFromD<D>>)
            return v;
        else if constexpr (std::is_same_v<T, Half>)
            return from_half(D(), v);
        else
            return hn::PromoteTo(D(), v);
    }

    const T* row_;
    bool repeats_;
};

template <class Out, class Operation, class... Readers>
HWY_INLINE void map_row(Out* out, size_t width, bool any_repeats, const Operation& operation, Readers... in) {
    const ComputeTag<Out> d;
    const hn::Rebind<Out, decltype(d)> stored;
    constexpr size_t lanes = hn::MaxLanes(d), unroll = 4;
    const auto compute = [&](auto... inputs) HWY_ATTR {
        if constexpr (std::is_same_v<Out, Half>)
            return to_half(d, operation(inputs...));
        else
            return operation(inputs...);
    };
    size_t x = 0;
    if (!any_repeats) {
        for (; x + unroll * lanes <= width; x += unroll * lanes) {
            // All loads come first: the compiler must assume that a store changes the inputs.
            hn::Vec<decltype(stored)> results[unroll];
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < unroll; ++i) results[i] = compute(in.whole(x + i * lanes)...);
            ARM_COMPUTE_UNROLL
            for (size_t i = 0; i < unroll; ++i) hn::StoreU(results[i], stored, out + x + i * lanes);
        }
    }
    for (; x + lanes <= width; x += lanes) hn::StoreU(compute(in.first(x, lanes)...), stored, out + x);
    if (x < width) hn::StoreN(compute(in.first(x, width - x)...), stored, out + x, width - x);
}

/// `block` and `operation` are copies, so that the compiler knows that no store changes them.
template <class Out, class... In, class Operation, size_t... Index>
HWY_FLATTEN void map_block(const PointwiseBlock block, const Operation operation, std::index_sequence<Index...>) {
    constexpr size_t output = sizeof...(In);
    for (size_t y = 0; y < block.height; ++y)
        map_row(reinterpret_cast<Out*>(block.data[output] + y * block.row_strides[output]), block.width,
                (block.repeats[Index] || ...), operation, RowReader<ComputeTag<Out>, In>(block, Index, y)...);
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

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
