#pragma once

#include "arm_compute/core/IHOG.h"

namespace arm_compute {

/// Several HOG models of one back end.
class IMultiHOG {
public:
    virtual ~IMultiHOG() = default;

    virtual size_t num_models() const = 0;
    virtual IHOG* model(size_t index) const = 0;
};

} // namespace arm_compute
