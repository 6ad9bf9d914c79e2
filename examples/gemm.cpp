// Multiplies two matrices, written as a program for ACL would be.
#include "arm_compute/core/Helpers.h"
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/Tensor.h"

#include <cstdio>

using namespace arm_compute;

int main() {
    Tensor a, b, d;
    a.allocator()->init(TensorInfo(TensorShape(3U, 2U), 1, DataType::F32)); // 3 columns, 2 rows
    b.allocator()->init(TensorInfo(TensorShape(4U, 3U), 1, DataType::F32));

    NEGEMM gemm;
    gemm.configure(&a, &b, nullptr, &d, 1.0F, 0.0F); // d gets its shape and type here.
    for (Tensor* tensor : {&a, &b, &d}) tensor->allocator()->allocate();

    for (Tensor* tensor : {&a, &b}) {
        Window window;
        window.use_tensor_dimensions(tensor->info()->tensor_shape());
        Iterator it(tensor, window);
        execute_window_loop(
            window,
            [&](const Coordinates& at) { *reinterpret_cast<float*>(it.ptr()) = static_cast<float>(at.x() + at.y()); },
            it);
    }
    gemm.run();
    std::printf("d(3, 1) = %g\n", *reinterpret_cast<float*>(d.ptr_to_element({3, 1})));
}
