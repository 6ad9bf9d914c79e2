// A product is one launch of gemm.kernel where its tensors fit four buffers and its depth is not split.
// Otherwise that kernel leaves 32-bit sums in scratch space, and gemm_finish.kernel takes them from there.
#include "gpu/gemm.h"

#include "core/require.h"
#include "core/sizes.h"
#include "runtime/plan_steps.h"

#include <bit>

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
Kernel kernel_for(const Product& product, const char* name, std::initializer_list<std::string_view> files,
                  size_t splits, bool aligned) {
    Kernel kernel(product.a->backend(), name, files);
    kernel.output("result", *product.result.tensor, aligned)
        .define("INTEGER", size_t{is_integer(product)})
        .activation(product.activation)
        .argument("n", product.shape.n)
        .argument("splits", splits);
    describe_divisor(kernel, "m", product.shape.m);
    describe_divisor(kernel, "batches", product.shape.batches);
    describe_divisor(kernel, "map_width", product.map.width);
    describe_divisor(kernel, "map_height", product.map.height);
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
    Kernel common =
        kernel_for(product, product.name, {"gemm_result.kernel", "gemm_fetch.kernel", "gemm.kernel"}, splits, aligned);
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
            .define("PADDING", tiling.padding())
            .define("ROUND_ROWS", tiling.round_rows())
            .define("SHARED_VECTORS", tiling.shared_vectors());
        const size_t tiles_m = divide_up(m, tiling.tile_m()), tiles_n = divide_up(n, tiling.tile_n());
        describe_divisor(kernel, "tiles_m", tiles_m);
        describe_divisor(kernel, "tiles_n", tiles_n);
        if (!kernel.try_build(tiling.group_size())) continue;
        steps.add(plan_launch(std::move(kernel), tiles_m * tiles_n * batches * splits * tiling.group_size()));
        return;
    }
    fail<LimitExceeded>("the device cannot run the kernel {} in work-groups of {}", product.name, smallest_group_size);
}

const ITensor& scales_of(PlanSteps& steps, const Product& product) {
    const size_t count = product.shape.n * (product.filter_groups ? product.shape.batches : 1);
    ITensor& scales = steps.kept({TensorShape(count), 1, F32});
    const Mapped mapped(scales);
    for (size_t i = 0; i < count; ++i) first_element<float>(scales)[i] = scale_of(product, i);
    return scales;
}

PlanPtr plan_finish(PlanSteps& steps, const Product& product, const ITensor& parts, size_t splits) {
    const size_t n = product.shape.n, quads = divide_up(n, 4);
    const ITensor &result = *product.result.tensor, *residual = product.residual.tensor;
    const bool aligned = is_aligned(product.result, n) && is_aligned(product.residual, n);
    Kernel kernel = kernel_for(product, "FinishProduct", {"gemm_result.kernel", "gemm_finish.kernel"}, splits, aligned);
    kernel.input("parts", parts, aligned)
        .input("residual", residual ? *residual : result, aligned)
        .argument("has_residual", size_t{residual != nullptr});
    describe(kernel, "residual", product.residual);
    describe_divisor(kernel, "quads", quads);
    if (is_data_type_quantized(result.info()->data_type()))
        kernel.input("scales", scales_of(steps, product), aligned)
            .argument("scales_batch", product.filter_groups ? n : 0);
    return plan_launch(std::move(kernel), quads * product.shape.m * product.shape.batches);
}

/// Copies a float residual to the result, unless it is there already. Two tensors may come to share their memory only
/// after configure(), as those of a graph do.
class MoveResidual final : public Plan {
public:
    MoveResidual(PlanSteps& steps, Product product) : from_(*product.residual.tensor), to_(*product.result.tensor) {
        product.activation = {};
        copy_ = plan_finish(steps, product, steps.view(to_, {TensorShape(1), 1, F32}), 0);
    }
    void run() override {
        if (place_of(from_) != place_of(to_)) copy_->run();
    }

private:
    static std::pair<Buffer*, size_t> place_of(const ITensor& tensor) {
        return {dynamic_cast<const IGpuTensor&>(tensor).device_buffer(),
                tensor.info()->offset_first_element_in_bytes()};
    }

    const ITensor &from_, &to_;
    PlanPtr copy_;
};

/// Whether gemm.kernel lacks a buffer for the scales, or for a residual with a quantisation of its own.
bool needs_finish(const Product& product) {
    return is_data_type_quantized(product.result.tensor->info()->data_type()) &&
           (product.residual.tensor || product.b->info()->quantization_info().scale().size() > 1);
}

} // namespace

void describe_divisor(Kernel& kernel, const std::string& name, size_t value) {
    kernel.argument(name, value);
    // Rounded up, the reciprocal is off by less than 2^-31 of itself, which no quotient of an index shows.
    const auto shift = static_cast<size_t>(std::bit_width(value - 1));
    kernel.argument(name + "_multiplier", static_cast<int>(divide_up(size_t{1} << (31 + shift), value)))
        .argument(name + "_shift", shift)
        .define("by_" + name, fmt::format("IVEC4({0}, {0}_multiplier, {0}_shift, 0)", name));
}

PlanPtr plan(const Product& product, Schedule schedule) {
    const auto& [m, n, k, batches, transposed_b, patches, aligned_operands] = product.shape;
    PlanSteps steps(product.a->backend());
    size_t split_depth = round_up(divide_up(k, schedule.splits), schedule.tiling.depth());
    // llvmpipe silently ends a shader's loops after 65535 iterations in all.
    if (steps.backend() == Backend::GC && !device(Backend::GC).info().is_gpu)
        split_depth = std::min(split_depth, 2048 * schedule.tiling.slices);
    const size_t splits = divide_up(k, split_depth);

    if (splits == 1 && !needs_finish(product)) {
        if (product.residual.tensor && product.residual.tensor != product.result.tensor)
            steps.add(std::make_unique<MoveResidual>(steps, product));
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
    steps.add(plan_finish(steps, product, *parts, splits));
    return steps.finish();
}

} // namespace arm_compute::gpu
