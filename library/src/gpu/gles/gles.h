#pragma once

#include "gpu/device.h"
#include "gpu/gles/egl_context.h"

#include <GLES3/gl31.h>
// The extensions need the core header first.
#include <GLES2/gl2ext.h>

#include <optional>

namespace arm_compute::gpu {

class GlesDevice final : public Device {
public:
    GlesDevice(EglContext egl, bool is_callers);

    void launch(const Launch& launch) override;
    void finish() override;

    /// Comes before any GL call: makes the context current, and clears the errors that the caller left in it.
    void enter() const;
    /// A buffer may die on any thread, but only the context's can delete it.
    void release(GLuint buffer);
    /// NVIDIA's driver moves a buffer that gets mapped into host memory for good, where kernels run 50 times slower.
    bool maps_through_a_copy() const { return info_.driver.starts_with("NVIDIA"); }

private:
    struct Timed {
        GpuKernelRecord record;
        std::array<GLuint, 2> queries{};
    };

    std::shared_ptr<Buffer> create_buffer(size_t bytes) override;
    std::unique_ptr<Program> compile(const char* name, const std::string& source) override;
    std::unique_ptr<Program> load(const std::string& binary) override;
    void begin_timing(const Launch& launch);
    void report_times();

    EglContext egl_;
    bool is_callers_;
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
    /// Shaders address whole words and whole vectors, so a buffer ends on a multiple of this.
    static constexpr size_t granule = 16;

    /// A new buffer, or the caller's.
    GlesBuffer(GlesDevice& device, size_t bytes, GLuint imported = 0);
    ~GlesBuffer() override;

    void map() override;
    void unmap() override;
    GLuint handle() const { return handle_; }

private:
    GLuint create(GLenum usage) const;
    void copy(GLuint from, GLuint to) const;

    GlesDevice& device_;
    GLsizeiptr size_;
    GLuint handle_, staging_ = 0;
    std::optional<CountedAllocation> counted_; ///< Empty if the buffer is the caller's.
};

} // namespace arm_compute::gpu
