#pragma once

#include "arm_compute/core/CL/ICLArray.h"
#include "arm_compute/runtime/Array.h"

namespace arm_compute {

template <class T>
using CLArray = BasicArray<T, ICLArray<T>, Backend::CL>;

using CLROIArray = CLArray<ROI>;
using CLKeyPointArray = CLArray<KeyPoint>;
using CLCoordinates2DArray = CLArray<Coordinates2D>;
using CLDetectionWindowArray = CLArray<DetectionWindow>;
using CLSize2DArray = CLArray<Size2D>;

} // namespace arm_compute
