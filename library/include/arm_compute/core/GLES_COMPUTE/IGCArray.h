#pragma once

#include "arm_compute/core/GLES_COMPUTE/IGCTensor.h"
#include "arm_compute/core/IArray.h"

namespace arm_compute {

template <class T>
using IGCArray = IGpuArray<T, IGCTensor>;

using IGCROIArray = IGCArray<ROI>;
using IGCKeyPointArray = IGCArray<KeyPoint>;
using IGCCoordinates2DArray = IGCArray<Coordinates2D>;
using IGCDetectionWindowArray = IGCArray<DetectionWindow>;
using IGCSize2DArray = IGCArray<Size2D>;

} // namespace arm_compute
