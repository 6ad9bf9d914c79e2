#pragma once

#include "arm_compute/runtime/IMemoryManager.h"

namespace arm_compute {

class MemoryManagerOnDemand : public IMemoryManager {
public:
    MemoryManagerOnDemand(std::shared_ptr<ILifetimeManager> lifetime_manager,
                          std::shared_ptr<PoolManager> pool_manager);

    ILifetimeManager* lifetime_manager() override { return lifetime_manager_.get(); }
    PoolManager* pool_manager() override { return pool_manager_.get(); }

private:
    std::shared_ptr<ILifetimeManager> lifetime_manager_;
    std::shared_ptr<PoolManager> pool_manager_;
};

} // namespace arm_compute
