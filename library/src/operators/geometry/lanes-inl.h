// What the family's kernels share: gathering from a row, and moving any element type through floats.
#include "cpu/vector_ops-inl.h"

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::geometry::HWY_NAMESPACE {

using namespace cpu::HWY_NAMESPACE;
using cpu::plan_rows;

using Bytes = hn::ScalableTag<uint8_t>;
using Shorts = hn::ScalableTag<int16_t>;
using Ints = hn::ScalableTag<int32_t>;
inline constexpr size_t vector_bytes = hn::MaxLanes(Bytes()), short_lanes = hn::MaxLanes(Shorts());

inline constexpr size_t prefetch_bytes = 256;

/// F16 is held as its bits.
using HalfBits = uint16_t;
template <class T>
inline constexpr bool is_float = std::is_same_v<T, float> || std::is_same_v<T, HalfBits>;

template <class T>
T as_element(float value) {
    if constexpr (std::is_same_v<T, HalfBits>) return hwy::BitCastScalar<T>(static_cast<half>(value));
    if constexpr (std::is_same_v<T, uint8_t>)
        return static_cast<T>(static_cast<int>(value)); // It may be a signed byte.
    return static_cast<T>(value);
}

template <class V>
HWY_INLINE FloatVector to_floats(V elements) {
    using T = hn::TFromV<V>;
    if constexpr (std::is_same_v<T, float>)
        return elements;
    else if constexpr (std::is_same_v<T, HalfBits>)
        return from_half(Floats(), hn::BitCast(hn::Rebind<hwy::float16_t, Floats>(), elements));
    else
        return hn::ConvertTo(Floats(), hn::PromoteTo(Ints(), elements));
}

template <class T>
HWY_INLINE FloatVector load_floats(const T* from, size_t count) {
    return to_floats(load_first(hn::Rebind<T, Floats>(), from, count));
}

/// Integers are truncated.
template <class T>
HWY_INLINE void store_floats(FloatVector values, T* to, size_t count) {
    const hn::Rebind<T, Floats> d;
    if constexpr (std::is_same_v<T, float>)
        store_first(values, d, to, count);
    else if constexpr (std::is_same_v<T, HalfBits>)
        store_first(hn::BitCast(d, to_half(Floats(), values)), d, to, count);
    else
        store_first(hn::DemoteTo(d, hn::ConvertInRangeTo(Ints(), values)), d, to, count);
}

/// From a at weight 0 to b at 1. Equal integers stay equal, which truncation needs; floats do not overflow on the way.
template <class T>
HWY_INLINE FloatVector blend(FloatVector a, FloatVector b, FloatVector weight) {
    if constexpr (is_float<T>) return hn::MulAdd(b, weight, hn::Mul(a, hn::Sub(hn::Set(Floats(), 1), weight)));
    return hn::MulAdd(hn::Sub(b, a), weight, a);
}

template <class T>
GatherTable gather_table(const std::vector<int64_t>& elements, size_t row_length, T constant = {}) {
    return {elements, row_length, {reinterpret_cast<const uint8_t*>(&constant), sizeof(T)}, vector_bytes};
}

/// The table that picks each column's first tap, `shift` pixels further on.
template <class T>
GatherTable first_taps(const Axis& columns, size_t width, size_t channels = 1, size_t shift = 0) {
    std::vector<int64_t> elements;
    for (const Taps& taps : columns)
        for (size_t c = 0; c < channels; ++c)
            elements.push_back(taps.first * static_cast<int64_t>(channels) +
                               static_cast<int64_t>(shift * channels + c));
    return gather_table<T>(elements, width * channels);
}

/// Calls body(x, count) for each vector of a row. For all but the last, the compiler knows that `count` is `Lanes`.
template <size_t Lanes, class Body>
HWY_INLINE void for_each_vector(size_t length, const Body& body) {
    size_t x = 0;
    for (; x + Lanes <= length; x += Lanes) body(x, Lanes);
    if (x < length) body(x, length - x);
}

/// One vector of a GatherTable, ready for any number of rows. Its first pass, often the only one, stays in registers.
class Gather {
public:
    HWY_INLINE Gather(const GatherTable& table, size_t index)
        : row_bytes_(table.row_bytes), passes_(table.passes), offsets_(&table.offsets[index * passes_]),
          offset_(*offsets_), shuffles_(table.shuffles.get() + 2 * vector_bytes * index * passes_), words_(shuffle(0)),
          bytes_(shuffle(1)),
          constants_(table.constants ? hn::Load(Bytes(), table.constants.get() + index * vector_bytes)
                                     : hn::Zero(Bytes())) {}

    template <class D>
    HWY_INLINE hn::Vec<D> operator()(D d, const void* row) const {
        auto result = hn::Or(constants_, pass(row, offset_, words_, bytes_));
        for (size_t i = 1; HWY_UNLIKELY(i < passes_); ++i)
            result = hn::Or(result, pass(row, offsets_[i], shuffle(2 * i), shuffle(2 * i + 1)));
        return hn::BitCast(d, result);
    }

    /// For a kernel that walks down more rows than the hardware's prefetcher follows.
    HWY_INLINE void prefetch(const void* row) const {
        hwy::Prefetch(static_cast<const uint8_t*>(row) + offset_ + prefetch_bytes);
    }

private:
    using Vector = hn::Vec<Bytes>;

    HWY_INLINE Vector shuffle(size_t index) const { return hn::Load(Bytes(), shuffles_ + index * vector_bytes); }

    HWY_INLINE Vector pass(const void* row, size_t offset, [[maybe_unused]] Vector words, Vector bytes) const {
        const Bytes d;
        auto window = load_first(d, static_cast<const uint8_t*>(row) + offset, row_bytes_);
        if constexpr (vector_bytes > 16) {
            const auto indices = hn::IndicesFromVec(Ints(), hn::BitCast(Ints(), words));
            window = hn::BitCast(d, hn::TableLookupLanes(hn::BitCast(Ints(), window), indices));
        }
        return hn::TableLookupBytesOr0(window, bytes);
    }

    size_t row_bytes_, passes_;
    const size_t* offsets_;
    size_t offset_;
    const uint8_t* shuffles_;
    Vector words_, bytes_, constants_;
};

HWY_INLINE void gather_row(const GatherTable& table, const void* row, void* result, size_t bytes) {
    for (size_t x = 0; x < bytes; x += vector_bytes)
        store_first(Gather(table, x / vector_bytes)(Bytes(), row), Bytes(), static_cast<uint8_t*>(result) + x,
                    bytes - x);
}

/// Row y of an image.
template <class T = uint8_t>
class Rows {
public:
    explicit Rows(const ITensor* image)
        : first_(image ? first_element<T>(*image) : nullptr), stride_(image ? stride_of(*image->info(), 1) : 0) {}
    T* operator[](size_t y) const { return first_ + y * stride_; }

private:
    T* first_;
    size_t stride_;
};

} // namespace arm_compute::geometry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
