#include "gpu/gles/egl_context.h"

#include "core/require.h"
#include "gpu/device.h"

#include <EGL/eglext.h>
#include <GLES3/gl31.h>

#include <optional>

namespace arm_compute::gpu {
namespace {

/// One display per EGL device; or, for drivers without that extension, the surfaceless and the default display.
std::vector<EGLDisplay> displays() {
    const auto query_devices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto platform_display =
        reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(eglGetProcAddress("eglGetPlatformDisplayEXT"));
    std::array<EGLDeviceEXT, 32> devices{};
    EGLint count = 0;
    if (query_devices && platform_display) query_devices(devices.size(), devices.data(), &count);
    std::vector<EGLDisplay> found;
    for (EGLDeviceEXT device : std::span(devices).first(static_cast<size_t>(count)))
        found.push_back(platform_display(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    if (!found.empty()) return found;
    if (platform_display)
        found.push_back(platform_display(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr));
    found.push_back(eglGetDisplay(EGL_DEFAULT_DISPLAY));
    return found;
}

std::optional<EglContext> create_context(EGLDisplay display) {
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_ES_API))
        return {};
    constexpr std::array<EGLint, 5> wanted{EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_SURFACE_TYPE, 0, EGL_NONE};
    // Unless it asks, a context never hears that the GPU was reset, and reads whatever its buffers hold then.
    std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                     3,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     1,
                                     EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT,
                                     EGL_LOSE_CONTEXT_ON_RESET_EXT,
                                     EGL_NONE};
    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint configs = 0;
    eglChooseConfig(display, wanted.data(), &config, 1, &configs);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
    attributes[4] = EGL_NONE;
    if (context == EGL_NO_CONTEXT) context = eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
    if (context == EGL_NO_CONTEXT) return {};
    if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) return EglContext{display, context};
    eglDestroyContext(display, context);
    return {};
}

} // namespace

std::string gl_string(unsigned name) {
    const GLubyte* const text = glGetString(name);
    return text ? reinterpret_cast<const char*>(text) : "";
}

void EglContext::bind() const {
    if (eglGetCurrentContext() != context && !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        fail("the GLES context cannot be made current (EGL error {:#x}); it belongs to the thread that opened it",
             eglGetError());
}

DeviceInfo describe_current_context() {
    GLint64 block_bytes = 0;
    GLint invocations = 0, width = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    glGetIntegerv(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS, &invocations);
    glGetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_SIZE, 0, &width);
    const std::string name = gl_string(GL_RENDERER);
    const bool software = name.starts_with("llvmpipe") || name.starts_with("softpipe");
    return {name,
            gl_string(GL_VERSION),
            gl_string(GL_VENDOR),
            !software,
            std::min(static_cast<size_t>(block_bytes) / 16 * 16, max_tensor_bytes),
            static_cast<size_t>(std::min(invocations, width))};
}

EglContext create_headless_context(std::string_view name) {
    std::vector<EglContext> contexts;
    std::vector<DeviceInfo> infos;
    for (EGLDisplay display : displays())
        if (const auto context = create_context(display)) {
            contexts.push_back(*context);
            infos.push_back(describe_current_context());
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
    require<BackendUnavailable>(!contexts.empty(), "no EGL driver offers an OpenGL ES 3.1 context without a display");
    const size_t chosen = choose_device(Backend::GC, infos, name);
    for (size_t i = 0; i < contexts.size(); ++i)
        if (i != chosen) eglDestroyContext(contexts[i].display, contexts[i].context);
    return contexts[chosen];
}

} // namespace arm_compute::gpu
