#include "benchmark/probes.h"

#include "core/sizes.h"
#include "cpu/parallel.h"
#include "gpu/kernel.h"
#include "gpu/pointwise.h"
#include "validation/framework/checks/placed_tensor.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "benchmark/probes-inl.h"
#include <hwy/foreach_target.h>

#include "benchmark/probes-inl.h"

namespace arm_compute::test {
namespace {

using namespace cpu;

std::shared_ptr<PlacedTensor> floats(Backend backend, size_t count) {
    const TensorSpec spec{"probe", count, DataType::F32};
    auto tensor = std::make_shared<PlacedTensor>(spec, DataLayout::NCHW, backend, Placement::Plain);
    tensor->write(Array(spec.shape, spec.type));
    return tensor;
}

/// Keeps the tensors alive with the plan.
Probe probe_of(PlanPtr plan, std::vector<std::shared_ptr<PlacedTensor>> tensors, double amount) {
    return {[plan = std::shared_ptr(std::move(plan)), tensors = std::move(tensors)] { plan->run(); }, amount};
}

} // namespace

Probe arithmetic_probe(Backend backend, DataType type, bool fast_math) {
    if (backend == Backend::NEON) {
        const Arithmetic arithmetic =
            arithmetic_for(is_data_type_quantized_asymmetric(type) ? type : DataType::F32, fast_math);
        const auto multiply_adds = ARM_COMPUTE_FOR_ISA(multiply_adds);
        const size_t threads = Scheduler::get().num_threads();
        return {[=] { parallel_for("Peak", threads, threads, [&](size_t, size_t) { multiply_adds(arithmetic); }); },
                multiply_adds(arithmetic) * static_cast<double>(threads)};
    }
    // Enough to fill a large GPU for milliseconds, but not to stall a CPU driver.
    const size_t invocations = open_device(backend).is_gpu ? 1 << 20 : 1 << 11;
    constexpr size_t passes = 256, multiply_adds_per_pass = 8 * 4 * 4;
    const auto result = floats(backend, 4 * invocations);
    gpu::Kernel kernel(backend, "Peak", {"peak.kernel"});
    kernel.output("result", *result->tensor(), true).argument("passes", passes).argument("factor", 0.5F);
    return probe_of(gpu::plan_launch(std::move(kernel), invocations), {result},
                    static_cast<double>(2 * invocations * passes * multiply_adds_per_pass));
}

std::vector<Probe> copy_probes(Backend backend, size_t bytes) {
    const size_t most = backend == Backend::NEON ? SIZE_MAX : open_device(backend).max_buffer_bytes / 16 * 16;
    const size_t count = std::min(round_up(divide_up(bytes, 2), 16), most) / sizeof(float);
    const auto from = floats(backend, count), to = floats(backend, count);
    const PointwiseTensors tensors{{from->tensor()}, to->tensor()};
    const auto moved = static_cast<double>(2 * count * sizeof(float));
    if (backend != Backend::NEON) return {probe_of(gpu::plan_formula("Copy", tensors, {"x0"}), {from, to}, moved)};
    const auto by_memcpy = [](const PointwiseBlock& block) {
        std::memcpy(block.data[1], block.data[0], block.width * sizeof(float));
    };
    return {probe_of(plan_pointwise_blocks("Copy", tensors, 1, by_memcpy), {from, to}, moved),
            probe_of(ARM_COMPUTE_FOR_ISA(plan_copy)(tensors), {from, to}, moved)};
}

} // namespace arm_compute::test
