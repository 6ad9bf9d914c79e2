#include "gpu/gles/gles.h"

#include "core/require.h"
#include "core/sizes.h"

#include <cstring>

namespace arm_compute::gpu {
namespace {

void check_gl(const char* call) {
    const GLenum code = glGetError();
    require<LimitExceeded>(code != GL_OUT_OF_MEMORY, "{} ran out of GPU memory", call);
    require(code != GL_CONTEXT_LOST_KHR, "the GPU was reset during {}, and all its buffers are lost", call);
    require(code == GL_NO_ERROR, "{} failed with GL error {:#x}", call, code);
}

bool timer_was_disturbed() {
    GLint disjoint = 0;
    glGetIntegerv(GL_GPU_DISJOINT_EXT, &disjoint); // Reading clears it.
    return disjoint != 0;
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

} // namespace

GlesDevice::GlesDevice(EglContext egl, bool is_callers) : egl_(egl), is_callers_(is_callers) {
    egl_.bind();
    info_ = describe_current_context();
    require<BackendUnavailable>(info_.max_group_size > 0, "the context is '{}', but compute needs OpenGL ES 3.1",
                                info_.version);
    GLint shared_bytes = 0;
    glGetIntegerv(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE, &shared_bytes);
    max_shared_bytes_ = static_cast<size_t>(shared_bytes);
    if (gl_string(GL_EXTENSIONS).find("GL_EXT_disjoint_timer_query") == std::string::npos) return;
    query_counter_ = reinterpret_cast<PFNGLQUERYCOUNTEREXTPROC>(eglGetProcAddress("glQueryCounterEXT"));
    query_result_ = reinterpret_cast<PFNGLGETQUERYOBJECTI64VEXTPROC>(eglGetProcAddress("glGetQueryObjecti64vEXT"));
    glGetQueryiv(GL_TIMESTAMP_EXT, GL_QUERY_COUNTER_BITS_EXT, &timestamp_bits_);
}

void GlesDevice::enter() const {
    egl_.bind();
    if (!is_callers_) return;
    // The caller's own mistakes are not ours to report, and would hide ours. GL has one flag for each kind of error.
    for (int flags = 8; flags > 0 && glGetError() != GL_NO_ERROR; --flags) {
    }
}

std::shared_ptr<Buffer> GlesDevice::create_buffer(size_t bytes) {
    return std::make_shared<GlesBuffer>(*this, bytes);
}

void GlesDevice::release(GLuint buffer) {
    const std::scoped_lock lock(released_mutex_);
    released_.push_back(buffer);
    if (eglGetCurrentContext() != egl_.context) return;
    glDeleteBuffers(static_cast<GLsizei>(released_.size()), released_.data());
    released_.clear();
}

std::unique_ptr<Program> GlesDevice::compile(const char* name, const std::string& source) {
    enter();
    const char* const text = source.c_str();
    auto program = std::make_unique<GlesProgram>();
    program->handle = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
    check_gl("glCreateShaderProgramv");
    if (program->is_linked()) return program;
    std::array<char, 4096> log{};
    glGetProgramInfoLog(program->handle, log.size(), nullptr, log.data());
    glDeleteProgram(program->handle);
    fail("the kernel {} did not build:\n{}", name, log.data());
}

std::unique_ptr<Program> GlesDevice::load(const std::string& binary) {
    GLenum format = 0;
    if (binary.size() <= sizeof format) return nullptr;
    std::memcpy(&format, binary.data(), sizeof format);
    enter();
    auto program = std::make_unique<GlesProgram>();
    program->handle = glCreateProgram();
    glProgramBinary(program->handle, format, binary.data() + sizeof format,
                    static_cast<GLsizei>(binary.size() - sizeof format));
    if (glGetError() == GL_NO_ERROR && program->is_linked()) return program;
    glDeleteProgram(program->handle);
    return nullptr;
}

void GlesDevice::launch(const Launch& launch) {
    enter();
    glUseProgram(static_cast<GlesProgram&>(launch.program).handle);
    glUniform4iv(0, static_cast<GLsizei>(launch.arguments.size() / 4), launch.arguments.data());
    for (GLuint i = 0; i < launch.buffers.size(); ++i)
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, static_cast<const GlesBuffer*>(launch.buffers[i])->handle());
    // A binding that failed has left the last kernel's buffer in its place.
    check_gl("binding a kernel's buffers");
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    if (launch.observed) begin_timing(launch);
    glDispatchCompute(static_cast<GLuint>(launch.groups[0]), static_cast<GLuint>(launch.groups[1]), 1);
    if (launch.observed && timestamp_bits_ > 0) query_counter_(timed_.back().queries[1], GL_TIMESTAMP_EXT);
    check_gl("glDispatchCompute");
}

void GlesDevice::finish() {
    enter();
    glFinish();
    check_gl("the queued kernels");
    if (!timed_.empty()) report_times();
}

void GlesDevice::begin_timing(const Launch& launch) {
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

void GlesDevice::report_times() {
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

GlesBuffer::GlesBuffer(GlesDevice& device, size_t bytes, GLuint imported)
    : device_(device), size_(static_cast<GLsizeiptr>(round_up(bytes, granule))), handle_(imported) {
    if (imported != 0) return;
    device.enter();
    handle_ = create(GL_STATIC_COPY);
    counted_.emplace(Backend::GC, bytes);
}

GlesBuffer::~GlesBuffer() {
    if (!counted_ && mapped_) status_of("unmap", [&] { GlesBuffer::unmap(); }); // The caller's buffer lives on.
    if (counted_) device_.release(handle_);
    if (staging_ != 0) device_.release(staging_);
}

void GlesBuffer::map() {
    device_.enter();
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    if (device_.maps_through_a_copy()) {
        if (staging_ == 0) staging_ = create(GL_STREAM_READ);
        copy(handle_, staging_);
    }
    glBindBuffer(GL_COPY_WRITE_BUFFER, staging_ != 0 ? staging_ : handle_);
    void* const data = glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, size_, GL_MAP_READ_BIT | GL_MAP_WRITE_BIT);
    check_gl("glMapBufferRange");
    mapped_ = static_cast<uint8_t*>(data);
}

void GlesBuffer::unmap() {
    device_.enter();
    mapped_ = nullptr;
    glBindBuffer(GL_COPY_WRITE_BUFFER, staging_ != 0 ? staging_ : handle_);
    const bool intact = glUnmapBuffer(GL_COPY_WRITE_BUFFER) != GL_FALSE;
    check_gl("glUnmapBuffer");
    require(intact, "the driver lost the buffer's contents while it was mapped");
    if (staging_ != 0) copy(staging_, handle_);
}

GLuint GlesBuffer::create(GLenum usage) const {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, size_, nullptr, usage);
    try {
        check_gl("glBufferData");
    } catch (const Error&) {
        glDeleteBuffers(1, &buffer);
        throw;
    }
    return buffer;
}

void GlesBuffer::copy(GLuint from, GLuint to) const {
    glBindBuffer(GL_COPY_READ_BUFFER, from);
    glBindBuffer(GL_COPY_WRITE_BUFFER, to);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, size_);
    check_gl("glCopyBufferSubData");
}

std::unique_ptr<Device> open_gles(std::string_view name) {
    return std::make_unique<GlesDevice>(create_headless_context(name), false);
}

} // namespace arm_compute::gpu
