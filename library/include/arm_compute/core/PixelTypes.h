#pragma once

namespace arm_compute {

enum class RoundingPolicy { TO_ZERO, TO_NEAREST_UP, TO_NEAREST_EVEN };

/// BINARY: value > threshold. RANGE: threshold <= value <= upper.
enum class ThresholdType { BINARY, RANGE };

/// |x| + |y|, or sqrt(x^2 + y^2).
enum class MagnitudeType { L1NORM, L2NORM };

/// SIGNED: a direction, in 256ths of a turn. UNSIGNED: an orientation, in degrees from 0 to 180.
enum class PhaseType { SIGNED, UNSIGNED };

} // namespace arm_compute
