#pragma once

#include "arm_compute/core/GeometryTypes.h"
#include "arm_compute/core/PixelValue.h"

namespace arm_compute {

struct ScaleKernelInfo {
    ScaleKernelInfo(InterpolationPolicy interpolation_policy, BorderMode border_mode,
                    PixelValue constant_border_value = {}, SamplingPolicy sampling_policy = SamplingPolicy::CENTER,
                    bool use_padding = true, bool align_corners = false)
        : interpolation_policy(interpolation_policy), border_mode(border_mode),
          constant_border_value(constant_border_value), sampling_policy(sampling_policy), use_padding(use_padding),
          align_corners(align_corners) {}

    InterpolationPolicy interpolation_policy;
    BorderMode border_mode;
    PixelValue constant_border_value;
    SamplingPolicy sampling_policy;
    bool use_padding;   ///< Has no effect: no function needs padding.
    bool align_corners; ///< The first and last pixels of input and output coincide. It needs TOP_LEFT.
};

} // namespace arm_compute
