#pragma once

#include "arm_compute/core/IGpuTensor.h"
#include "arm_compute/runtime/BasicSubTensor.h"
#include "arm_compute/runtime/TensorAllocator.h"

namespace arm_compute {

/// A tensor in a GPU's memory: the body of CLTensor and GCTensor.
template <class Interface>
class GpuTensor : public Interface {
public:
    GpuTensorAllocator* allocator() { return &allocator_; }
    ITensorInfo* info() const override { return &allocator_.info(); }
    ITensorInfo* info() override { return &allocator_.info(); }
    gpu::Buffer* device_buffer() const override { return allocator_.device_buffer(); }

private:
    GpuTensorAllocator allocator_{Interface::backend()};
};

template <class Interface>
class GpuSubTensor : public BasicSubTensor<Interface> {
public:
    using BasicSubTensor<Interface>::BasicSubTensor;
    gpu::Buffer* device_buffer() const override { return this->parent() ? this->parent()->device_buffer() : nullptr; }
};

} // namespace arm_compute
