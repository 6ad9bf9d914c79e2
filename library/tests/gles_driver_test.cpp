#ifdef ARM_COMPUTE_WITH_GLES
#include "arm_compute/runtime/GLES_COMPUTE/GCScheduler.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCTensor.h"
#include "gpu/gles/gles.h"
#include "library/tests/gpu_support.h"

#include <dlfcn.h>

// These stand between the library and the real driver, and fail when they are told to.
namespace {

struct Driver {
    GLenum next_error = GL_NO_ERROR;
    const char* other_source = nullptr;
    bool refuses_displays = false;
} driver;

} // namespace

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
GLenum glGetError() {
    return driver.next_error != GL_NO_ERROR ? std::exchange(driver.next_error, GL_NO_ERROR) : REAL(glGetError)();
}

GLuint glCreateShaderProgramv(GLenum type, GLsizei count, const GLchar* const* texts) {
    return REAL(glCreateShaderProgramv)(type, count, driver.other_source ? &driver.other_source : texts);
}

EGLBoolean eglInitialize(EGLDisplay display, EGLint* major, EGLint* minor) {
    return driver.refuses_displays ? EGL_FALSE : REAL(eglInitialize)(display, major, minor);
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

namespace arm_compute::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class GlesDriver : public DriverTest {
protected:
    void TearDown() override { driver = {}; }
};
INSTANTIATE_TEST_SUITE_P(, GlesDriver, testing::Values(Backend::GC), [](const auto&) { return "GC"; });

TEST_P(GlesDriver, ItNeedsNoDisplayAndSaysSoIfNothingWorks) {
    in_a_new_process([&] {
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "EGL_PLATFORM"}) unsetenv(name);
        driver.refuses_displays = true;
        EXPECT_THAT([&] { expect_to_work(); }, ThrowsMessage<BackendUnavailable>(HasSubstr("no EGL driver")));
        driver.refuses_displays = false;
        expect_to_work();
    });
}

TEST_P(GlesDriver, ATensorPastTheStorageBlockLimitIsRefused) {
    in_a_new_process([&] {
        open_device(Backend::GC, {.minimum_limits = true});
        const TensorInfo info({(1 << 25) + 1}, 1, DataType::F32);
        const auto refused = ThrowsMessage<LimitExceeded>(HasSubstr("134217728"));
        EXPECT_THAT([&] { make_tensor(Backend::GC, info); }, refused);
        EXPECT_THAT([&] { take_absolute(*make_tensor(Backend::GC, info, false)); }, refused);
    });
}

TEST_P(GlesDriver, AFailedBuildShowsTheLogAndIsNotRemembered) {
    in_a_new_process([&] {
        setenv("ARM_COMPUTE_CACHE_DIR", "off", 1);
        driver.other_source = "#version 310 es\n#error the compiler says no\n";
        EXPECT_THAT([&] { expect_to_work(); }, FailsWith("the compiler says no"));
        driver.other_source = nullptr;
        expect_to_work();
    });
}

TEST_P(GlesDriver, LackOfMemoryAndAResetAreErrors) {
    const auto values = floats({4});
    driver.next_error = GL_OUT_OF_MEMORY;
    EXPECT_THAT([&] { floats({4}); }, ThrowsMessage<LimitExceeded>(HasSubstr("out of GPU memory")));
    driver.next_error = GL_CONTEXT_LOST_KHR;
    EXPECT_THAT([&] { sync(Backend::GC); }, FailsWith("the GPU was reset"));
    expect_to_work();
}

TEST_P(GlesDriver, TheCallersContextAndBufferAreSharedNotCopied) {
    in_a_new_process([&] {
        EXPECT_THAT([] { GCScheduler::get().init_with_current_context(); }, FailsWith("no current EGL context"));
        gpu::create_headless_context("").bind();
        GCScheduler::get().init_with_current_context();
        std::array<float, 4> values{-1, 2, -3, -4};
        GLuint buffer = 0;
        glGenBuffers(1, &buffer);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, sizeof values, values.data(), GL_STATIC_DRAW);
        {
            GCTensor tensor;
            tensor.allocator()->init(TensorInfo({5}, 1, DataType::F32));
            EXPECT_THAT(tensor.allocator()->import_gl_buffer(buffer).error_description(), HasSubstr("needs 32"));
            tensor.allocator()->init(TensorInfo({3}, 1, DataType::F32));
            EXPECT_THAT(tensor.allocator()->import_gl_buffer(999).error_description(), HasSubstr("not a buffer"));
            ASSERT_TRUE(tensor.allocator()->import_gl_buffer(buffer));
            glEnable(0); // A mistake of the caller's, which is none of the library's.
            take_absolute(tensor);
            tensor.map();
        }
        GCScheduler::get().memory_barrier();
        const void* const data = glMapBufferRange(GL_ARRAY_BUFFER, 0, sizeof values, GL_MAP_READ_BIT);
        ASSERT_NE(data, nullptr) << "the buffer outlives the tensor, unmapped";
        std::memcpy(values.data(), data, sizeof values);
        EXPECT_THAT(values, ElementsAre(1, 2, 3, -4));
    });
}

} // namespace
} // namespace arm_compute::test
#endif
