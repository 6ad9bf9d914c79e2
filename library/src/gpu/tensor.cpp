#include "arm_compute/runtime/Tensor.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCTensor.h"
#include "arm_compute/runtime/IAllocator.h"

#include "core/require.h"
#include "gpu/device.h"
#include "gpu/tuner.h"
#include "runtime/host_memory.h"

namespace arm_compute {

MemoryRegion IAllocator::make_region(size_t bytes, size_t alignment) {
    if (backend() == Backend::NEON) return {.host = allocate_host(bytes, alignment)};
    return {.device = gpu::device(backend()).allocate(bytes)};
}

std::unique_ptr<ITensor> make_tensor(Backend backend, const TensorInfo& info, bool allocate) {
    const auto make = [&]<class T>(std::unique_ptr<T> tensor) -> std::unique_ptr<ITensor> {
        tensor->allocator()->init(info);
        if (allocate) tensor->allocator()->allocate();
        return tensor;
    };
    if (backend == Backend::NEON) return make(std::make_unique<Tensor>());
    return backend == Backend::CL ? make(std::make_unique<CLTensor>()) : make(std::make_unique<GCTensor>());
}

void IGpuTensor::map(bool /*blocking*/) {
    require(device_buffer(), "map: the tensor is not allocated");
    require(!gpu::Rehearsal::current(), "map: a plan that is being tuned may only launch kernels");
    if (!device_buffer()->mapped()) device_buffer()->map();
}

void IGpuTensor::unmap() {
    if (buffer()) device_buffer()->unmap();
}

uint8_t* IGpuTensor::buffer() const {
    return device_buffer() ? device_buffer()->mapped() : nullptr;
}

void GpuTensorAllocator::allocate() {
    if (!end_lifetime()) buffer_ = gpu::device(backend_).allocate(required_size());
    info().set_is_resizable(false);
}

void GpuTensorAllocator::free() {
    leave_group();
    buffer_.reset();
    info().set_is_resizable(true);
}

} // namespace arm_compute
