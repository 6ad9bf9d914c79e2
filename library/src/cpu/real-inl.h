// Elements of any float or quantised type as vectors of F32, so that a kernel is written once for all of them.
#if defined(ARM_COMPUTE_CPU_REAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ARM_COMPUTE_CPU_REAL_INL_H
#undef ARM_COMPUTE_CPU_REAL_INL_H
#else
#define ARM_COMPUTE_CPU_REAL_INL_H
#endif

#include "arm_compute/core/TensorInfo.h"
#include "cpu/vector_ops-inl.h"

#include <optional>
#include <tuple>

#include <optional>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE {

/// Loads and stores min(count, lanes) elements of type T as the real values that they stand for.
/// A quantised store rounds to nearest even and saturates; NaN becomes the lowest value.
template <class T>
class Real {
public:
    using Element = T;
    static constexpr bool is_quantized = std::is_integral_v<T>;

    Real() = default;
    explicit Real(UniformQuantizationInfo q)
        : scale_(q.scale), inverse_(is_quantized ? 1 / q.scale : 1), offset_(q.offset) {}
    explicit Real(const TensorInfo& info) : Real(info.quantization_info().uniform()) {}

    HWY_INLINE FloatVector load(const T* from, size_t count = float_lanes) const {
        const auto stored = load_first(Stored(), from, count);
        if constexpr (std::is_same_v<T, float>)
            return stored;
        else if constexpr (!is_quantized)
            return from_half(Floats(), stored);
        else
            return hn::Mul(hn::ConvertTo(Floats(), hn::Sub(hn::PromoteTo(Ints(), stored), hn::Set(Ints(), offset_))),
                           hn::Set(Floats(), scale_));
    }

    HWY_INLINE void store(FloatVector value, T* to, size_t count = float_lanes) const {
        if constexpr (std::is_same_v<T, float>)
            store_first(value, Stored(), to, count);
        else if constexpr (!is_quantized)
            store_first(to_half(Floats(), value), Stored(), to, count);
        else
            store_steps(hn::Mul(value, hn::Set(Floats(), inverse_)), to, count);
    }

    /// For a quantised value that is already divided by the scale.
    HWY_INLINE void store_steps(FloatVector steps, T* to, size_t count = float_lanes) const {
        const Floats d;
        const FloatVector low = hn::Set(d, static_cast<float>(std::numeric_limits<T>::min() - offset_)),
                          high = hn::Set(d, static_cast<float>(std::numeric_limits<T>::max() - offset_));
        steps = hn::Min(HWY_ARCH_X86 ? hn::Max(steps, low) : hn::IfThenElse(hn::Gt(steps, low), steps, low), high);
        // Adding 1.5 * 2^23 rounds, and leaves the integer in the low bits.
        const auto bits = hn::Add(hn::BitCast(Ints(), hn::Add(steps, hn::Set(d, 0x1.8p23F))), hn::Set(Ints(), offset_));
        const auto narrow =
            hn::TruncateTo(hn::RebindToUnsigned<Stored>(), hn::BitCast(hn::RebindToUnsigned<Ints>(), bits));
        store_first(hn::BitCast(Stored(), narrow), Stored(), to, count);
    }

private:
    using Stored = hn::Rebind<T, Floats>;
    using Ints = hn::RebindToSigned<Floats>;

    float scale_ = 1, inverse_ = 1;
    int32_t offset_ = 0;
};

/// Returns use(Real<T>(info)) for the tensor's element type, which must be one of `Elements`. Each one costs build
/// time.
template <class... Elements, class Use>
auto with_real(const TensorInfo& info, const Use& use) {
    const DataType type = stored_type(info.data_type());
    std::optional<decltype(use(Real<std::tuple_element_t<0, std::tuple<Elements...>>>()))> result;
    const auto attempt = [&]<class T>(T) {
        if (data_size_from_type(type) == sizeof(T) && is_data_type_float(type) != std::is_integral_v<T> &&
            (type == DataType::U8) == std::is_unsigned_v<T>)
            result.emplace(use(Real<T>(info)));
    };
    (attempt(Elements()), ...);
    return std::move(result).value();
}

} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
