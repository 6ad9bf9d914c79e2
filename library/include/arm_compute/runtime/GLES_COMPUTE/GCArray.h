#pragma once

#include "arm_compute/core/GLES_COMPUTE/IGCArray.h"
#include "arm_compute/runtime/Array.h"

namespace arm_compute {

template <class T>
using GCArray = BasicArray<T, IGCArray<T>, Backend::GC>;

using GCROIArray = GCArray<ROI>;
using GCKeyPointArray = GCArray<KeyPoint>;
using GCCoordinates2DArray = GCArray<Coordinates2D>;
using GCDetectionWindowArray = GCArray<DetectionWindow>;
using GCSize2DArray = GCArray<Size2D>;

} // namespace arm_compute
