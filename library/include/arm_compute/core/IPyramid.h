#pragma once

#include "arm_compute/core/ITensor.h"
#include "arm_compute/core/PyramidInfo.h"

namespace arm_compute {

/// Ever smaller images; level 0 is the largest.
class IPyramid {
public:
    virtual ~IPyramid() = default;

    virtual const PyramidInfo* info() const = 0;
    virtual ITensor* get_pyramid_level(size_t index) const = 0;
};

} // namespace arm_compute
