// What every function promises, whichever operator it is.
#include "arm_compute/runtime/CL/CLTensor.h"
#include "arm_compute/runtime/GLES_COMPUTE/GCTensor.h"
#include "arm_compute/runtime/GLES_COMPUTE/functions/GCGEMM.h"
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/NEON/NEScheduler.h"
#include "arm_compute/runtime/Observer.h"
#include "arm_compute/runtime/SubTensor.h"
#include "arm_compute/runtime/Tensor.h"
#include "library/tests/support.h"

#include <future>

namespace arm_compute::test {
namespace {

using testing::Each;
using testing::HasSubstr;

ARM_COMPUTE_SUITE_ON_EACH_BACKEND(Function);

std::unique_ptr<ITensor> view_of(ITensor& parent, const TensorShape& shape, const Coordinates& origin) {
    if (auto* cl = dynamic_cast<ICLTensor*>(&parent))
        return std::make_unique<GpuSubTensor<ICLTensor>>(cl, shape, origin);
    if (auto* gc = dynamic_cast<IGCTensor*>(&parent)) return std::make_unique<GCSubTensor>(gc, shape, origin);
    return std::make_unique<SubTensor>(&parent, shape, origin);
}

TEST_P(Function, AViewsOwnEdgeIsItsBorder) {
    const auto parent = tensor<uint8_t>({9, 9}, DataType::U8, {5}), canvas = tensor<uint8_t>({9, 9}, DataType::U8, {7});
    const auto input = view_of(*parent, {3, 3}, {3, 3}), output = view_of(*canvas, {3, 3}, {1, 2});
    write<uint8_t>(*input, {200});
    op::Gaussian5x5 blur;
    blur.configure(input.get(), output.get(), BorderMode::REPLICATE);
    blur.run();
    EXPECT_THAT(read<uint8_t>(*output), Each(200));
    EXPECT_EQ(std::ranges::count(read<uint8_t>(*canvas), 7), 72);
}

TEST_P(Function, MisuseAtRunTimeNamesTheArgument) {
    const auto a = floats({4, 4}), d = make_tensor(GetParam(), {}, false);
    op::GEMM gemm;
    EXPECT_THAT([&] { gemm.run(); }, FailsWith("configure() has not been called"));
    gemm.configure(a.get(), a.get(), nullptr, d.get(), 1, 0);
    EXPECT_THAT([&] { gemm.run(); }, FailsWith("GEMM: d is not allocated"));
    gemm.configure(a.get(), a.get(), nullptr, a.get(), 1, 0);
    EXPECT_THAT([&] { gemm.run(); }, FailsWith("d cannot share its memory with a"));
    if (GetParam() == Backend::NEON) return;
    const Mapped mapped(*a);
    EXPECT_THAT([&] { gemm.run(); }, FailsWith("a is still mapped"));
}

TEST_P(Function, WrongShapesNameTheArgument) {
    const auto a = floats({4, 3}), b = floats({2, 5}), empty = make_tensor(GetParam(), {}, false);
    EXPECT_THAT([&] { op::GEMM().configure(a.get(), b.get(), nullptr, empty.get(), 1, 0); },
                FailsWith("b is 2x5, but must be 2x4"));
    EXPECT_THAT([&] { op::ArithmeticAddition().configure(a.get(), b.get(), empty.get(), ConvertPolicy::WRAP); },
                FailsWith("input1 is 4x3, which does not broadcast"));
    EXPECT_EQ(empty->info()->total_size(), 0);
}

TEST_P(Function, RunAllocatesNothing) {
    const auto input = floats({30, 30, 8}, {1}), weights = floats({3, 3, 8, 8}, {1}), output = floats({30, 30, 8});
    op::ConvolutionLayer convolution;
    convolution.configure(input.get(), weights.get(), nullptr, output.get(), {1, 1, 1, 1});
    const size_t before = memory_usage(GetParam()).allocations;
    convolution.run();
    EXPECT_EQ(memory_usage(GetParam()).allocations, before);
    EXPECT_EQ(read(*output)[31], 72);
}

TEST_P(Function, TwoThreadsRunTheirOwnFunctions) {
    const auto convolve = [&](float value) {
        const auto input = floats({40, 40, 3}, {value}), weights = floats({3, 3, 3, 16}, {1}),
                   output = floats({38, 38, 16});
        op::ConvolutionLayer convolution;
        convolution.configure(input.get(), weights.get(), nullptr, output.get(), {});
        for (int i = 0; i < 20; ++i) convolution.run();
        return read(*output);
    };
    EXPECT_THAT(convolve(1), Each(27));
    auto other = std::async(std::launch::async, convolve, 2);
    EXPECT_THAT(convolve(3), Each(81));
    if (GetParam() == Backend::GC)
        EXPECT_THAT([&] { other.get(); }, FailsWith("belongs to the thread"));
    else
        EXPECT_THAT(other.get(), Each(54));
}

TEST(HostFunction, PaddingAddedAfterConfigureIsHonoured) {
    Tensor a, sum;
    a.allocator()->init(TensorInfo(3, 2, Format::U8));
    NEArithmeticAddition addition;
    addition.configure(&a, &a, &sum, ConvertPolicy::WRAP);
    sum.info()->extend_padding(PaddingSize(4));
    a.allocator()->allocate();
    sum.allocator()->allocate();
    *a.ptr_to_element({2, 1}) = 21;
    addition.run();
    EXPECT_EQ(*sum.ptr_to_element({2, 1}), 42);
}

TEST(HostFunction, ValidateTakesBracedArgumentsAndAddsDeviceLimits) {
    const TensorInfo input({8, 8}, 1, DataType::F32), weights({3, 3}, 1, DataType::F32),
        huge({40000, 40000}, 1, DataType::F32), empty;
    EXPECT_TRUE(NEConvolutionLayer::validate(&input, &weights, nullptr, &empty, {2, 2}, {}, {1, 2}));
    EXPECT_TRUE(NEGEMM::validate(&huge, &huge, nullptr, &empty, 1, 0));
    EXPECT_THAT(GCGEMM::validate(&huge, &huge, nullptr, &empty, 1, 0).error_description(),
                HasSubstr("a has 6400000000 bytes"));
}

TEST(HostFunction, OnlyLargeWorkIsShared) {
    struct Watcher : IObserver {
        void on_cpu_kernel(const CpuKernelRecord& record) override { threads = record.threads.size(); }
        size_t threads = 0;
    } watcher;
    const auto threads_for = [&](size_t side) {
        const TensorInfo info({side, side}, 1, DataType::F32);
        const auto a = make_tensor(Backend::NEON, info), d = make_tensor(Backend::NEON, info);
        NEGEMM gemm;
        gemm.configure(a.get(), a.get(), nullptr, d.get(), 1, 0);
        set_observer(&watcher);
        gemm.run();
        set_observer(nullptr);
        return watcher.threads;
    };
    EXPECT_EQ(threads_for(16), 1);
    EXPECT_EQ(threads_for(200) > 1, NEScheduler::get().num_threads() > 1);
}

} // namespace
} // namespace arm_compute::test
