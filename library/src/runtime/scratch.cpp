#include "runtime/scratch.h"

#include "arm_compute/runtime/Devices.h"
#include "arm_compute/runtime/MemoryGroup.h"
#include "runtime/allocator_of.h"

namespace arm_compute {
namespace {

thread_local ScratchScope* innermost = nullptr;

} // namespace

ScratchScope::ScratchScope(MemoryGroup* group) : group_(group), outer_(innermost) {
    if (group) innermost = this;
}

ScratchScope::~ScratchScope() {
    innermost = outer_;
}

std::shared_ptr<ITensor> ScratchScope::make(Backend backend, const TensorInfo& info) {
    std::shared_ptr<ITensor> tensor = make_tensor(backend, info, !innermost);
    if (innermost) {
        innermost->group_->manage(tensor.get());
        innermost->tensors_.push_back(tensor);
    }
    return tensor;
}

void ScratchScope::end_lifetimes() {
    for (const std::weak_ptr<ITensor>& tensor : tensors_)
        if (const std::shared_ptr<ITensor> kept = tensor.lock()) allocator_of(*kept).allocate();
}

} // namespace arm_compute
