#include "reference/expected.h"

#include <cfloat>

namespace arm_compute::reference {

Expected rounded_to(DataType type, Expected exact) {
    if (!std::isfinite(exact.value) || !exact.is_defined()) return exact;
    const double size = std::abs(exact.value), spacing = format_of(type).spacing(size + exact.bound);
    const bool flushed = size - exact.bound < FLT_MIN && size + exact.bound > 0;
    if (exact.bound == 0 && std::fmod(size, spacing) == 0 && !flushed) return exact;
    return {exact.value, exact.bound + spacing / 2 + (flushed ? FLT_MIN : 0)};
}

Expected stored_in(const Storage& storage, Expected real) {
    real = rounded_to(DataType::F32, real);
    if (storage.type == DataType::F32) return real;
    if (storage.type == DataType::F16) return rounded_to(DataType::F16, real);
    if (!real.is_defined() || std::isnan(real.value)) return Expected::anything();
    const NumberFormat& format = format_of(storage.type);
    const UniformQuantizationInfo q = storage.quantization.uniform();
    // A scale's reciprocal, and its product with other scales and with the value, are rounded unless it is a power of
    // two.
    const bool exact_scale = q.scale == std::exp2(std::ilogb(q.scale));
    const double error =
        real.bound + (exact_scale || std::isinf(real.value) ? 0 : 4 * unit_roundoff * std::abs(real.value));
    const auto step = [&](double value) {
        return std::clamp(std::nearbyint(value / q.scale) + q.offset, format.lowest, format.highest);
    };
    const double low = step(real.value - error), high = step(real.value + error);
    return {(low + high) / 2, (high - low) / 2};
}

void Sum::scale(double factor) {
    unscaled_magnitude_ = magnitude_;
    total_ *= factor;
    magnitude_ *= std::abs(factor);
    growth_ = std::max(1.0, std::abs(factor));
    on_grid_ = whole_ && factor * 16 == std::rint(factor * 16);
}

Expected Sum::expected() const {
    const double largest = std::max(magnitude_, unscaled_magnitude_);
    // Whether a partial sum overflows would depend on the order.
    if (largest > FLT_MAX / 2) return Expected::anything();
    // Multiples of 1/16 up to 2^20 are all F32 values, so no partial sum is rounded at all.
    if (on_grid_ && largest <= 0x1p20) return {total_, 0};
    // n roundings cost n units at worst. They do not all lean one way, though: 4 sqrt(n) units is seven standard
    // deviations even if every partial sum is as large as can be. Two more are for the product and its scaling.
    const double units = std::min(count_, 4 * std::sqrt(count_)) + 2;
    return {total_, units * unit_roundoff * magnitude_ + count_ * FLT_MIN * growth_};
}

} // namespace arm_compute::reference
