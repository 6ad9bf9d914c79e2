#include "arm_compute/runtime/GLES_COMPUTE/GCScheduler.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCTensor.h"
#include "core/require.h"
#include "core/sizes.h"
#include "gpu/gles/gles.h"

namespace arm_compute {
namespace {

/// The device, ready for GL calls.
gpu::GlesDevice& gles() {
    auto& device = static_cast<gpu::GlesDevice&>(gpu::device(Backend::GC));
    device.enter();
    return device;
}

} // namespace

GCScheduler& GCScheduler::get() {
    static GCScheduler scheduler;
    return scheduler;
}

void GCScheduler::init(void* display, void* context) {
    require(display && context, "GCScheduler::init: display or context is null");
    gpu::adopt_device(Backend::GC, std::make_unique<gpu::GlesDevice>(gpu::EglContext{display, context}, true));
}

void GCScheduler::init_with_current_context() {
    require(eglGetCurrentContext() != EGL_NO_CONTEXT, "GCScheduler::init: this thread has no current EGL context");
    init(eglGetCurrentDisplay(), eglGetCurrentContext());
}

bool GCScheduler::is_initialised() const {
    return gpu::opened_device(Backend::GC) != nullptr;
}

void GCScheduler::memory_barrier() {
    gles();
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

unsigned IGCTensor::gc_buffer() const {
    require(device_buffer(), "gc_buffer: the tensor is not allocated");
    return static_cast<const gpu::GlesBuffer*>(device_buffer())->handle();
}

Status GpuTensorAllocator::import_gl_buffer(unsigned buffer) {
    return status_of("import_gl_buffer", [&] {
        require(backend_ == Backend::GC, "a GL buffer needs a GCTensor");
        require(!loan(), "a MemoryGroup manages the tensor");
        gpu::GlesDevice& device = gles();
        require(glIsBuffer(buffer), "{} is not a buffer of the scheduler's context", buffer);
        GLint64 size = 0, mapped = 0;
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
        glGetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &size);
        glGetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_MAPPED, &mapped);
        require(mapped == 0, "buffer is mapped");
        const size_t needed = round_up(required_size(), gpu::GlesBuffer::granule);
        require(static_cast<size_t>(size) >= needed, "buffer has {} bytes, but the tensor needs {}, a multiple of {}",
                size, needed, gpu::GlesBuffer::granule);
        buffer_ = std::make_shared<gpu::GlesBuffer>(device, required_size(), buffer);
        info().set_is_resizable(false);
    });
}

} // namespace arm_compute
