#include "operators/features/gpu_steps.h"
#include "operators/features/hog_jobs.h"

namespace arm_compute::features {

PlanPtr plan_on_gpu(const HogGradient& gradient) {
    const TensorInfo &magnitude = *gradient.magnitude->info(), &phase = *gradient.phase->info();
    const size_t quads_per_row = divide_up(gradient.image.width(), 4);
    gpu::Kernel kernel(gradient.phase->backend(), "HOGGradient",
                       {"bordered.kernel", "polar.kernel", "hog_gradient.kernel"});
    bind_source(kernel, gradient.image)
        .output("magnitudes", *gradient.magnitude, gpu::has_aligned_rows(magnitude))
        .output("phases", *gradient.phase, gpu::has_aligned_rows(phase))
        .argument("magnitudes_stride", broadcast_stride_of(magnitude, 1))
        .argument("phases_stride", broadcast_stride_of(phase, 1))
        .argument("quads_per_row", quads_per_row)
        .argument("is_signed", size_t{gradient.phase_type == PhaseType::SIGNED});
    return gpu::plan_launch(std::move(kernel), quads_per_row * gradient.image.height());
}

PlanPtr plan_on_gpu(const HogDescriptor& descriptor) {
    const HOGInfo& hog = descriptor.hog;
    const Size2D cells = descriptor.cells(), blocks = descriptor.blocks();
    const size_t channels = descriptor.output->info()->num_channels();
    GpuSteps steps(descriptor.output->backend());
    const TensorShape pixels(round_up(descriptor.image.width(), 4), descriptor.image.height());
    ITensor &magnitudes = steps.scratch({pixels, 1, DataType::S16}), &phases = steps.scratch({pixels, 1, DataType::U8});
    const ITensor& histograms = steps.scratch({TensorShape(cells.area() * hog.num_bins()), 1, DataType::F32});
    steps.add(plan_on_gpu(HogGradient{descriptor.image, &magnitudes, &phases, hog.phase_type()}));

    gpu::Kernel vote = steps.kernel("HOGCells", {"hog_cells.kernel"});
    vote.input("magnitudes", magnitudes, false)
        .input("phases", phases, false)
        .output("histograms", histograms, false)
        .argument("stride", pixels[0])
        .argument("cell_width", hog.cell_size().width)
        .argument("cell_height", hog.cell_size().height)
        .argument("cells_per_row", cells.width)
        .argument("cells", cells.area())
        .argument("bins", hog.num_bins())
        .argument("period", descriptor.period());
    steps.launch(std::move(vote), cells.area() * hog.num_bins());

    gpu::Kernel normalise = steps.kernel("HOGBlocks", {"hog_blocks.kernel"});
    normalise.input("histograms", histograms, false)
        .output("result", *descriptor.output, false)
        .argument("histograms_stride", cells.width * hog.num_bins())
        .argument("result_stride", broadcast_stride_of(*descriptor.output->info(), 1))
        .argument("blocks_per_row", blocks.width)
        .argument("block_rows", blocks.height)
        .argument("step_x", hog.num_cells_per_block_stride().width * hog.num_bins())
        .argument("step_y", hog.num_cells_per_block_stride().height)
        .argument("row_length", hog.num_cells_per_block().width * hog.num_bins())
        .argument("rows", hog.num_cells_per_block().height)
        .argument("squared", size_t{hog.normalization_type() != HOGNormType::L1_NORM})
        .argument("clips", size_t{hog.normalization_type() == HOGNormType::L2HYS_NORM})
        .argument("ceiling", hog.l2_hyst_threshold())
        .argument("first_floor", HogDescriptor::floor_per_channel * static_cast<float>(channels))
        .argument("second_floor", HogDescriptor::floor_after_clipping);
    steps.launch(std::move(normalise), blocks.area());
    return steps.finish();
}

PlanPtr plan_on_gpu(const HogDetection& detection) {
    const TensorInfo& descriptor = *detection.descriptor->info();
    const Size2D positions = detection.positions(), step = detection.stride_in_blocks();
    const size_t channels = descriptor.num_channels(), quads_per_row = divide_up(positions.width, 4);
    GpuSteps steps(detection.descriptor->backend());
    const ITensor& scores =
        steps.framed_image(std::max<size_t>(positions.width, 1), std::max<size_t>(positions.height, 1), DataType::F32);
    const bool aligned = channels % 4 == 0 && gpu::has_aligned_rows(descriptor) &&
                         detection.weights->info()->offset_first_element_in_bytes() % 16 == 0;
    gpu::Kernel kernel = steps.kernel("HOGDetector", {"sum_group.kernel", "hog_detect.kernel"});
    kernel.input("descriptor", *detection.descriptor, aligned)
        .input("weights", *detection.weights, aligned)
        .output("scores", scores, true)
        .argument("descriptor_stride", broadcast_stride_of(descriptor, 1))
        .argument("scores_stride", stride_of(*scores.info(), 1))
        .argument("width", positions.width)
        .argument("height", positions.height)
        .argument("quads_per_row", quads_per_row)
        .argument("step_x", step.width * channels)
        .argument("step_y", step.height)
        .argument("row_length", detection.window_blocks().width * channels)
        .argument("rows", detection.window_blocks().height);
    if (positions.area() > 0) steps.launch_groups(std::move(kernel), quads_per_row * positions.height);

    const Picks picks{
        &scores, {{0, positions.width}, {0, positions.height}}, detection.threshold, false, detection.stride};
    if (detection.min_distance)
        deliver_candidates(steps, picks, positions.area(), detection.sink());
    else
        list_windows(steps, picks, *detection.windows, detection.pattern(), detection.append);
    return steps.finish();
}

} // namespace arm_compute::features
