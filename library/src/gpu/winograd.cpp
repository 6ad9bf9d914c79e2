// F(4x4, 3x3) as three transforms around one batched GEMM.
#include "runtime/winograd.h"
#include "gpu/gemm.h"
#include "gpu/products.h"
#include "runtime/plan_steps.h"

#include <fmt/core.h>

namespace arm_compute::gpu {
namespace {

constexpr size_t tile = 4;
constexpr auto& matrices = winograd<tile>;

/// `axes` are the dimensions of the map's x, y, channels and images.
void describe_map(Kernel& kernel, const std::string& name, const TensorInfo& info, std::array<size_t, 4> axes) {
    kernel.argument(name + "_x", broadcast_stride_of(info, axes[0]))
        .argument(name + "_y", broadcast_stride_of(info, axes[1]))
        .argument(name + "_channel", broadcast_stride_of(info, axes[2]))
        .argument(name + "_image", broadcast_stride_of(info, axes[3]));
}

/// A transform's kernel with the map's side set up.
template <size_t To, size_t From>
Kernel transform(const char* name, const WinogradMatrix<To, From>& matrix, const ITensor& map,
                 std::array<size_t, 4> axes, Size2D tiles, Size2D padding = {}) {
    std::string line;
    for (size_t i = 0; i < To; ++i) {
        line += fmt::format("line_out[{}] =", i);
        for (size_t j = 0; j < From; ++j)
            if (matrix[i][j] != 0) line += fmt::format(" {:+.9e}f * line_in[{}]", matrix[i][j], j);
        line += "; ";
    }
    const TensorInfo& info = *map.info();
    const auto [x, y, channel, image] = axes;
    Kernel kernel(map.backend(), name, {"winograd.kernel"});
    kernel.define("TRANSFORM_LINE", line)
        .define("FROM", From)
        .define("TO", To)
        .define("BACK", size_t{To < From})
        .argument("count", info.dimension(channel) * tiles.area() * info.dimension(image))
        .argument("channels", info.dimension(channel))
        .argument("across", tiles.width)
        .argument("down", tiles.height)
        .argument("left", padding.width)
        .argument("top", padding.height)
        .argument("width", info.dimension(x))
        .argument("height", info.dimension(y));
    describe_map(kernel, "map", info, axes);
    return kernel;
}

/// Runs at each run() until prepare(), and then never again.
class UntilPrepared final : public Plan {
public:
    UntilPrepared(PlanPtr step, const ITensor& weights) : step_(std::move(step)), weights_(weights) {}
    void run() override {
        if (step_) step_->run();
    }
    void prepare() override {
        run();
        step_.reset();
        weights_.mark_as_unused();
    }

private:
    PlanPtr step_;
    const ITensor& weights_;
};

double fastest_microseconds(const ProductShape& shape, const Target& target) {
    return estimated_microseconds(shape, schedules(shape, target).front(), target);
}

Kernel output_transform(const Convolution& job, const ITensor& products, Size2D tiles, PlanSteps& steps) {
    const auto [x, y, channel] = job.axes();
    // Absent tensors are bound all the same, and never read, so that one program serves every case.
    const ITensor& residual = job.residual ? *job.residual : *job.output;
    const ITensor& bias =
        job.bias ? *job.bias : steps.view(products, {TensorShape(1), 1, residual.info()->data_type()});
    Kernel kernel = transform("WinogradOutput", matrices.output, *job.output, {x, y, channel, 3}, tiles);
    kernel.input("source", products, false)
        .input("bias", bias, false)
        .input("residual", residual, false)
        .output("result", *job.output, false)
        .argument("has_bias", size_t{job.bias != nullptr})
        .argument("has_residual", size_t{job.residual != nullptr})
        .activation(job.activation);
    describe_map(kernel, "residual", *residual.info(), {x, y, channel, 3});
    return kernel;
}

} // namespace

bool prefers_winograd(const Convolution& convolution) {
    const Target target(convolution.output->backend());
    const WinogradShape shape(convolution, tile);
    const auto planes_bytes = [](size_t columns, size_t rows) {
        return columns * rows * matrices.points * sizeof(float);
    };
    const size_t inputs = planes_bytes(shape.channels, shape.tiles),
                 products = planes_bytes(shape.filters, shape.tiles);
    // Where the planes would not fit one buffer, the implicit GEMM still runs.
    if (std::max({inputs, products, planes_bytes(shape.filters, shape.channels)}) >
        device(target.backend).info().max_buffer_bytes)
        return false;

    const bool aligned = (shape.channels | shape.filters) % 4 == 0;
    const size_t points = matrices.points, with_map = points + tile * tile;
    const double winograd_time =
        estimated_microseconds_to_transform(inputs / points * with_map, target) +
        fastest_microseconds({shape.tiles, shape.filters, shape.channels, points, false, false, aligned}, target) +
        estimated_microseconds_to_transform(products / points * with_map, target);
    return winograd_time < fastest_microseconds(as_product(convolution).shape, target);
}

PlanPtr plan_winograd(const Convolution& convolution) {
    const WinogradShape shape(convolution, tile);
    const Size2D tiles(shape.across, shape.down);
    const auto [x, y, channel] = convolution.axes();
    PlanSteps steps(convolution.output->backend());
    ITensor* const weights = &steps.kept({{shape.filters, shape.channels, matrices.points}, 1, DataType::F32});
    ITensor *const inputs = steps.scratch({shape.channels, shape.tiles, matrices.points}, DataType::F32),
                   *const products = steps.scratch({shape.filters, shape.tiles, matrices.points}, DataType::F32);

    // Each channel's weights are an image of one tile, with the filters for its channels.
    Kernel of_weights =
        transform("WinogradWeights", matrices.weights, *convolution.weights, {x, y, 3, channel}, {1, 1});
    of_weights.input("source", *convolution.weights, false).output("result", *weights, false);
    Kernel of_input = transform("WinogradInput", matrices.input, *convolution.input, {x, y, channel, 3}, tiles,
                                convolution.padding_before);
    of_input.input("source", *convolution.input, false).output("result", *inputs, false);

    steps.add(std::make_unique<UntilPrepared>(plan_launch(std::move(of_weights), shape.filters * shape.channels),
                                              *convolution.weights));
    steps.add(plan_launch(std::move(of_input), shape.channels * shape.tiles));
    steps.add(plan(MatrixProduct{inputs, weights, nullptr, products, 1, 0, {}, false}));
    steps.add(plan_launch(output_transform(convolution, *products, tiles, steps), shape.filters * shape.tiles));
    return steps.finish();
}

} // namespace arm_compute::gpu
