#include "datasets/fill.h"

#include <cmath>

namespace arm_compute::test {
namespace {

using reference::NumberFormat;

double special_value(const NumberFormat& format, Random& random) {
    if (!format.is_float())
        return random.pick(
            std::array{format.lowest, format.lowest + 1, 0.0, format.highest - 1, format.highest, format.highest});
    const double sign = random.unit() < 0.5 ? -1 : 1;
    // F16 reaches into its subnormals. F32 does not, since GPUs may read those as zero.
    const double smallest = format.bytes == 2 ? 0x1p-24 : format.smallest_normal;
    switch (random.between(0, 3)) {
    case 0:
        return sign * random.pick(std::array<double, 8>{0, 1, smallest, format.highest, INFINITY, INFINITY, NAN, NAN});
    case 1: return sign * smallest * std::pow(format.highest / smallest, random.unit());
    default: return sign * 1e-5 * std::pow(2e7, random.unit()); // Up to 200, where exp() overflows.
    }
}

} // namespace

void fill(reference::Array& array, const Fill& ordinary, FillKind kind, size_t terms, Random& random) {
    const NumberFormat& format = reference::format_of(array.type());
    if (ordinary.data && kind == FillKind::Ordinary) {
        array = *ordinary.data;
        return;
    }
    if (ordinary.generate) return ordinary.generate(array, kind, random);
    const bool special = kind == FillKind::Special;
    const double special_share = format.is_float() ? 0.5 / static_cast<double>(terms) : 0.5;
    // It takes a whole neighbourhood of the largest integer to overflow a narrow accumulator.
    const size_t saturated = special && !format.is_float() && terms > 1 ? array.size() / 2 : 0;
    const double largest_small_integer = terms > 100'000 ? 1 : 3;
    const auto integer = [&](double low, double high) { return low + std::floor(random.unit() * (high - low + 1)); };
    const auto draw = [&](size_t i) {
        if (i < saturated) return format.highest;
        if (special && random.unit() < special_share) return special_value(format, random);
        if (!format.is_float()) return integer(format.lowest, format.highest);
        if (kind == FillKind::SmallIntegers) return integer(-largest_small_integer, largest_small_integer);
        return ordinary.low + (ordinary.high - ordinary.low) * random.unit();
    };
    for (size_t i = 0; i < array.size(); ++i) array.set(i, draw(i));
}

} // namespace arm_compute::test
