#include "core/require.h"
#include "core/sizes.h"
#include "gpu/kernel.h"
#include "gpu/products.h"

namespace arm_compute::gpu {
namespace {

struct ProductShape {
    size_t m, n, k, batches;
};

class GemmPlan final : public Plan {
public:
    GemmPlan(Kernel kernel, const ProductShape& shape) : kernel_(std::move(kernel)), depth_(shape.k) {
        const auto groups = [&](size_t group_size, size_t quads) {
            return divide_up(shape.m, group_size / 2 * quads) * divide_up(shape.n, 32 * quads) * shape.batches;
        };
        // 8x8 sums an invocation need half the shared loads of 4x4, but only pay once they fill a large GPU.
        const size_t quads = shape.n > 32 && groups(preferred_group_size, 2) >= 128 ? 2 : 1;
        kernel_.define("QUADS", quads)
            .argument("m", shape.m)
            .argument("n", shape.n)
            .argument("batches", shape.batches)
            .argument("k_total", shape.k)
            .argument("k_begin", size_t{0})
            .argument("k_end", shape.k)
            .build();
        groups_ = groups(kernel_.group_size(), quads);
    }

    void run() override {
        // llvmpipe silently ends a shader's loops after 65535 iterations in all.
        constexpr size_t depth_per_launch = 8192;
        for (size_t k = 0; k < depth_; k += depth_per_launch)
            kernel_.argument("k_begin", k).argument("k_end", std::min(depth_, k + depth_per_launch)).launch(groups_);
    }

private:
    Kernel kernel_;
    size_t depth_, groups_;
};

size_t stride(const ITensor* tensor, size_t dimension) {
    return tensor ? broadcast_stride_of(*tensor->info(), dimension) : 0;
}

bool aligned(std::initializer_list<const ITensor*> tensors) {
    return std::ranges::all_of(tensors,
                               [](const ITensor* tensor) { return !tensor || has_aligned_rows(*tensor->info()); });
}

/// Without an addend, `b` fills its slot and is never read there, so that one program serves both.
void bind_tensors(Kernel& kernel, const ITensor* a, const ITensor* b, const ITensor* addend, const ITensor* result,
                  bool aligned_operands, bool aligned_result) {
    kernel.input("a", *a, aligned_operands)
        .input("b", *b, aligned_operands)
        .input("addend", addend ? *addend : *b, aligned_result)
        .output("result", *result, aligned_result);
}

} // namespace

PlanPtr plan(const MatrixProduct& product) {
    const auto& [a, b, c, d, alpha, beta, activation, constant_b, transposed_b, fast_math] = product;
    const bool all_aligned = aligned({a, b, c, d});
    Kernel kernel(d->backend(), "GEMM", {"gemm.kernel"});
    bind_tensors(kernel, a, b, c, d, all_aligned, all_aligned);
    kernel.define("CONVOLUTION", "0")
        .activation(activation)
        .argument("alpha", alpha)
        .argument("beta", c ? beta : 0.0F)
        .argument("a_row", stride(a, 1))
        .argument("a_batch", stride(a, 2))
        .argument("b_row", stride(b, 1))
        .argument("b_batch", stride(b, 2))
        .argument("addend_row", stride(c, 1))
        .argument("addend_batch", stride(c, 2))
        .argument("result_column", size_t{1})
        .argument("result_y", stride(d, 1))
        .argument("result_batch", stride(d, 2));
    const TensorShape& shape = d->info()->tensor_shape();
    return std::make_unique<GemmPlan>(std::move(kernel),
                                      ProductShape{shape[1], shape[0], a->info()->dimension(0), shape[2]});
}

PlanPtr plan(const Convolution& convolution) {
    const auto& [input, weights, bias, residual, output, step, dilation, padding, groups, activation, fast_math] =
        convolution;
    const auto [x, y, channel] = convolution.axes();
    const TensorShape &in = input->info()->tensor_shape(), &w = weights->info()->tensor_shape(),
                      &out = output->info()->tensor_shape();
    const size_t filters = w[3] / groups;
    const size_t reach = std::max(out[x] * step.width + w[x] * dilation.width + in[x] + padding.width,
                                  out[y] * step.height + w[y] * dilation.height);
    require<LimitExceeded>(reach <= max_tensor_bytes, "the windows reach {} pixels, but GPU indices end at {}", reach,
                           max_tensor_bytes);
    const bool all_aligned = channel == 0 && filters % 4 == 0 && aligned({input, weights, bias, output});

    Kernel kernel(output->backend(), "Convolution", {"gemm.kernel"});
    bind_tensors(kernel, input, weights, bias, output, all_aligned, all_aligned);
    kernel.define("CONVOLUTION", "1")
        .activation(activation)
        .argument("alpha", 1.0F)
        .argument("beta", bias ? 1.0F : 0.0F)
        .argument("channels_last", size_t{channel == 0})
        .argument("width", in[x])
        .argument("height", in[y])
        .argument("rows_x", out[x])
        .argument("rows_y", out[y])
        .argument("taps0", w[0])
        .argument("taps1", w[1])
        .argument("step_x", step.width)
        .argument("step_y", step.height)
        .argument("dilation_x", dilation.width)
        .argument("dilation_y", dilation.height)
        .argument("left", padding.width)
        .argument("top", padding.height)
        .argument("a_x", stride(input, x))
        .argument("a_y", stride(input, y))
        .argument("a_channel", stride(input, channel))
        .argument("a_image", stride(input, 3))
        .argument("a_batch", groups > 1 ? w[channel] * stride(input, channel) : 0)
        .argument("b_tap1", stride(weights, 1))
        .argument("b_tap2", stride(weights, 2))
        .argument("b_row", stride(weights, 3))
        .argument("b_batch", groups > 1 ? filters * stride(weights, 3) : 0)
        .argument("addend_row", size_t{0})
        .argument("addend_batch", filters)
        .argument("result_x", stride(output, x))
        .argument("result_y", stride(output, y))
        .argument("result_image", stride(output, 3))
        .argument("result_column", stride(output, channel))
        .argument("result_batch", groups > 1 ? filters * stride(output, channel) : 0);
    return std::make_unique<GemmPlan>(std::move(kernel),
                                      ProductShape{out[x] * out[y] * out[3], filters, w.total_size_lower(3), groups});
}

} // namespace arm_compute::gpu
