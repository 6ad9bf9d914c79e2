#include "operators/features/gpu_steps.h"
#include "operators/features/jobs.h"

namespace arm_compute::features {
namespace {

constexpr size_t tile_width = 32, tile_height = 16;

/// Launches a kernel that is built on gradient_tile.kernel, and needs the gradients within `halo` of each pixel.
void launch_tiles(GpuSteps& steps, gpu::Kernel kernel, const BorderedImage& image, int gradient_size, size_t halo) {
    const size_t tiles_per_row = divide_up(image.width(), tile_width),
                 tiles = tiles_per_row * divide_up(image.height(), tile_height);
    bind_source(kernel, image)
        .define("TILE_WIDTH", tile_width)
        .define("TILE_HEIGHT", tile_height)
        .define("RADIUS", gradient_size / 2)
        .define("HALO", halo)
        .argument("tiles_per_row", tiles_per_row)
        .argument("tiles", tiles);
    steps.launch_groups(std::move(kernel), tiles);
}

} // namespace

PlanPtr plan_on_gpu(const Canny& canny) {
    const size_t width = canny.image.width(), height = canny.image.height(), quads_per_row = divide_up(width, 4);
    GpuSteps steps(canny.output->backend());
    const ITensor& classes = steps.framed_image(width, height, DataType::U8);
    const ITensor& parents = steps.scratch({TensorShape(width * height + 1), 1, DataType::U32});
    const size_t classes_stride = stride_of(*classes.info(), 1);

    gpu::Kernel thin = steps.kernel("CannyThin", {"bordered.kernel", "gradient_tile.kernel", "canny_thin.kernel"});
    bind_area(thin, canny.area())
        .output("classes", classes, true)
        .output("parents", parents, false)
        .argument("classes_stride", classes_stride)
        .argument("upper", canny.upper)
        .argument("lower", canny.lower)
        .argument("euclidean", size_t{canny.euclidean});
    launch_tiles(steps, std::move(thin), canny.image, canny.gradient_size, 1);

    for (const bool writing : {false, true}) {
        gpu::Kernel link = steps.kernel(writing ? "CannyWrite" : "CannyJoin", {"canny_link.kernel"});
        link.input("classes", classes, true)
            .output("parents", parents, false)
            .define("WRITING", size_t{writing})
            .argument("classes_stride", classes_stride)
            .argument("width", width)
            .argument("height", height)
            .argument("quads_per_row", quads_per_row);
        if (writing)
            link.output("result", *canny.output, gpu::has_aligned_rows(*canny.output->info()))
                .argument("result_stride", broadcast_stride_of(*canny.output->info(), 1));
        steps.launch(std::move(link), quads_per_row * height);
    }
    return steps.finish();
}

PlanPtr plan_on_gpu(const Fast& fast) {
    const size_t height = fast.image.height(), quads_per_row = divide_up(fast.image.width(), 4);
    GpuSteps steps(fast.image.tensor->backend());
    const ITensor& scores = steps.framed_image(fast.image.width(), height, DataType::U8);
    gpu::Kernel kernel = steps.kernel("FastScore", {"bordered.kernel", "fast_score.kernel"});
    bind_source(kernel, fast.image)
        .output("scores", scores, true)
        .argument("scores_stride", stride_of(*scores.info(), 1))
        .argument("quads_per_row", quads_per_row)
        .argument("threshold", fast.threshold);
    steps.launch(std::move(kernel), quads_per_row * height);
    list_fast_corners(steps, {&scores, fast.area(), static_cast<float>(fast.threshold), fast.suppress}, *fast.corners);
    return steps.finish();
}

PlanPtr plan_on_gpu(const Harris& harris) {
    const size_t width = harris.image.width(), height = harris.image.height();
    GpuSteps steps(harris.image.tensor->backend());
    const ITensor& scores = steps.framed_image(width, height, DataType::F32);
    gpu::Kernel kernel =
        steps.kernel("HarrisScore", {"bordered.kernel", "gradient_tile.kernel", "harris_score.kernel"});
    kernel.output("scores", scores, true)
        .argument("scores_stride", stride_of(*scores.info(), 1))
        .argument("sensitivity", harris.sensitivity)
        .argument("scale", harris.scale());
    launch_tiles(steps, std::move(kernel), harris.image, harris.gradient_size, harris.block_size / 2);
    deliver_candidates(steps, {&scores, harris.area(), harris.threshold, true}, most_maxima(width, height),
                       harris.sink());
    return steps.finish();
}

PlanPtr plan_on_gpu(const Flow& flow) {
    const size_t points =
        std::max<size_t>(std::min(flow.old_points->max_num_values(), flow.new_points->max_num_values()), 1);
    GpuSteps steps(flow.new_points->storage()->backend());
    const ITensor& tracks = steps.scratch({TensorShape(8, points), 1, DataType::F32});
    const auto convert_points = [&](bool finishing) {
        const IKeyPointArray& other = finishing        ? *flow.new_points
                                      : flow.estimates ? *flow.estimates
                                                       : *flow.old_points;
        gpu::Kernel kernel = steps.kernel("FlowPoints", {"flow_points.kernel"});
        (finishing ? kernel.output("other", *other.storage(), false) : kernel.input("other", *other.storage(), false))
            .input("old_points", *flow.old_points->storage(), false)
            .output("tracks", tracks, true)
            .define("FINISHING", size_t{finishing})
            .argument("points", points)
            .argument("old_capacity", flow.old_points->max_num_values())
            .argument("old_count_index", flow.old_points->count_index())
            .argument("other_capacity", finishing || flow.estimates ? other.max_num_values() : 0)
            .argument("other_count_index", other.count_index())
            .argument("scale", flow.levels.back().scale);
        steps.launch(std::move(kernel), points);
    };

    convert_points(false);
    for (size_t index = flow.levels.size(); index-- > 0;) {
        const Flow::Level& level = flow.levels[index];
        gpu::Kernel kernel = steps.kernel("FlowLevel", {"bordered.kernel", "sum_group.kernel", "flow_level.kernel"});
        bind_source(kernel, level.old_image)
            .input("target", *level.new_image.tensor, false)
            .output("tracks", tracks, true)
            .define("MAX_SIDE", Flow::max_window)
            .argument("target_stride", broadcast_stride_of(*level.new_image.tensor->info(), 1))
            .argument("points", points)
            .argument("radius", flow.radius)
            .argument("steps", flow.steps)
            .argument("finest", size_t{index == 0})
            .argument("scale", level.scale)
            .argument("growth", index == 0 ? 1 : 1 / flow.pyramid_scale)
            .argument("swing_share", 1 - flow.pyramid_scale)
            .argument("left", level.left)
            .argument("top", level.top)
            .argument("right", level.right)
            .argument("bottom", level.bottom)
            .argument("epsilon", flow.epsilon)
            .argument("least_eigenvalue", flow.least_eigenvalue)
            .argument("least_determinant", Flow::least_determinant)
            .argument("oscillation", Flow::oscillation)
            .argument("sum_scale", Flow::sum_scale)
            .argument("scharr_gain", Flow::scharr_gain);
        steps.launch_groups(std::move(kernel), points);
    }
    convert_points(true);
    return steps.finish();
}

} // namespace arm_compute::features
