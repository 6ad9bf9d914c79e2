#include "arm_compute/runtime/TensorAllocator.h"

#include "core/require.h"
#include "runtime/host_memory.h"
#include "runtime/timeline.h"

#include <bit>

namespace arm_compute {

void ITensorAllocator::init(const TensorInfo& info, size_t alignment) {
    require(alignment == 0 || std::has_single_bit(alignment), "init: alignment is {}, but must be a power of two",
            alignment);
    if (!loan_ || !info_.is_resizable()) free(); // manage() may come before init().
    info_ = info;
    info_.set_is_resizable(true);
    alignment_ = alignment;
}

size_t ITensorAllocator::required_size() const {
    require(info_.total_size() > 0,
            "the tensor has no shape or data type yet: call init(), or configure() its producer");
    return info_.total_size();
}

bool ITensorAllocator::end_lifetime() {
    const std::shared_ptr<Timeline> timeline = loan_ ? loan_->timeline.lock() : nullptr;
    if (timeline)
        timeline->end(*loan_, required_size(), alignment_);
    else
        leave_group();
    return timeline != nullptr;
}

void TensorAllocator::allocate() {
    if (!end_lifetime()) memory_ = allocate_host(required_size(), alignment());
    info().set_is_resizable(false);
}

void TensorAllocator::free() {
    leave_group();
    memory_.reset();
    info().set_is_resizable(true);
}

Status TensorAllocator::import_memory(void* memory) {
    return status_of("import_memory", [&] {
        required_size();
        const size_t needed = std::max(alignment(), data_size_from_type(info().data_type()));
        require(!loan(), "a MemoryGroup manages the tensor");
        require(memory, "memory is null");
        require(reinterpret_cast<uintptr_t>(memory) % needed == 0, "memory is not aligned to {} bytes", needed);
        memory_ = {std::shared_ptr<uint8_t>(), static_cast<uint8_t*>(memory)};
        info().set_is_resizable(false);
    });
}

} // namespace arm_compute
