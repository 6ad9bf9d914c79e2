#pragma once

#include "arm_compute/runtime/ILifetimeManager.h"

namespace arm_compute {

/// Each tensor that is live has a whole blob to itself.
class BlobLifetimeManager : public ILifetimeManager {
public:
    MemoryLayout lay_out(std::span<const Lifetime> lifetimes, Backend backend) const override;
};

} // namespace arm_compute
