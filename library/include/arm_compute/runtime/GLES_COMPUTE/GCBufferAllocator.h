#pragma once

#include "arm_compute/runtime/IAllocator.h"

namespace arm_compute {

class GCBufferAllocator : public IAllocator {
public:
    Backend backend() const override { return Backend::GC; }
};

} // namespace arm_compute
