#pragma once

namespace arm_compute {

enum class NonLinearFilterFunction : unsigned { MEDIAN, MIN, MAX };

/// Which pixels of a square a filter uses. DISK is the whole of a 3x3 square, and a 5x5 one without its corners.
enum class MatrixPattern { BOX, CROSS, DISK, OTHER };

} // namespace arm_compute
