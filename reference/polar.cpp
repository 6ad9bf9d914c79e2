#include "reference/polar.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace arm_compute::reference {
namespace {

/// The phase, if the angle is computed `error` turns too large.
double rounded_phase(double x, double y, PhaseType type, double error) {
    const double turns = std::atan2(y, x) / (2 * std::numbers::pi);
    if (type == PhaseType::SIGNED) return std::fmod(std::round(256 * (turns + 1 + error)), 256);
    return std::round(360 * ((turns < 0 ? turns + 0.5 : turns) + error));
}

} // namespace

double magnitude_of(double x, double y, MagnitudeType type) {
    return std::min(type == MagnitudeType::L1NORM ? std::abs(x) + std::abs(y) : std::round(std::hypot(x, y)), 32767.0);
}

double phase_of(double x, double y, PhaseType type) {
    return rounded_phase(x, y, type, 0);
}

bool is_valid_phase(double x, double y, PhaseType type, double phase) {
    constexpr double error = 3.0 / 65536;
    return phase == rounded_phase(x, y, type, -error) || phase == rounded_phase(x, y, type, error);
}

} // namespace arm_compute::reference
