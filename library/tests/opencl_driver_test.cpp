#ifdef ARM_COMPUTE_WITH_OPENCL
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLSubTensor.h"
#include "arm_compute/runtime/Observer.h"
#include "library/tests/gpu_support.h"

#include <dlfcn.h>

// These stand between the library and the real driver, and misbehave as other drivers do when they are told to.
namespace {

struct Driver {
    bool refuses_profiling = false, refuses_binaries = false;
    size_t kernel_group_limit = 0;
    cl_int launch_error = CL_SUCCESS;
    const char* other_source = nullptr;

    int sources_compiled = 0;
    size_t global_size = 0, local_size = 0;
} driver;

template <class Object>
Object refuse(cl_int* status, cl_int code) {
    if (status) *status = code;
    return nullptr;
}

} // namespace

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                                      cl_int* status) {
    if (driver.refuses_profiling && properties != 0)
        return refuse<cl_command_queue>(status, CL_INVALID_QUEUE_PROPERTIES);
    return REAL(clCreateCommandQueue)(context, device, properties, status);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts, const size_t* lengths,
                                     cl_int* status) {
    ++driver.sources_compiled;
    if (driver.other_source) return REAL(clCreateProgramWithSource)(context, 1, &driver.other_source, nullptr, status);
    return REAL(clCreateProgramWithSource)(context, count, texts, lengths, status);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                     const size_t* lengths, const unsigned char** binaries, cl_int* each,
                                     cl_int* status) {
    if (driver.refuses_binaries) return refuse<cl_program>(status, CL_INVALID_BINARY);
    return REAL(clCreateProgramWithBinary)(context, count, devices, lengths, binaries, each, status);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, size_t size,
                                void* value, size_t* written) {
    const cl_int code = REAL(clGetKernelWorkGroupInfo)(kernel, device, name, size, value, written);
    if (name == CL_KERNEL_WORK_GROUP_SIZE && driver.kernel_group_limit > 0)
        *static_cast<size_t*>(value) = driver.kernel_group_limit;
    return code;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t* offset,
                              const size_t* global, const size_t* local, cl_uint waits, const cl_event* awaited,
                              cl_event* event) {
    driver.global_size = global[0];
    driver.local_size = local[0];
    if (driver.launch_error != CL_SUCCESS) return driver.launch_error;
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, rank, offset, global, local, waits, awaited, event);
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

namespace arm_compute::test {
namespace {

using testing::Each;
using testing::HasSubstr;

class OpenClDriver : public DriverTest {
protected:
    void TearDown() override { driver = {}; }
};
INSTANTIATE_TEST_SUITE_P(, OpenClDriver, testing::Values(Backend::CL), [](const auto&) { return "CL"; });

TEST_P(OpenClDriver, LaunchesKeepToTheKernelsLimitAndAreRoundedUp) {
    in_a_new_process([&] {
        driver.kernel_group_limit = 32;
        CLTensor whole;
        whole.allocator()->init(TensorInfo({4 * 512}, 1, DataType::F32));
        whole.allocator()->allocate();
        write<float>(whole, {-2});
        CLSubTensor part(&whole, TensorShape(4 * 500), Coordinates(0));
        take_absolute(part);
        EXPECT_EQ(driver.local_size, 32);
        EXPECT_EQ(driver.global_size, 512);
        EXPECT_EQ(std::ranges::count(read(whole), 2), 4 * 500);
    });
}

TEST_P(OpenClDriver, AViewNeedsNoSubBufferAlignment) {
    CLTensor whole;
    whole.allocator()->init(TensorInfo({32}, 1, DataType::F32));
    whole.allocator()->allocate();
    write<float>(whole, {-1});
    CLSubTensor second_half(&whole, TensorShape(16), Coordinates(16));
    take_absolute(second_half);
    const std::vector values = read(whole);
    EXPECT_THAT(std::vector(values.begin(), values.begin() + 16), Each(-1));
    EXPECT_THAT(std::vector(values.begin() + 16, values.end()), Each(1));
}

TEST_P(OpenClDriver, HalvesNeedNoExtension) {
    const auto halves = tensor<uint16_t>({3}, DataType::F16, {0xBC00, 0x8001, 0xFBFF});
    take_absolute(*halves);
    EXPECT_THAT(read<uint16_t>(*halves), testing::ElementsAre(0x3C00, 0x0001, 0x7BFF));
}

TEST_P(OpenClDriver, WithoutProfilingOnlyTheTimesAreMissing) {
    in_a_new_process([&] {
        struct Watcher : IObserver {
            void on_gpu_kernel(const GpuKernelRecord& record) override { reason = record.unavailable; }
            std::string reason;
        } watcher;
        driver.refuses_profiling = true;
        set_observer(&watcher);
        expect_to_work();
        sync(Backend::CL);
        EXPECT_THAT(watcher.reason, HasSubstr("no profiling"));
    });
}

TEST_P(OpenClDriver, AFailedBuildShowsTheLogAndIsNotRemembered) {
    in_a_new_process([&] {
        setenv("ARM_COMPUTE_CACHE_DIR", "off", 1);
        driver.other_source = "#error the compiler says no";
        EXPECT_THAT([&] { expect_to_work(); }, FailsWith("the compiler says no"));
        driver.other_source = nullptr;
        expect_to_work();
    });
}

TEST_P(OpenClDriver, RunningOutOfMemoryIsAnErrorThatPasses) {
    driver.launch_error = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    EXPECT_THAT([&] { expect_to_work(); }, testing::ThrowsMessage<LimitExceeded>(HasSubstr("out of memory")));
    driver.launch_error = CL_OUT_OF_RESOURCES;
    EXPECT_THAT([&] { expect_to_work(); }, FailsWith("out of resources"));
    driver.launch_error = CL_SUCCESS;
    expect_to_work();
    const size_t most = open_device(Backend::CL).max_buffer_bytes;
    EXPECT_THAT([&] { floats({most / 4 + 1}); }, testing::ThrowsMessage<LimitExceeded>(HasSubstr("past the limit")));
}

TEST_P(OpenClDriver, ASecondProcessCompilesNothingUnlessTheBinaryIsRefused) {
    const TemporaryDirectory folder;
    // The new processes run this test from its start, and must keep the directory that they inherit.
    setenv("SHARED_PROGRAM_CACHE", (folder / "cache").c_str(), 0);
    for (const int process : {0, 1, 2})
        in_a_new_process([&] {
            std::filesystem::remove(folder / "");
            setenv("ARM_COMPUTE_CACHE_DIR", std::getenv("SHARED_PROGRAM_CACHE"), 1);
            driver.refuses_binaries = process == 2;
            expect_to_work();
            EXPECT_EQ(driver.sources_compiled, process == 1 ? 0 : 1);
        });
    unsetenv("SHARED_PROGRAM_CACHE");
}

} // namespace
} // namespace arm_compute::test
#endif
