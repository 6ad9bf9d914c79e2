#pragma once

#include "arm_compute/runtime/CL/CLTensor.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCTensor.h"
#include "arm_compute/runtime/Tensor.h"

namespace arm_compute {

inline ITensorAllocator& allocator_of(ITensor& tensor) {
    if (auto* const host = dynamic_cast<Tensor*>(&tensor)) return *host->allocator();
    if (auto* const cl = dynamic_cast<CLTensor*>(&tensor)) return *cl->allocator();
    if (auto* const gc = dynamic_cast<GCTensor*>(&tensor)) return *gc->allocator();
    throw Error("the tensor is a view, but must be a Tensor, CLTensor or GCTensor");
}

} // namespace arm_compute
