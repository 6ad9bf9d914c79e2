#pragma once

#include "arm_compute/runtime/IAllocator.h"

namespace arm_compute {

class CLBufferAllocator : public IAllocator {
public:
    Backend backend() const override { return Backend::CL; }
};

} // namespace arm_compute
