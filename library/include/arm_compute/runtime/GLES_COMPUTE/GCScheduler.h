#pragma once

#include "arm_compute/runtime/Devices.h"

namespace arm_compute {

/// The EGL context that all GC functions use. It belongs to the thread that opened it; use from another one throws.
class GCScheduler {
public:
    static GCScheduler& get();

    void default_init() { open_device(Backend::GC); }
    /// Uses the caller's EGLDisplay and EGLContext. Call it before anything else opens a device.
    void init(void* display, void* context);
    bool is_initialised() const;

    /// Makes results visible to any later GL command. Functions and map() need no barrier from the caller.
    void memory_barrier();
    void sync() { arm_compute::sync(Backend::GC); }
};

} // namespace arm_compute
