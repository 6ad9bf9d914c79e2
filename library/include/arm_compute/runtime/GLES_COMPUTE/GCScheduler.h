#pragma once

#include "arm_compute/runtime/Devices.h"
#include "arm_compute/runtime/GpuTuner.h"

namespace arm_compute {

/// The EGL context that all GC functions use. It belongs to the thread that opened it; use from another one throws.
class GCScheduler {
public:
    static GCScheduler& get();

    void default_init(GpuTuner* tuner = nullptr) {
        open_device(Backend::GC);
        if (tuner) set_tuner(tuner);
    }
    /// Uses the caller's EGLDisplay and EGLContext. Call it before anything else opens a device.
    void init(void* display, void* context);
    /// The same for the context that is current on this thread.
    void init_with_current_context();
    void set_tuner(GpuTuner* tuner) { arm_compute::set_tuner(Backend::GC, tuner); }
    bool is_initialised() const;

    /// Makes results visible to any later GL command. Functions and map() need no barrier from the caller.
    void memory_barrier();
    void sync() { arm_compute::sync(Backend::GC); }
};

} // namespace arm_compute
