#pragma once

#include "arm_compute/runtime/Devices.h"
#include "runtime/observer.h"

#include <map>
#include <memory>
#include <mutex>

// All that the library asks of a GPU. opencl/ and gles/ implement it.
namespace arm_compute::gpu {

/// What GLES 3.1 guarantees; every kernel can keep to it on every device.
inline constexpr size_t max_buffers = 4, preferred_group_size = 128, max_groups_per_dimension = 65535;
inline constexpr size_t guaranteed_shared_bytes = 16 << 10;
/// OpenCL guarantees 1,024 bytes of parameters, which the buffers' addresses share.
inline constexpr size_t max_arguments = (1024 - 8 * max_buffers) / 4;
/// Kernels index with 32-bit signed integers, and may step a little past the end before they test.
inline constexpr size_t max_tensor_bytes = (size_t{1} << 31) - (1 << 20);

class Buffer {
public:
    virtual ~Buffer() = default;

    /// Waits for queued work.
    virtual void map() = 0;
    virtual void unmap() = 0;
    /// Null unless mapped.
    uint8_t* mapped() const { return mapped_; }

protected:
    uint8_t* mapped_ = nullptr;
};

/// A kernel named `entry`, whose parameters are its buffers and then an array of 32-bit arguments.
class Program {
public:
    virtual ~Program() = default;
    /// May be less than the size it was compiled for, which then cannot be launched.
    virtual size_t max_group_size() const = 0;
    /// 0 if the driver does not tell.
    virtual size_t shared_bytes() const = 0;
    /// What Device::load() takes. Empty if the driver gives none.
    virtual std::string binary() const = 0;
};

struct Launch {
    const char* name;
    Program& program;
    std::span<Buffer* const> buffers;
    std::span<const int32_t> arguments; ///< A multiple of four.
    size_t group_size;
    std::array<size_t, 2> groups;
    bool observed; ///< Whether the observer gets its times.

    GpuKernelRecord record(Backend backend) const;
};

class Device {
public:
    virtual ~Device() = default;

    const DeviceInfo& info() const { return info_; }
    /// The API, device and driver, as the tuner's file and the program cache name them.
    std::string identity() const;
    /// A work-group's shared memory.
    size_t max_shared_bytes() const { return max_shared_bytes_; }
    /// 0 if the driver does not tell, as most GLES ones do not.
    size_t compute_units() const { return compute_units_; }
    void clamp_to_minimum_limits();
    /// Throws LimitExceeded past the device's largest buffer.
    std::shared_ptr<Buffer> allocate(size_t bytes);
    /// Compiles on first use, and keeps the result for the life of the process.
    Program& program(const char* name, const std::string& source);

    virtual void launch(const Launch& launch) = 0;
    /// Waits for the queue, and gives the observer the times of its kernels.
    virtual void finish() = 0;

protected:
    virtual std::shared_ptr<Buffer> create_buffer(size_t bytes) = 0;
    virtual std::unique_ptr<Program> compile(const char* name, const std::string& source) = 0;
    /// Null if the driver refuses the binary.
    virtual std::unique_ptr<Program> load(const std::string& binary) = 0;

    DeviceInfo info_;
    size_t max_shared_bytes_ = guaranteed_shared_bytes, compute_units_ = 0;

private:
    std::mutex programs_mutex_;
    std::map<std::string, std::unique_ptr<Program>> programs_;
};

/// The back end's device, opened on first use.
Device& device(Backend backend, const DeviceOptions& options = {});
/// Null until one is open.
Device* opened_device(Backend backend);
/// Makes a device built from the caller's own context the back end's.
void adopt_device(Backend backend, std::unique_ptr<Device> device);

/// Of the devices whose name holds `wanted`, the first GPU, or else the first. Throws BackendUnavailable.
size_t choose_device(Backend backend, std::span<const DeviceInfo> candidates, std::string_view wanted);

std::unique_ptr<Device> open_opencl(std::string_view name);
std::unique_ptr<Device> open_gles(std::string_view name);

} // namespace arm_compute::gpu
