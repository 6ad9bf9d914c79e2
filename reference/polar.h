#pragma once

#include "arm_compute/core/PixelTypes.h"

// The length and the angle of one gradient.
namespace arm_compute::reference {

/// Rounded to nearest, and saturated to S16.
double magnitude_of(double x, double y, MagnitudeType type);

/// Rounded to nearest: 0 to 255 if SIGNED, 0 to 180 if UNSIGNED.
double phase_of(double x, double y, PhaseType type);

/// Whether an implementation may give `phase`. Its angle may be off by 3 / 65536 of a turn before it is rounded.
bool is_valid_phase(double x, double y, PhaseType type, double phase);

} // namespace arm_compute::reference
