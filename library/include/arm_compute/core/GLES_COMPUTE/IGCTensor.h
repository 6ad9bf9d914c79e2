#pragma once

#include "arm_compute/core/IGpuTensor.h"

namespace arm_compute {

class IGCTensor : public IGpuTensor {
public:
    Backend backend() const override { return Backend::GC; }
    /// The name of the shader storage buffer.
    unsigned gc_buffer() const;
};

using IGCImage = IGCTensor;

} // namespace arm_compute
