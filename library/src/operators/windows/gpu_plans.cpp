#include "operators/windows/gpu_windows.h"
#include "operators/windows/until_prepared.h"

#include <fmt/core.h>

namespace arm_compute::windows {
namespace {

/// A tensor that keeps its contents between runs, and starts with `value(i)` in each of its 32-bit words.
template <class Value>
std::shared_ptr<ITensor> make_constants(Backend backend, size_t elements, DataType type, const Value& value) {
    std::shared_ptr<ITensor> tensor = make_tensor(backend, {round_up(elements, 4), 1, type});
    const Mapped mapped(*tensor);
    for (size_t i = 0; i < tensor->info()->total_size() / sizeof(float); ++i)
        first_element<float>(*tensor)[i] = value(i);
    return tensor;
}

PlanPtr plan_packing(const Depthwise& job, const ITensor& constants, size_t pitch) {
    const Windows& w = job.windows;
    gpu::Kernel kernel(constants.backend(), "DepthwiseWeights", {"depthwise_pack.kernel"});
    kernel.input("weights", *job.weights, false, job.is_quantized() ? gpu::As::Integer : gpu::As::Value)
        .output("constants", constants, true)
        .define("QUANTIZED", job.is_quantized())
        .argument("weight_zero", job.weights->info()->quantization_info().uniform().offset)
        .argument("pitch", pitch)
        .argument("channels", w.channels)
        .argument("taps_x", w.x.taps)
        .argument("taps_y", w.y.taps)
        .argument("from_x", job.weight_steps.x)
        .argument("from_y", job.weight_steps.y)
        .argument("from_channel", job.weight_steps.channel);
    return std::make_unique<UntilPrepared>(gpu::plan_launch(std::move(kernel), w.taps() * pitch / 4));
}

} // namespace

PlanPtr plan_on_gpu(const Pooling& job) {
    const Windows& w = job.windows;
    WindowKernel windows("Pooling", w, WindowKernel::Unweighted);
    windows.add_constant("pooling", static_cast<size_t>(job.type));
    windows.kernel()
        .argument("low_x", -static_cast<int>(job.counted_x.before))
        .argument("high_x", w.x.inputs + job.counted_x.after)
        .argument("low_y", -static_cast<int>(job.counted_y.before))
        .argument("high_y", w.y.inputs + job.counted_y.after);
    // The accessors then work in the input's steps, whose sums are exact.
    if (is_data_type_quantized(w.input->info()->data_type()))
        windows.kernel().argument("source_scale", 1.0F).argument("result_inverse", 1 / job.step_ratio());
    return std::move(windows).plan();
}

PlanPtr plan_on_gpu(const Depthwise& job) {
    const Windows& w = job.windows;
    const Backend backend = w.output->backend();
    const bool quantized = job.is_quantized();
    const size_t pitch = round_up(w.channels, 4), weights = checked_product(pitch, w.taps());
    const auto constants =
        make_constants(backend, weights + pitch, quantized ? DataType::S32 : DataType::F32, [&](size_t i) {
            return quantized && i - weights < w.channels ? static_cast<float>(job.sum_scale(i - weights)) : 0;
        });
    const DataType bias_type = quantized ? DataType::S32 : w.input->info()->data_type();
    const auto zeros = job.bias ? nullptr : make_constants(backend, w.channels, bias_type, [](size_t) { return 0.0F; });

    WindowKernel windows("Depthwise", w, WindowKernel::Weighted, quantized ? gpu::As::Integer : gpu::As::Value);
    windows.kernel()
        .input("constants", *constants, true)
        .input("bias", job.bias ? *job.bias : *zeros, false)
        .define("QUANTIZED", quantized)
        .argument("pitch", pitch)
        .argument("input_zero", w.input->info()->quantization_info().uniform().offset)
        .activation(job.activation);
    std::vector<PlanPtr> steps;
    steps.push_back(plan_packing(job, *constants, pitch));
    steps.push_back(std::move(windows).plan());
    return plan_sequence(std::move(steps), {constants, zeros});
}

PlanPtr plan_on_gpu(const Normalization& job) {
    const TensorInfo &input = *job.input->info(), &output = *job.output->info();
    const bool aligned = gpu::has_aligned_rows(input) && gpu::has_aligned_rows(output);
    const size_t quads = divide_up(input.dimension(0), 4);
    check_iterations(job.output->backend(),
                     (2 * divide_up(job.radius[0], 4) + 1) * (2 * job.radius[1] + 2) * (2 * job.radius[2] + 3));
    gpu::Kernel kernel(job.output->backend(), "Normalization", {"local_response.kernel"});
    kernel.input("source", *job.input, aligned).output("result", *job.output, aligned);
    for (size_t d = 0; d < 4; ++d) {
        kernel.argument(fmt::format("extent{}", d), input.dimension(d));
        if (d < 3) kernel.argument(fmt::format("radius{}", d), job.radius[d]);
        if (d > 0)
            kernel.argument(fmt::format("from{}", d), stride_of(input, d))
                .argument(fmt::format("to{}", d), stride_of(output, d));
    }
    kernel.argument("quads", quads)
        .argument("kappa", job.kappa)
        .argument("coefficient", job.coefficient)
        .argument("beta", job.beta);
    return gpu::plan_launch(std::move(kernel), quads * input.tensor_shape().total_size_upper(1));
}

PlanPtr plan_on_gpu(const LocallyConnected& job) {
    const Windows& w = job.windows;
    const TensorInfo& weights = *job.weights->info();
    const size_t quads = divide_up(weights.dimension(0), 4);
    gpu::Kernel kernel(w.output->backend(), "LocallyConnected",
                       {"window.kernel", "window_team.kernel", "locally_connected.kernel"});
    kernel.input("source", *w.input, false)
        .input("weights", *job.weights, gpu::has_aligned_rows(weights))
        .input("bias", job.bias ? *job.bias : *job.weights, false)
        .output("result", *w.output, false)
        .define("VALUE", "vec4");
    add_geometry(kernel, w, false);
    for (size_t d = 0; d < 3; ++d) kernel.argument(fmt::format("extent{}", d), weights.dimension(d));
    for (size_t d = 1; d < 5; ++d) kernel.argument(fmt::format("step{}", d), stride_of(weights, d));
    kernel.argument("quads", quads)
        .argument("images", w.images)
        .argument("filters", w.channels)
        .argument("has_bias", job.bias != nullptr)
        .argument("bias_step", job.bias ? stride_of(*job.bias->info(), 1) : 0);
    const Size2D steps(quads * weights.dimension(1) * weights.dimension(2), 1);
    return plan_teams(w.output->backend(), std::move(kernel), w.outputs(), steps, steps, true);
}

PlanPtr plan_on_gpu(const RegionPooling& job) {
    WindowKernel windows("ROIPooling", job.windows, WindowKernel::Regions);
    windows.kernel()
        .input("rois", *job.rois, false)
        .define("pooling", static_cast<size_t>(PoolingType::MAX))
        .argument("roi_step", stride_of(*job.rois->info(), 1))
        .argument("has_sizes", job.has_sizes)
        .argument("images", job.windows.input->info()->dimension(3))
        .argument("twice_scale", 2 * job.scale);
    return std::move(windows).plan();
}

} // namespace arm_compute::windows
