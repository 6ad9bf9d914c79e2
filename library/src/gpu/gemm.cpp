// A product is one launch of gemm.kernel where its tensors fit four buffers and its depth is not split.
// Otherwise that kernel leaves 32-bit sums in scratch space, and gemm_finish.kernel takes them from there.
#include "gpu/gemm.h"

#include "core/require.h"
#include "core/sizes.h"
#include "runtime/plan_steps.h"

namespace arm_compute::gpu {
namespace {

using enum DataType;

bool is_integer(const Product& product) {
    return is_data_type_quantized(product.a->info()->data_type());
}

/// Whether each four columns are one vector. An absent tensor is no obstacle.
bool is_aligned(const Placement& place, size_t n) {
    if (!place.tensor) return n % 4 == 0;
    const TensorInfo& info = *place.tensor->info();
    const size_t first = info.offset_first_element_in_bytes() / info.element_size();
    return place.column == 1 && (n | first | place.x | place.y | place.image | place.batch) % 4 == 0;
}

void describe(Kernel& kernel, const std::string& name, const Placement& place) {
    kernel.argument(name + "_column", place.column)
        .argument(name + "_x", place.x)
        .argument(name + "_y", place.y)
        .argument(name + "_image", place.image)
        .argument(name + "_batch", place.batch);
}

/// Either kernel, with what gemm_result.kernel reads.
Kernel kernel_for(const Product& product, const char* name, std::string_view file, size_t splits, bool aligned) {
    Kernel kernel(product.a->backend(), name, {"gemm_result.kernel", file});
    kernel.output("result", *product.result.tensor, aligned)
        .define("INTEGER", size_t{is_integer(product)})
        .activation(product.activation)
        .argument("m", product.shape.m)
        .argument("n", product.shape.n)
        .argument("batches", product.shape.batches)
        .argument("splits", splits)
        .argument("map_width", product.map.width)
        .argument("map_height", product.map.height);
    describe(kernel, "result", product.result);
    return kernel;
}

void bind_operand(Kernel& kernel, const std::string& name, const ITensor& tensor, bool aligned) {
    const TensorInfo& info = *tensor.info();
    const bool integer = is_data_type_quantized(info.data_type());
    kernel.input(name, tensor, aligned, integer ? As::Bits : As::Value);
    if (!integer) return;
    const unsigned flip = stored_type(info.data_type()) == S8 ? 0x80 : 0;
    kernel.argument(name + "_flip", size_t{flip})
        .argument(name + "_zero",
                  static_cast<int>(flip + static_cast<unsigned>(info.quantization_info().uniform().offset)));
}

/// The real value of one unit of an integer sum.
float scale_of(const Product& product, size_t filter) {
    return product.a->info()->quantization_info().uniform().scale *
           product.b->info()->quantization_info().uniform(filter).scale;
}

/// Each split goes to its own batches of the result. Any residual is the result itself.
void add_tiles(PlanSteps& steps, const Product& product, Tiling tiling, size_t splits, size_t split_depth) {
    const auto& [m, n, k, batches, transposed_b, patches, aligned_operands] = product.shape;
    const bool integer = is_integer(product), aligned = is_aligned(product.result, n) && is_aligned(product.addend, n);
    Kernel common = kernel_for(product, product.name, "gemm.kernel", splits, aligned);
    bind_operand(common, "a", *product.a, product.aligned_a);
    bind_operand(common, "b", *product.b, product.aligned_b);
    product.describe_operands(common);
    // An absent addend is bound all the same, and never read, so that one program serves both cases.
    const TensorInfo absent(TensorShape(1), 1, integer ? S32 : product.a->info()->data_type());
    common.input("addend", product.addend.tensor ? *product.addend.tensor : steps.view(*product.b, absent), aligned)
        .define("PATCHES", size_t{patches})
        .define("TRANSPOSED", size_t{transposed_b})
        .argument("depth", k)
        .argument("split_depth", split_depth)
        .argument("result_split", splits > 1 ? batches * product.result.batch : 0)
        .argument("alpha", integer ? scale_of(product, 0) : product.alpha)
        .argument("beta", product.addend.tensor ? product.beta : 0.0F)
        .argument("has_addend", size_t{product.addend.tensor != nullptr})
        .argument("addend_row", product.addend.x)
        .argument("addend_batch", product.addend.batch)
        .argument("accumulate", size_t{product.residual.tensor != nullptr});

    for (; tiling.group_size() >= smallest_group_size; tiling = tiling.halved()) {
        Kernel kernel = common;
        kernel.define("ROWS", tiling.rows)
            .define("QUADS", tiling.quads)
            .define("TEAM_M", tiling.team_m)
            .define("TEAM_N", tiling.team_n)
            .define("SLICES", tiling.slices)
            .define("STEPS", tiling.steps)
            .define("SHARED_VECTORS", tiling.shared_vectors());
        if (!kernel.try_build(tiling.group_size())) continue;
        const size_t tiles = divide_up(m, tiling.tile_m()) * divide_up(n, tiling.tile_n());
        steps.add(plan_launch(std::move(kernel), tiles * batches * splits * tiling.group_size()));
        return;
    }
    fail<LimitExceeded>("the device cannot run the kernel {} in work-groups of {}", product.name, smallest_group_size);
}

std::shared_ptr<ITensor> make_scales(const Product& product) {
    const size_t count = product.shape.n * (product.filter_groups ? product.shape.batches : 1);
    std::shared_ptr<ITensor> scales = make_tensor(product.a->backend(), TensorInfo(TensorShape(count), 1, F32));
    const Mapped mapped(*scales);
    for (size_t i = 0; i < count; ++i) first_element<float>(*scales)[i] = scale_of(product, i);
    return scales;
}

PlanPtr plan_finish(const Product& product, const ITensor& parts, size_t splits) {
    const auto& [m, n, k, batches, transposed_b, patches, aligned_operands] = product.shape;
    const ITensor &result = *product.result.tensor, *residual = product.residual.tensor;
    const bool aligned = is_aligned(product.result, n) && is_aligned(product.residual, n);
    Kernel kernel = kernel_for(product, "FinishProduct", "gemm_finish.kernel", splits, aligned);
    kernel.input("parts", parts, aligned)
        .input("residual", residual ? *residual : result, aligned)
        .argument("has_residual", size_t{residual != nullptr});
    describe(kernel, "residual", product.residual);
    std::shared_ptr<ITensor> scales;
    if (is_data_type_quantized(result.info()->data_type())) {
        scales = make_scales(product);
        kernel.input("scales", *scales, aligned).argument("scales_batch", product.filter_groups ? n : 0);
    }
    std::vector<PlanPtr> launch;
    launch.push_back(plan_launch(std::move(kernel), divide_up(n, 4) * m * batches));
    return plan_sequence(std::move(launch), {scales});
}

/// Whether gemm.kernel lacks a buffer for the scales or for the residual.
bool needs_finish(const Product& product) {
    const bool per_channel = product.b->info()->quantization_info().scale().size() > 1 &&
                             is_data_type_quantized(product.result.tensor->info()->data_type());
    const ITensor* const residual = product.residual.tensor;
    return per_channel || (residual && (residual != product.result.tensor || is_integer(product)));
}

} // namespace

PlanPtr plan(const Product& product, Schedule schedule) {
    const auto& [m, n, k, batches, transposed_b, patches, aligned_operands] = product.shape;
    PlanSteps steps(product.a->backend());
    size_t split_depth = round_up(divide_up(k, schedule.splits), schedule.tiling.depth());
    // llvmpipe silently ends a shader's loops after 65535 iterations in all.
    if (steps.backend() == Backend::GC && !device(Backend::GC).info().is_gpu)
        split_depth = std::min(split_depth, 4096 * schedule.tiling.slices);
    const size_t splits = divide_up(k, split_depth);

    if (splits == 1 && !needs_finish(product)) {
        add_tiles(steps, product, schedule.tiling, splits, split_depth);
        return steps.finish();
    }
    const ITensor* const parts = steps.scratch({n, m, batches * splits}, is_integer(product) ? S32 : F32);
    Product sums = product;
    sums.map = {m, 1};
    sums.residual = {};
    sums.result = {parts, 1, n, 0, 0, m * n};
    sums.activation = {};
    add_tiles(steps, sums, schedule.tiling, splits, split_depth);
    steps.add(plan_finish(product, *parts, splits));
    return steps.finish();
}

} // namespace arm_compute::gpu
