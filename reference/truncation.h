#pragma once

#include "reference/expected.h"

namespace arm_compute::reference {

/// trunc(value), where an implementation's value may be off by `error`. It is exact unless that crosses a whole number.
inline Expected truncated(double value, double error) {
    const double whole = std::trunc(value);
    return {whole, std::max(std::trunc(value + error) - whole, whole - std::trunc(value - error))};
}

} // namespace arm_compute::reference
