#pragma once

#include "arm_compute/runtime/Devices.h"

#include <EGL/egl.h>

namespace arm_compute::gpu {

struct EglContext {
    EGLDisplay display;
    EGLContext context;

    /// Makes the context current on this thread, unless it already is.
    void bind() const;
};

/// A GLES 3.1 context that needs no display, on the device whose name holds `name`. Throws BackendUnavailable.
EglContext create_headless_context(std::string_view name);

/// glGetString(), with null as empty.
std::string gl_string(unsigned name);

/// The device behind the current context.
DeviceInfo describe_current_context();

} // namespace arm_compute::gpu
