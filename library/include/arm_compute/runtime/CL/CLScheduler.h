#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "arm_compute/runtime/CL/CLTuner.h"
#include "arm_compute/runtime/Devices.h"

namespace arm_compute {

/// The OpenCL context and in-order queue that all CL functions use.
class CLScheduler {
public:
    static CLScheduler& get();

    void default_init(CLTuner* tuner = nullptr) {
        open_device(Backend::CL);
        if (tuner) set_tuner(tuner);
    }
    /// Uses the caller's objects. Call it before anything else opens a device.
    void init(const cl::Context& context, const cl::CommandQueue& queue, const cl::Device& device,
              CLTuner* tuner = nullptr);
    void set_tuner(CLTuner* tuner) { arm_compute::set_tuner(Backend::CL, tuner); }
    bool is_initialised() const;

    cl::Context& context();
    cl::CommandQueue& queue();
    void sync() { arm_compute::sync(Backend::CL); }
    /// An event that completes once all work queued so far has.
    cl::Event enqueue_sync_event();

    bool has_shared_virtual_memory() const;
    /// A buffer for import_memory() that lies in shared virtual memory: a tensor's map() gives the address that kernels
    /// see, and copies nothing where that memory is fine-grained. Throws if the device has none.
    cl::Buffer allocate_shared_virtual_memory(size_t bytes);
};

} // namespace arm_compute
