#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "core/require.h"
#include "gpu/opencl/opencl.h"

namespace arm_compute {
namespace {

gpu::OpenClDevice& opencl() {
    return static_cast<gpu::OpenClDevice&>(gpu::device(Backend::CL));
}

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
        const size_t size = buffer.getInfo<CL_MEM_SIZE>();
        require(size >= required_size(), "buffer has {} bytes, but the tensor needs {}", size, required_size());
        buffer_ = std::make_shared<gpu::OpenClBuffer>(opencl(), buffer, required_size(), false);
        info().set_is_resizable(false);
    });
}

} // namespace arm_compute
