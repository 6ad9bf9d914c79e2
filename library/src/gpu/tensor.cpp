#include "arm_compute/runtime/GpuTensor.h"

#include "core/require.h"
#include "gpu/device.h"

namespace arm_compute {

void IGpuTensor::map(bool /*blocking*/) {
    require(device_buffer(), "map: the tensor is not allocated");
    if (!device_buffer()->mapped()) device_buffer()->map();
}

void IGpuTensor::unmap() {
    if (buffer()) device_buffer()->unmap();
}

uint8_t* IGpuTensor::buffer() const { return device_buffer() ? device_buffer()->mapped() : nullptr; }

void GpuTensorAllocator::allocate() {
    buffer_ = gpu::device(backend_).allocate(required_size());
    info().set_is_resizable(false);
}

void GpuTensorAllocator::free() {
    buffer_.reset();
    info().set_is_resizable(true);
}

} // namespace arm_compute
