#pragma once

#include <cstdint>
#include <memory>

namespace arm_compute::cpu {

/// Memory that a plan needs only while it runs. All plans that one thread runs share it, so it stays in cache from
/// layer to layer. It grows to the largest request, and is freed with the last plan.
class Workspace {
public:
    /// Aligned to a cache line, and valid until this thread's next call. Call it at configure() too: then run()
    /// allocates only the first time that it comes from another thread.
    uint8_t* at_least(size_t bytes);

private:
    struct Arena;
    std::shared_ptr<Arena> arena_;
};

} // namespace arm_compute::cpu
