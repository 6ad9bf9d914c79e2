#pragma once

#include "arm_compute/core/HOGInfo.h"
#include "arm_compute/core/IGpuTensor.h"

namespace arm_compute {

/// A HOG model on any back end: its geometry, and the weights of a linear classifier.
class IHOG {
public:
    virtual ~IHOG() = default;

    virtual const HOGInfo* info() const = 0;
    /// F32, of info()->descriptor_size() elements.
    virtual ITensor* storage() const = 0;
    /// The weights of a window's blocks, row by row, and then the bias. Null before init(), and on a GPU unless mapped.
    float* descriptor() const {
        return storage()->buffer() ? reinterpret_cast<float*>(storage()->ptr_to_element({})) : nullptr;
    }
};

/// What OpenCL and GLES models share. `GpuTensor` is the back end's tensor interface.
template <class GpuTensor>
class IGpuHOG : public IHOG {
public:
    GpuTensor* storage() const override = 0;
    void map(bool blocking = true) { storage()->map(blocking); }
    void unmap() { storage()->unmap(); }
    decltype(auto) cl_buffer() const { return storage()->cl_buffer(); }
    decltype(auto) gc_buffer() const { return storage()->gc_buffer(); }
};

} // namespace arm_compute
