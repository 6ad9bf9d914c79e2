#pragma once

#include "arm_compute/runtime/CL/CLTensor.h"
#include "arm_compute/runtime/MultiImage.h"

namespace arm_compute {

class CLMultiImage : public BasicMultiImage<CLTensor> {
public:
    CLImage* cl_plane(unsigned index) { return plane(index); }
    const CLImage* cl_plane(unsigned index) const { return plane(index); }
};

} // namespace arm_compute
