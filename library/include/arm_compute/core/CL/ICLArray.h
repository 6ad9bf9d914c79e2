#pragma once

#include "arm_compute/core/CL/ICLTensor.h"
#include "arm_compute/core/IArray.h"

namespace arm_compute {

template <class T>
using ICLArray = IGpuArray<T, ICLTensor>;

using ICLROIArray = ICLArray<ROI>;
using ICLKeyPointArray = ICLArray<KeyPoint>;
using ICLCoordinates2DArray = ICLArray<Coordinates2D>;
using ICLDetectionWindowArray = ICLArray<DetectionWindow>;
using ICLSize2DArray = ICLArray<Size2D>;

} // namespace arm_compute
