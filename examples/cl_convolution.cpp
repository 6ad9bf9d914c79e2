// Sharpens an image with OpenCL. Where the device has shared virtual memory, the images lie in it.
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLTensor.h"

#include <algorithm>
#include <iostream>

using namespace arm_compute;

int main() try {
    CLScheduler& scheduler = CLScheduler::get();
    scheduler.default_init();

    constexpr size_t width = 640, height = 480;
    CLImage input, output;
    for (CLImage* image : {&input, &output}) {
        image->allocator()->init(TensorInfo(width, height, Format::U8));
        if (scheduler.has_shared_virtual_memory())
            image->allocator()
                ->import_memory(scheduler.allocate_shared_virtual_memory(width * height))
                .throw_if_error();
        else
            image->allocator()->allocate();
    }
    constexpr std::array<int16_t, 9> sharpen{0, -1, 0, -1, 5, -1, 0, -1, 0};
    CLConvolution3x3 convolution;
    convolution.configure(&input, &output, sharpen.data(), 1, BorderMode::REPLICATE);

    input.map();
    std::fill_n(input.buffer(), width * height, 100);
    *input.ptr_to_element({320, 240}) = 120;
    input.unmap();
    convolution.run();

    const Mapped mapped(output);
    std::cout << "spot = " << int{*output.ptr_to_element({320, 240})} << '\n';
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
