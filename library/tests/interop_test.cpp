#include "arm_compute/operators/Pointwise.h"
#include "arm_compute/runtime/Observer.h"
#include "library/tests/support.h"

#ifdef ARM_COMPUTE_WITH_OPENCL
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLTensor.h"

namespace arm_compute::test {
namespace {

TEST(OpenClInterop, AnImportedBufferIsSharedNotCopied) {
    CLScheduler& scheduler = CLScheduler::get();
    scheduler.default_init();
    std::array<float, 3> values{-1, 2, -3};
    const cl::Buffer buffer(scheduler.context(), CL_MEM_COPY_HOST_PTR, sizeof(values), values.data());
    CLTensor tensor;
    tensor.allocator()->init(TensorInfo({4}, 1, DataType::F32));
    EXPECT_THAT(tensor.allocator()->import_memory(buffer).error_description(), testing::HasSubstr("needs 16"));
    tensor.allocator()->init(TensorInfo({3}, 1, DataType::F32));
    ASSERT_TRUE(tensor.allocator()->import_memory(buffer));

    op::ActivationLayer layer;
    layer.configure(&tensor, nullptr, ActivationLayerInfo::ActivationFunction::ABS);
    layer.run();
    ASSERT_EQ(scheduler.enqueue_sync_event().wait(), CL_SUCCESS);
    scheduler.queue().enqueueReadBuffer(tensor.cl_buffer(), CL_TRUE, 0, sizeof(values), values.data());
    EXPECT_THAT(values, testing::ElementsAre(1, 2, 3));
}

TEST(OpenClInterop, MisalignedHostMemoryAndForeignQueuesAreRefused) {
    CLScheduler& scheduler = CLScheduler::get();
    alignas(16) std::array<float, 5> values{};
    CLTensor tensor;
    tensor.allocator()->init(TensorInfo({4}, 1, DataType::F32));
    const cl::Buffer buffer(scheduler.context(), CL_MEM_USE_HOST_PTR, size_t{16}, static_cast<void*>(&values[1]));
    EXPECT_THAT(tensor.allocator()->import_memory(buffer).error_description(), testing::HasSubstr("not aligned"));
    const cl::Device device = scheduler.queue().getInfo<CL_QUEUE_DEVICE>();
    EXPECT_THAT([&] { scheduler.init(cl::Context(device), scheduler.queue(), device); }, FailsWith("another context"));
}

TEST(OpenClInterop, ATensorInSharedVirtualMemoryStaysAtItsAddress) {
    CLScheduler& scheduler = CLScheduler::get();
    if (!scheduler.has_shared_virtual_memory()) GTEST_SKIP() << "the device has none";
    EXPECT_THAT([&] { scheduler.allocate_shared_virtual_memory(0); }, FailsWith("not 0"));
    CLTensor tensor;
    tensor.allocator()->init(TensorInfo({4}, 1, DataType::F32));
    ASSERT_TRUE(tensor.allocator()->import_memory(scheduler.allocate_shared_virtual_memory(16)));
    auto* const values = static_cast<float*>(tensor.cl_buffer().getInfo<CL_MEM_HOST_PTR>());
    tensor.map();
    ASSERT_EQ(static_cast<void*>(tensor.buffer()), values);
    std::fill_n(values, 4, -2.0F);
    tensor.unmap();

    op::ActivationLayer layer;
    layer.configure(&tensor, nullptr, ActivationLayerInfo::ActivationFunction::ABS);
    layer.run();
    const Mapped mapped(tensor);
    EXPECT_THAT(std::vector(values, values + 4), testing::Each(2));
}

TEST(OpenClInterop, AQueueWithoutProfilingRunsButGivesNoTimes) {
    // The process's one device must be the caller's from the start, so this needs a process of its own.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto on_own_queue = [] {
        struct Watcher : IObserver {
            void on_gpu_kernel(const GpuKernelRecord& record) override {
                std::fputs(record.unavailable.c_str(), stderr);
            }
        } watcher;
        const cl::Device device = cl::Device::getDefault();
        const cl::Context context(device);
        CLScheduler::get().init(context, cl::CommandQueue(context, device), device);
        const auto tensor = make_tensor(Backend::CL, TensorInfo({4}, 1, DataType::F32));
        op::ActivationLayer layer;
        layer.configure(tensor.get(), nullptr, {});
        set_observer(&watcher);
        layer.run();
        CLScheduler::get().sync();
        std::_Exit(0);
    };
    EXPECT_EXIT(on_own_queue(), testing::ExitedWithCode(0), "no profiling");
}

} // namespace
} // namespace arm_compute::test
#endif
