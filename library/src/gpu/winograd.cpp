// F(4x4, 3x3) as three transforms around one batched GEMM.
#include "runtime/winograd.h"
#include "gpu/kernel.h"
#include "gpu/products.h"

#include <fmt/core.h>

namespace arm_compute::gpu {
namespace {

constexpr size_t tile = 4;
constexpr auto& matrices = winograd<tile>;

/// A transform's kernel with the map's side set up. `axes` are the dimensions of its x, y, channels and images.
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
        .argument("height", info.dimension(y))
        .argument("map_x", broadcast_stride_of(info, x))
        .argument("map_y", broadcast_stride_of(info, y))
        .argument("map_channel", broadcast_stride_of(info, channel))
        .argument("map_image", broadcast_stride_of(info, image));
    return kernel;
}

/// Runs at each run() until prepare(), and then never again.
class UntilPrepared final : public Plan {
public:
    explicit UntilPrepared(PlanPtr step) : step_(std::move(step)) {}
    void run() override {
        if (step_) step_->run();
    }
    void prepare() override {
        run();
        step_.reset();
    }

private:
    PlanPtr step_;
};

} // namespace

bool prefers_winograd(const Convolution& convolution) {
    // Where the scratch space would not fit one buffer, the implicit GEMM still runs.
    const WinogradShape shape(convolution, tile);
    const size_t largest =
        std::max(shape.tiles * std::max(shape.channels, shape.filters), shape.channels * shape.filters);
    return largest * matrices.points * sizeof(float) <= device(convolution.output->backend()).info().max_buffer_bytes;
}

PlanPtr plan_winograd(const Convolution& convolution) {
    const WinogradShape shape(convolution, tile);
    const auto [x, y, channel] = convolution.axes();
    const auto planes = [&](size_t columns, size_t rows) -> std::shared_ptr<ITensor> {
        return make_tensor(convolution.output->backend(),
                           TensorInfo({columns, rows, matrices.points}, 1, DataType::F32));
    };
    const auto weights = planes(shape.filters, shape.channels), inputs = planes(shape.channels, shape.tiles),
               products = planes(shape.filters, shape.tiles);
    const Size2D tiles(shape.across, shape.down);

    // Each channel's weights are an image of one tile, with the filters for its channels.
    Kernel of_weights =
        transform("WinogradWeights", matrices.weights, *convolution.weights, {x, y, 3, channel}, {1, 1});
    of_weights.input("source", *convolution.weights, false).output("result", *weights, false);
    Kernel of_input = transform("WinogradInput", matrices.input, *convolution.input, {x, y, channel, 3}, tiles,
                                convolution.padding_before);
    of_input.input("source", *convolution.input, false).output("result", *inputs, false);
    Kernel back = transform("WinogradOutput", matrices.output, *convolution.output, {x, y, channel, 3}, tiles);
    back.input("source", *products, false)
        .input("bias", convolution.bias ? *convolution.bias : *products, false)
        .output("result", *convolution.output, false)
        .argument("has_bias", size_t{convolution.bias != nullptr})
        .activation(convolution.activation);

    std::vector<PlanPtr> steps;
    steps.push_back(
        std::make_unique<UntilPrepared>(plan_launch(std::move(of_weights), shape.filters * shape.channels)));
    steps.push_back(plan_launch(std::move(of_input), shape.channels * shape.tiles));
    steps.push_back(plan(MatrixProduct{inputs.get(), weights.get(), nullptr, products.get(), 1, 0, {}, false}));
    steps.push_back(plan_launch(std::move(back), shape.filters * shape.tiles));
    return plan_sequence(std::move(steps), {weights, inputs, products});
}

} // namespace arm_compute::gpu
