#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "core/require.h"
#include "gpu/opencl/opencl.h"

#include <dlfcn.h>

namespace arm_compute {
namespace {

gpu::OpenClDevice& opencl() {
    return static_cast<gpu::OpenClDevice&>(gpu::device(Backend::CL));
}

/// OpenCL 2.0's shared virtual memory, looked up at run time so that a 1.2 loader still serves.
namespace svm {
constexpr cl_device_info capabilities_query = 0x1053;
constexpr cl_bitfield coarse_grained = 1, fine_grained = 2, fine_grained_flag = 1 << 10;
const auto allocate =
    reinterpret_cast<void* (*)(cl_context, cl_bitfield, size_t, cl_uint)>(dlsym(RTLD_DEFAULT, "clSVMAlloc"));
const auto release = reinterpret_cast<void (*)(cl_context, void*)>(dlsym(RTLD_DEFAULT, "clSVMFree"));

cl_bitfield capabilities() {
    cl_bitfield bits = 0;
    if (allocate && release) opencl().queue.getInfo<CL_QUEUE_DEVICE>().getInfo(capabilities_query, &bits);
    return bits;
}
} // namespace svm

} // namespace

CLScheduler& CLScheduler::get() {
    static CLScheduler scheduler;
    return scheduler;
}

void CLScheduler::init(const cl::Context& context, const cl::CommandQueue& queue, const cl::Device& device,
                       CLTuner* tuner) {
    require(context() && queue() && device(), "CLScheduler::init: context, queue or device is null");
    require((queue.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0,
            "CLScheduler::init: queue is out of order, but functions need an in-order one");
    require(queue.getInfo<CL_QUEUE_CONTEXT>()() == context() && queue.getInfo<CL_QUEUE_DEVICE>()() == device(),
            "CLScheduler::init: queue belongs to another context or device");
    gpu::adopt_device(Backend::CL, std::make_unique<gpu::OpenClDevice>(context, queue, device));
    if (tuner) set_tuner(tuner);
}

bool CLScheduler::is_initialised() const {
    return gpu::opened_device(Backend::CL) != nullptr;
}

cl::Context& CLScheduler::context() {
    return opencl().context;
}

cl::CommandQueue& CLScheduler::queue() {
    return opencl().queue;
}

cl::Event CLScheduler::enqueue_sync_event() {
    cl::Event event;
    gpu::check_cl(queue().enqueueMarkerWithWaitList(nullptr, &event), "clEnqueueMarkerWithWaitList");
    return event;
}

bool CLScheduler::has_shared_virtual_memory() const {
    return (svm::capabilities() & svm::coarse_grained) != 0;
}

cl::Buffer CLScheduler::allocate_shared_virtual_memory(size_t bytes) {
    const DeviceInfo& device = opencl().info();
    require(has_shared_virtual_memory(), "{} has no shared virtual memory", device.name);
    require<LimitExceeded>(bytes > 0 && bytes <= device.max_buffer_bytes, "a buffer on {} holds 1 to {} bytes, not {}",
                           device.name, device.max_buffer_bytes, bytes);
    const cl_bitfield grain = (svm::capabilities() & svm::fine_grained) != 0 ? svm::fine_grained_flag : 0;
    constexpr auto release = [](void* memory) { svm::release(opencl().context(), memory); };
    std::unique_ptr<void, decltype(release)> memory(svm::allocate(context()(), CL_MEM_READ_WRITE | grain, bytes, 0));
    require<LimitExceeded>(memory != nullptr, "clSVMAlloc found no room for {} bytes", bytes);
    cl_int code = CL_SUCCESS;
    cl::Buffer buffer(context(), CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, memory.get(), &code);
    gpu::check_cl(code, "clCreateBuffer");
    gpu::check_cl(buffer.setDestructorCallback([](cl_mem, void* owned) { decltype(release)()(owned); }, memory.get()),
                  "clSetMemObjectDestructorCallback");
    std::ignore = memory.release();
    return buffer;
}

const cl::Buffer& ICLTensor::cl_buffer() const {
    require(device_buffer(), "cl_buffer: the tensor is not allocated");
    return static_cast<const gpu::OpenClBuffer*>(device_buffer())->handle;
}

Status GpuTensorAllocator::import_memory(const cl::Buffer& buffer) {
    return status_of("import_memory", [&] {
        require(backend_ == Backend::CL, "an OpenCL buffer needs a CLTensor");
        require(!loan(), "a MemoryGroup manages the tensor");
        require(buffer(), "buffer is null");
        require(buffer.getInfo<CL_MEM_CONTEXT>()() == opencl().context(), "buffer belongs to another context");
        // Kernels move 16 bytes at a time, and some drivers give them the host's address as it is.
        require(reinterpret_cast<uintptr_t>(buffer.getInfo<CL_MEM_HOST_PTR>()) % 16 == 0,
                "buffer's host memory is not aligned to 16 bytes");
        const size_t size = buffer.getInfo<CL_MEM_SIZE>();
        require(size >= required_size(), "buffer has {} bytes, but the tensor needs {}", size, required_size());
        buffer_ = std::make_shared<gpu::OpenClBuffer>(opencl(), buffer, required_size(), false);
        info().set_is_resizable(false);
    });
}

} // namespace arm_compute
