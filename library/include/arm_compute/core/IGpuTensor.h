#pragma once

#include "arm_compute/core/ITensor.h"

namespace arm_compute {

namespace gpu {
class Buffer;
}

/// What OpenCL and GLES tensors share.
class IGpuTensor : public ITensor {
public:
    /// Waits for queued work, and makes buffer() valid until unmap(). A view maps its parent too.
    void map(bool blocking = true);
    void unmap();
    uint8_t* buffer() const override;

    /// Null until allocated.
    virtual gpu::Buffer* device_buffer() const = 0;
};

/// Keeps a tensor of any back end mapped for as long as it lives. One that is mapped already stays so.
class Mapped {
public:
    explicit Mapped(ITensor& tensor) : tensor_(tensor.buffer() ? nullptr : dynamic_cast<IGpuTensor*>(&tensor)) {
        if (tensor_) tensor_->map();
    }
    ~Mapped() noexcept(false) {
        if (tensor_) tensor_->unmap();
    }
    Mapped(const Mapped&) = delete;
    Mapped& operator=(const Mapped&) = delete;

private:
    IGpuTensor* tensor_;
};

} // namespace arm_compute
