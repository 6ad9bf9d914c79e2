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
