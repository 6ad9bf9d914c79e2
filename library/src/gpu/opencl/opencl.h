#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "gpu/device.h"

#include <optional>

namespace arm_compute::gpu {

/// Throws, naming `call`, unless `code` is CL_SUCCESS.
void check_cl(cl_int code, const char* call);

class OpenClDevice final : public Device {
public:
    OpenClDevice(cl::Context context, cl::CommandQueue queue, cl::Device device);

    void launch(const Launch& launch) override;
    void finish() override;

    cl::Context context;
    cl::CommandQueue queue;

private:
    std::shared_ptr<Buffer> create_buffer(size_t bytes) override;
    std::unique_ptr<Program> compile(const char* name, const std::string& source) override;
    std::unique_ptr<Program> load(const std::string& binary) override;

    cl::Device device_;
    std::mutex launch_mutex_; ///< A kernel's arguments are shared by all who launch it.
    std::vector<std::pair<GpuKernelRecord, cl::Event>> timed_;
};

class OpenClBuffer final : public Buffer {
public:
    OpenClBuffer(OpenClDevice& device, cl::Buffer handle, size_t bytes, bool owned);
    ~OpenClBuffer() override;

    void map() override;
    void unmap() override;

    const cl::Buffer handle;

private:
    OpenClDevice& device_;
    size_t bytes_;
    std::optional<CountedAllocation> counted_;
};

} // namespace arm_compute::gpu
