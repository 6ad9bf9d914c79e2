#pragma once

#include "arm_compute/core/IGpuTensor.h"

namespace cl {
class Buffer;
}

namespace arm_compute {

class ICLTensor : public IGpuTensor {
public:
    Backend backend() const override { return Backend::CL; }
    const cl::Buffer& cl_buffer() const;
};

using ICLImage = ICLTensor;

} // namespace arm_compute
