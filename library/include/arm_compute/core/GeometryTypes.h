#pragma once

namespace arm_compute {

enum class InterpolationPolicy { NEAREST_NEIGHBOR, BILINEAR, AREA };

/// Which point of a pixel its coordinates name.
enum class SamplingPolicy { CENTER, TOP_LEFT };

enum class Channel { UNKNOWN, C0, C1, C2, C3, R, G, B, A, Y, U, V };

inline constexpr float SCALE_PYRAMID_HALF = 0.5F;
/// The fourth root of a half.
inline constexpr float SCALE_PYRAMID_ORB = 0.8408964152537145F;

} // namespace arm_compute
