#pragma once

#include "instruments/instrument.h"

namespace arm_compute::test {

/// What a suffix on an instrument's name does to its values and its unit.
struct Scale {
    const char* suffix;
    double divisor;
    const char* unit;
};

inline constexpr std::array<Scale, 3> host_time_scales{{{"", 1e3, "us"}, {"_ms", 1e6, "ms"}, {"_s", 1e9, "s"}}};
inline constexpr std::array<Scale, 4> gpu_time_scales{
    {{"", 1, "ns"}, {"_us", 1e3, "us"}, {"_ms", 1e6, "ms"}, {"_s", 1e9, "s"}}};
/// Here the unit is a prefix.
inline constexpr std::array<Scale, 3> count_scales{{{"", 1, ""}, {"_k", 1e3, "K "}, {"_m", 1e6, "M "}}};

/// Registers T(scale, settings, arguments...) under `name` with each suffix.
template <class T, class... Arguments>
bool register_scales(const std::string& name, std::span<const Scale> scales, Arguments... arguments) {
    for (const Scale& scale : scales)
        register_instrument(
            name + scale.suffix,
            [=](const InstrumentSettings& settings) { return std::make_unique<T>(scale, settings, arguments...); },
            name);
    return true;
}

} // namespace arm_compute::test
