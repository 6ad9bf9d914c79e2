#include "cpu/workspace.h"

#include "runtime/host_memory.h"

#include <thread>

namespace arm_compute::cpu {

struct Workspace::Arena {
    const std::thread::id owner = std::this_thread::get_id();
    std::shared_ptr<uint8_t> memory;
    size_t size = 0;
};

uint8_t* Workspace::at_least(size_t bytes) {
    if (bytes == 0) return nullptr;
    if (!arena_ || arena_->owner != std::this_thread::get_id()) {
        thread_local std::weak_ptr<Arena> of_this_thread;
        arena_ = of_this_thread.lock();
        if (!arena_) of_this_thread = arena_ = std::make_shared<Arena>();
    }
    if (arena_->size < bytes) {
        arena_->memory = allocate_host(bytes);
        arena_->size = bytes;
    }
    return arena_->memory.get();
}

} // namespace arm_compute::cpu
