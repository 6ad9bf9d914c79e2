#pragma once

#include "arm_compute/runtime/ILifetimeManager.h"

namespace arm_compute {

/// Packs the tensors into one blob, which takes less memory. A GPU tensor is a whole buffer, so there it uses blobs.
class OffsetLifetimeManager : public ILifetimeManager {
public:
    MemoryLayout lay_out(std::span<const Lifetime> lifetimes, Backend backend) const override;
};

} // namespace arm_compute
