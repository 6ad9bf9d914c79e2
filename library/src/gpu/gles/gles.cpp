#include "arm_compute/core/GLES_COMPUTE/IGCTensor.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCScheduler.h"
#include "core/require.h"
#include "core/sizes.h"
#include "gpu/device.h"
#include "gpu/gles/egl_context.h"

#include <GLES3/gl31.h>
// The extensions need the core header first.
#include <GLES2/gl2ext.h>

#include <cstring>

namespace arm_compute {
namespace gpu {
namespace {

void check_gl(const char* call) {
    const GLenum code = glGetError();
    require<LimitExceeded>(code != GL_OUT_OF_MEMORY, "{} ran out of GPU memory", call);
    require(code == GL_NO_ERROR, "{} failed with GL error {:#x}", call, code);
}

struct GlesProgram final : Program {
    size_t max_group_size() const override { return SIZE_MAX; } // One that links can run.
    size_t shared_bytes() const override { return 0; }
    bool is_linked() const {
        GLint linked = GL_FALSE;
        glGetProgramiv(handle, GL_LINK_STATUS, &linked);
        return linked != GL_FALSE;
    }
    /// The binary's format, and then its bytes.
    std::string binary() const override {
        GLint size = 0;
        glGetProgramiv(handle, GL_PROGRAM_BINARY_LENGTH, &size);
        if (size <= 0) return {};
        GLenum format = 0;
        std::string bytes(sizeof format + static_cast<size_t>(size), '\0');
        glGetProgramBinary(handle, size, nullptr, &format, bytes.data() + sizeof format);
        std::memcpy(bytes.data(), &format, sizeof format);
        return glGetError() == GL_NO_ERROR ? bytes : "";
    }

    GLuint handle = 0;
};

class GlesDevice final : public Device {
public:
    explicit GlesDevice(EglContext egl) : egl(egl) {
        egl.bind();
        info_ = describe_current_context();
        require<BackendUnavailable>(info_.max_group_size > 0, "the context is '{}', but compute needs OpenGL ES 3.1",
                                    info_.version);
        GLint shared_bytes = 0;
        glGetIntegerv(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE, &shared_bytes);
        max_shared_bytes_ = static_cast<size_t>(shared_bytes);
        if (std::strstr(reinterpret_cast<const char*>(glGetString(GL_EXTENSIONS)), "GL_EXT_disjoint_timer_query")) {
            query_counter_ = reinterpret_cast<PFNGLQUERYCOUNTEREXTPROC>(eglGetProcAddress("glQueryCounterEXT"));
            query_result_ =
                reinterpret_cast<PFNGLGETQUERYOBJECTI64VEXTPROC>(eglGetProcAddress("glGetQueryObjecti64vEXT"));
            glGetQueryiv(GL_TIMESTAMP_EXT, GL_QUERY_COUNTER_BITS_EXT, &timestamp_bits_);
        }
    }

    void launch(const Launch& launch) override {
        egl.bind();
        glUseProgram(static_cast<GlesProgram&>(launch.program).handle);
        glUniform4iv(0, static_cast<GLsizei>(launch.arguments.size() / 4), launch.arguments.data());
        bind_buffers(launch.buffers);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        if (launch.observed) begin_timing(launch);
        glDispatchCompute(static_cast<GLuint>(launch.groups[0]), static_cast<GLuint>(launch.groups[1]), 1);
        if (launch.observed && timestamp_bits_ > 0) query_counter_(timed_.back().queries[1], GL_TIMESTAMP_EXT);
        check_gl("glDispatchCompute");
    }

    void finish() override {
        egl.bind();
        glFinish();
        if (!timed_.empty()) report_times();
    }

    /// A buffer may die on any thread, but only the context's can delete it.
    void release(GLuint buffer) {
        const std::scoped_lock lock(released_mutex_);
        released_.push_back(buffer);
        if (eglGetCurrentContext() != egl.context) return;
        glDeleteBuffers(static_cast<GLsizei>(released_.size()), released_.data());
        released_.clear();
    }

    const EglContext egl;
    /// NVIDIA's driver moves a buffer that gets mapped into host memory for good, where kernels run 50 times slower.
    bool maps_through_a_copy() const { return info_.driver.starts_with("NVIDIA"); }

private:
    struct Timed {
        GpuKernelRecord record;
        std::array<GLuint, 2> queries{};
    };

    std::shared_ptr<Buffer> create_buffer(size_t bytes) override;
    static void bind_buffers(std::span<Buffer* const> buffers);

    std::unique_ptr<Program> compile(const char* name, const std::string& source) override {
        egl.bind();
        const char* const text = source.c_str();
        auto program = std::make_unique<GlesProgram>();
        program->handle = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
        if (!program->is_linked()) {
            std::array<char, 4096> log{};
            glGetProgramInfoLog(program->handle, log.size(), nullptr, log.data());
            fail("the kernel {} did not build:\n{}", name, log.data());
        }
        return program;
    }

    std::unique_ptr<Program> load(const std::string& binary) override {
        GLenum format = 0;
        if (binary.size() <= sizeof format) return nullptr;
        std::memcpy(&format, binary.data(), sizeof format);
        egl.bind();
        auto program = std::make_unique<GlesProgram>();
        program->handle = glCreateProgram();
        glProgramBinary(program->handle, format, binary.data() + sizeof format,
                        static_cast<GLsizei>(binary.size() - sizeof format));
        if (glGetError() == GL_NO_ERROR && program->is_linked()) return program;
        glDeleteProgram(program->handle);
        return nullptr;
    }

    static bool timer_was_disturbed() {
        GLint disjoint = 0;
        glGetIntegerv(GL_GPU_DISJOINT_EXT, &disjoint); // Reading clears it.
        return disjoint != 0;
    }

    void begin_timing(const Launch& launch) {
        Timed& timed = timed_.emplace_back(launch.record(Backend::GC));
        if (timestamp_bits_ == 0) return;
        if (timed_.size() == 1) {
            timer_was_disturbed();
            GLint64 device_now = 0;
            glGetInteger64v(GL_TIMESTAMP_EXT, &device_now);
            host_minus_device_ = now_ns() - device_now;
        }
        glGenQueries(2, timed.queries.data());
        query_counter_(timed.queries[0], GL_TIMESTAMP_EXT);
    }

    void report_times() {
        const bool disturbed = timestamp_bits_ > 0 && timer_was_disturbed();
        for (auto& [record, queries] : std::exchange(timed_, {})) {
            if (timestamp_bits_ > 0) {
                std::array<GLint64, 2> times{};
                for (size_t i = 0; i < 2; ++i) query_result_(queries[i], GL_QUERY_RESULT, &times[i]);
                glDeleteQueries(2, queries.data());
                record.time = {times[0] + host_minus_device_, times[1] + host_minus_device_};
            }
            if (timestamp_bits_ == 0) record.unavailable = "the driver has no GL_EXT_disjoint_timer_query timestamps";
            if (disturbed) record.unavailable = "the GPU's timer was disturbed during the run";
            if (IObserver* const watcher = observer()) watcher->on_gpu_kernel(record);
        }
    }

    PFNGLQUERYCOUNTEREXTPROC query_counter_ = nullptr;
    PFNGLGETQUERYOBJECTI64VEXTPROC query_result_ = nullptr;
    GLint timestamp_bits_ = 0;
    int64_t host_minus_device_ = 0;
    std::vector<Timed> timed_;
    std::mutex released_mutex_;
    std::vector<GLuint> released_;
};

class GlesBuffer final : public Buffer {
public:
    /// Rounded up, since shaders address whole words and whole vectors.
    GlesBuffer(GlesDevice& device, size_t bytes)
        : device_(device), size_(static_cast<GLsizeiptr>(round_up(bytes, 16))), counted_(Backend::GC, bytes) {
        device.egl.bind();
        glGenBuffers(1, &handle);
    }
    ~GlesBuffer() override {
        device_.release(handle);
        device_.release(staging_);
    }

    void reserve() { reserve(handle, GL_STATIC_COPY); }

    void map() override {
        device_.egl.bind();
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        if (device_.maps_through_a_copy()) {
            if (staging_ == 0) {
                glGenBuffers(1, &staging_);
                reserve(staging_, GL_STREAM_READ);
            }
            copy(handle, staging_);
        }
        glBindBuffer(GL_COPY_WRITE_BUFFER, staging_ != 0 ? staging_ : handle);
        mapped_ =
            static_cast<uint8_t*>(glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, size_, GL_MAP_READ_BIT | GL_MAP_WRITE_BIT));
        check_gl("glMapBufferRange");
    }

    void unmap() override {
        device_.egl.bind();
        mapped_ = nullptr;
        glBindBuffer(GL_COPY_WRITE_BUFFER, staging_ != 0 ? staging_ : handle);
        require(glUnmapBuffer(GL_COPY_WRITE_BUFFER), "the driver lost the buffer's contents while it was mapped");
        if (staging_ != 0) copy(staging_, handle);
    }

    GLuint handle = 0;

private:
    void reserve(GLuint buffer, GLenum usage) const {
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
        glBufferData(GL_COPY_WRITE_BUFFER, size_, nullptr, usage);
        check_gl("glBufferData");
    }

    void copy(GLuint from, GLuint to) const {
        glBindBuffer(GL_COPY_READ_BUFFER, from);
        glBindBuffer(GL_COPY_WRITE_BUFFER, to);
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, size_);
        check_gl("glCopyBufferSubData");
    }

    GLuint staging_ = 0;

    GlesDevice& device_;
    GLsizeiptr size_;
    CountedAllocation counted_;
};

std::shared_ptr<Buffer> GlesDevice::create_buffer(size_t bytes) {
    auto buffer = std::make_shared<GlesBuffer>(*this, bytes);
    buffer->reserve();
    return buffer;
}

void GlesDevice::bind_buffers(std::span<Buffer* const> buffers) {
    for (GLuint i = 0; i < buffers.size(); ++i)
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, static_cast<const GlesBuffer*>(buffers[i])->handle);
}

} // namespace

std::unique_ptr<Device> open_gles(std::string_view name) {
    return std::make_unique<GlesDevice>(create_headless_context(name));
}

} // namespace gpu

GCScheduler& GCScheduler::get() {
    static GCScheduler scheduler;
    return scheduler;
}

void GCScheduler::init(void* display, void* context) {
    require(display && context, "GCScheduler::init: display or context is null");
    gpu::adopt_device(Backend::GC, std::make_unique<gpu::GlesDevice>(gpu::EglContext{display, context}));
}

bool GCScheduler::is_initialised() const {
    return gpu::opened_device(Backend::GC) != nullptr;
}

void GCScheduler::memory_barrier() {
    static_cast<gpu::GlesDevice&>(gpu::device(Backend::GC)).egl.bind();
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

unsigned IGCTensor::gc_buffer() const {
    require(device_buffer(), "gc_buffer: the tensor is not allocated");
    return static_cast<const gpu::GlesBuffer*>(device_buffer())->handle;
}

} // namespace arm_compute
