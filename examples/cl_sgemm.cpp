// Multiplies two matrices with OpenCL, tuned for the device. Give it a file, and the next run need not tune again.
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "arm_compute/runtime/CL/CLTuner.h"

#include <algorithm>
#include <filesystem>
#include <iostream>

using namespace arm_compute;

int main(int argc, char** argv) try {
    const std::string tuner_file = argc > 1 ? argv[1] : "";
    CLTuner tuner;
    tuner.set_tuner_mode(CLTunerMode::RAPID);
    if (std::filesystem::exists(tuner_file)) tuner.load_from_file(tuner_file);
    CLScheduler::get().default_init(&tuner);

    constexpr size_t m = 64, n = 96, k = 128;
    CLTensor a, b, d;
    a.allocator()->init(TensorInfo(TensorShape(k, m), 1, DataType::F32));
    b.allocator()->init(TensorInfo(TensorShape(n, k), 1, DataType::F32));
    CLGEMM gemm;
    gemm.configure(&a, &b, nullptr, &d, 0.5F, 0.0F); // The tuner measures here.
    if (!tuner_file.empty()) tuner.save_to_file(tuner_file);

    for (CLTensor* tensor : {&a, &b, &d}) tensor->allocator()->allocate();
    for (CLTensor* tensor : {&a, &b}) {
        const Mapped mapped(*tensor);
        std::fill_n(reinterpret_cast<float*>(tensor->buffer()), tensor->info()->tensor_shape().total_size(), 3.0F);
    }
    gemm.run();

    const Mapped mapped(d); // This waits for the queue.
    std::cout << "d(95, 63) = " << *reinterpret_cast<float*>(d.ptr_to_element({95, 63})) << ", after "
              << tuner.measurements() << " new tunings\n";
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
