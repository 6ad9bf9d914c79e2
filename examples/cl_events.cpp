// Runs functions on the program's own OpenCL context, queue and buffers, and follows their progress with events.
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLTensor.h"

#include <iostream>

using namespace arm_compute;

int main() try {
    const cl::Device device = cl::Device::getDefault();
    const cl::Context context(device);
    const cl::CommandQueue queue(context, device, CL_QUEUE_PROFILING_ENABLE);
    CLScheduler::get().init(context, queue, device);

    constexpr size_t width = 640, height = 480;
    std::vector<uint8_t> pixels(width * height, 200);
    const cl::Buffer frame(context, CL_MEM_READ_WRITE, pixels.size());
    CLImage input, blurred, half;
    input.allocator()->init(TensorInfo(width, height, Format::U8));
    half.allocator()->init(TensorInfo(width / 2, height / 2, Format::U8));
    input.allocator()->import_memory(frame).throw_if_error();

    CLGaussian5x5 blur;
    CLScale shrink;
    blur.configure(&input, &blurred, BorderMode::REPLICATE);
    shrink.configure(&blurred, &half, InterpolationPolicy::BILINEAR, BorderMode::REPLICATE);
    for (CLImage* image : {&blurred, &half}) image->allocator()->allocate();

    // The queue is in order, so the program's commands and the library's need no waits between them.
    cl::Event uploaded, downloaded;
    queue.enqueueWriteBuffer(frame, CL_FALSE, 0, pixels.size(), pixels.data(), nullptr, &uploaded);
    blur.run();
    const cl::Event was_blurred = CLScheduler::get().enqueue_sync_event();
    shrink.run();
    std::vector<uint8_t> result(pixels.size() / 4);
    queue.enqueueReadBuffer(half.cl_buffer(), CL_FALSE, 0, result.size(), result.data(), nullptr, &downloaded);
    if (downloaded.wait() != CL_SUCCESS) throw Error("the download failed");

    const auto end = [](const cl::Event& event) { return event.getProfilingInfo<CL_PROFILING_COMMAND_END>() / 1000; };
    std::cout << "last pixel = " << int{result.back()} << ", blurred after " << end(was_blurred) - end(uploaded)
              << " us and back after " << end(downloaded) - end(uploaded) << " us\n";
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
