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

} // namespace arm_compute
