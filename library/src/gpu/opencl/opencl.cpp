#include "gpu/opencl/opencl.h"

#include "core/require.h"
#include "core/sizes.h"

namespace arm_compute::gpu {
namespace {

constexpr const char* build_options = "-cl-std=CL1.2 -w";

struct OpenClProgram final : Program {
    OpenClProgram(cl::Program built, const cl::Device& device) : program(std::move(built)) {
        cl_int code = CL_SUCCESS;
        kernel = cl::Kernel(program, "entry", &code);
        check_cl(code, "clCreateKernel");
        group_limit = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device);
        local_bytes = kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device);
    }

    size_t max_group_size() const override { return group_limit; }
    size_t shared_bytes() const override { return local_bytes; }
    std::string binary() const override {
        // There is one for each device of the context, but only ours was built.
        for (const std::vector<unsigned char>& bytes : program.getInfo<CL_PROGRAM_BINARIES>())
            if (!bytes.empty()) return {bytes.begin(), bytes.end()};
        return {};
    }

    cl::Program program;
    cl::Kernel kernel;
    size_t group_limit = 0, local_bytes = 0;
};

DeviceInfo describe(const cl::Device& device) {
    return {device.getInfo<CL_DEVICE_NAME>(),
            device.getInfo<CL_DEVICE_VERSION>(),
            device.getInfo<CL_DRIVER_VERSION>(),
            device.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_GPU,
            std::min<size_t>(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(), max_tensor_bytes),
            std::min(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                     device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0))};
}

} // namespace

void check_cl(cl_int code, const char* call) {
    require<LimitExceeded>(code != CL_MEM_OBJECT_ALLOCATION_FAILURE && code != CL_OUT_OF_HOST_MEMORY,
                           "{} ran out of memory (OpenCL error {})", call, code);
    require(code != CL_OUT_OF_RESOURCES,
            "{} failed: the device ran out of resources, or a kernel faulted (OpenCL error {})", call, code);
    require(code == CL_SUCCESS, "{} failed with OpenCL error {}", call, code);
}

OpenClBuffer::OpenClBuffer(OpenClDevice& device, cl::Buffer handle, size_t bytes, bool owned)
    : handle(std::move(handle)), device_(device), bytes_(bytes) {
    if (owned) counted_.emplace(Backend::CL, bytes);
}

OpenClBuffer::~OpenClBuffer() {
    if (mapped_) device_.queue.enqueueUnmapMemObject(handle, mapped_);
}

void OpenClBuffer::map() {
    cl_int code = CL_SUCCESS;
    void* const data =
        device_.queue.enqueueMapBuffer(handle, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes_, nullptr, nullptr, &code);
    check_cl(code, "clEnqueueMapBuffer");
    mapped_ = static_cast<uint8_t*>(data);
}

void OpenClBuffer::unmap() {
    check_cl(device_.queue.enqueueUnmapMemObject(handle, std::exchange(mapped_, nullptr)), "clEnqueueUnmapMemObject");
}

OpenClDevice::OpenClDevice(cl::Context context, cl::CommandQueue queue, cl::Device device)
    : context(std::move(context)), queue(std::move(queue)), device_(std::move(device)) {
    info_ = describe(device_);
    max_shared_bytes_ = device_.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    compute_units_ = device_.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
}

std::shared_ptr<Buffer> OpenClDevice::create_buffer(size_t bytes) {
    // Where the GPU shares the host's memory, this flag makes map() free; elsewhere it would leave the data on the
    // host.
    cl_bool unified = CL_FALSE;
    device_.getInfo(CL_DEVICE_HOST_UNIFIED_MEMORY, &unified);
    cl_int code = CL_SUCCESS;
    cl::Buffer handle(context, CL_MEM_READ_WRITE | (unified ? CL_MEM_ALLOC_HOST_PTR : 0), bytes, nullptr, &code);
    check_cl(code, "clCreateBuffer");
    return std::make_shared<OpenClBuffer>(*this, std::move(handle), bytes, true);
}

std::unique_ptr<Program> OpenClDevice::compile(const char* name, const std::string& source) {
    cl_int code = CL_SUCCESS;
    const cl::Program built(context, source, false, &code);
    check_cl(code, "clCreateProgramWithSource");
    code = built.build(std::vector{device_}, build_options);
    if (code != CL_SUCCESS)
        fail("the kernel {} did not build (OpenCL error {}):\n{}", name, code,
             built.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_));
    return std::make_unique<OpenClProgram>(built, device_);
}

std::unique_ptr<Program> OpenClDevice::load(const std::string& binary) {
    cl_int code = CL_SUCCESS;
    const cl::Program built(context, {device_}, {{binary.begin(), binary.end()}}, nullptr, &code);
    if (code != CL_SUCCESS || built.build(std::vector{device_}, build_options) != CL_SUCCESS) return nullptr;
    return std::make_unique<OpenClProgram>(built, device_);
}

void OpenClDevice::launch(const Launch& launch) {
    const std::scoped_lock lock(launch_mutex_);
    cl::Kernel& kernel = static_cast<OpenClProgram&>(launch.program).kernel;
    cl_uint index = 0;
    for (const Buffer* buffer : launch.buffers)
        check_cl(kernel.setArg(index++, static_cast<const OpenClBuffer*>(buffer)->handle), "clSetKernelArg");
    check_cl(kernel.setArg(index, launch.arguments.size_bytes(), launch.arguments.data()), "clSetKernelArg");
    std::optional<std::pair<GpuKernelRecord, cl::Event>> timed;
    if (launch.observed) timed.emplace(launch.record(Backend::CL), cl::Event());
    check_cl(queue.enqueueNDRangeKernel(kernel, cl::NullRange, {launch.groups[0] * launch.group_size, launch.groups[1]},
                                        {launch.group_size, 1}, nullptr, timed ? &timed->second : nullptr),
             "clEnqueueNDRangeKernel");
    if (timed) timed_.push_back(std::move(*timed));
}

void OpenClDevice::finish() {
    std::unique_lock lock(launch_mutex_);
    auto timed = std::exchange(timed_, {});
    lock.unlock();
    check_cl(queue.finish(), "clFinish");
    for (auto& [record, event] : timed) {
        std::array<cl_ulong, 4> times{}; // Queued, submitted, started, ended: the four queries are numbered in a row.
        for (cl_uint i = 0; i < times.size(); ++i)
            if (event.getProfilingInfo(CL_PROFILING_COMMAND_QUEUED + i, &times[i]) != CL_SUCCESS)
                record.unavailable = "the OpenCL queue has no profiling; create it with CL_QUEUE_PROFILING_ENABLE";
        // OpenCL 1.2 cannot read the device's clock, but both clocks saw the launch being queued.
        const auto on_host = [&, queued = record.queued](size_t i) {
            return queued + static_cast<int64_t>(times[i] - times[0]);
        };
        record.submitted = on_host(1);
        record.time = {on_host(2), on_host(3)};
        if (IObserver* const watcher = observer()) watcher->on_gpu_kernel(record);
    }
}

std::unique_ptr<Device> open_opencl(std::string_view name) {
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    std::vector<cl::Device> devices;
    for (const cl::Platform& platform : platforms) {
        std::vector<cl::Device> found;
        platform.getDevices(CL_DEVICE_TYPE_ALL, &found);
        devices.insert(devices.end(), found.begin(), found.end());
    }
    require<BackendUnavailable>(!devices.empty(), "no OpenCL driver offers a device (see /etc/OpenCL/vendors)");
    std::vector<DeviceInfo> infos(devices.size());
    std::ranges::transform(devices, infos.begin(), describe);
    const cl::Device& device = devices[choose_device(Backend::CL, infos, name)];

    cl_int code = CL_SUCCESS;
    const cl::Context context(device, nullptr, nullptr, nullptr, &code);
    require<BackendUnavailable>(code == CL_SUCCESS, "clCreateContext failed with OpenCL error {}", code);
    cl::CommandQueue queue(context, device, CL_QUEUE_PROFILING_ENABLE, &code);
    if (code != CL_SUCCESS) queue = cl::CommandQueue(context, device, 0, &code);
    require<BackendUnavailable>(code == CL_SUCCESS, "clCreateCommandQueue failed with OpenCL error {}", code);
    return std::make_unique<OpenClDevice>(context, queue, device);
}

} // namespace arm_compute::gpu
