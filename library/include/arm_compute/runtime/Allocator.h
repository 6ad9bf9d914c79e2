#pragma once

#include "arm_compute/runtime/IAllocator.h"

namespace arm_compute {

class Allocator : public IAllocator {
public:
    Backend backend() const override { return Backend::NEON; }
};

} // namespace arm_compute
