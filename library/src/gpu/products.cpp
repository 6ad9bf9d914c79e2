// Describes each job as a Product, and lets the tuner pick its schedule.
#include "gpu/products.h"

#include "core/require.h"
#include "core/sizes.h"
#include "gpu/gemm.h"
#include "gpu/tuner.h"
#include "runtime/view.h"

namespace arm_compute::gpu {
namespace {

size_t stride(const ITensor* tensor, size_t dimension) {
    return tensor ? broadcast_stride_of(*tensor->info(), dimension) : 0;
}

/// The distance between neighbours when counting through these dimensions, if it is the same throughout.
std::optional<size_t> even_stride(const ITensor* tensor, std::array<size_t, 3> dimensions) {
    size_t step = 0, count = 1;
    for (const size_t d : dimensions) {
        if (tensor->info()->dimension(d) == 1) continue;
        if (count == 1) step = stride(tensor, d);
        if (stride(tensor, d) != step * count) return std::nullopt;
        count *= tensor->info()->dimension(d);
    }
    return step;
}

void describe_patches(Kernel& kernel, const Convolution& job) {
    const auto [x, y, channel] = job.axes();
    const TensorShape &in = job.input->info()->tensor_shape(), &w = job.weights->info()->tensor_shape(),
                      &out = job.output->info()->tensor_shape();
    // A lone window has no step, and a lone tap no dilation, however large they are said to be.
    const Size2D step(out[x] > 1 ? job.stride.width : 0, out[y] > 1 ? job.stride.height : 0),
        dilation(w[x] > 1 ? job.dilation.width : 0, w[y] > 1 ? job.dilation.height : 0);
    const auto reach = [&](size_t d, size_t apart, size_t spread, size_t padding) {
        const size_t pixels = std::max((out[d] - 1) * apart + w[d] * spread, in[d] + padding);
        return checked_product(pixels, std::max<size_t>(stride(job.input, d), 1));
    };
    const size_t farthest = reach(x, step.width, dilation.width, job.padding_before.width) +
                            reach(y, step.height, dilation.height, job.padding_before.height) +
                            (in[3] - 1) * stride(job.input, 3);
    require<LimitExceeded>(farthest <= max_tensor_bytes,
                           "the windows reach over {} elements, but GPU indices end at {}", farthest, max_tensor_bytes);
    describe_divisor(kernel, "windows_x", out[x]);
    describe_divisor(kernel, "windows_y", out[y]);
    describe_divisor(kernel, "taps0", w[0]);
    describe_divisor(kernel, "taps1", w[1]);
    kernel.argument("channels_last", size_t{channel == 0})
        .argument("width", in[x])
        .argument("height", in[y])
        .argument("taps2", w[2])
        .argument("step_x", step.width)
        .argument("step_y", step.height)
        .argument("dilation_x", dilation.width)
        .argument("dilation_y", dilation.height)
        .argument("left", job.padding_before.width)
        .argument("top", job.padding_before.height)
        .argument("a_x", stride(job.input, x))
        .argument("a_y", stride(job.input, y))
        .argument("a_channel", stride(job.input, channel))
        .argument("a_image", stride(job.input, 3))
        .argument("b_tap1", stride(job.weights, 1))
        .argument("b_tap2", stride(job.weights, 2));
}

void describe_matrices(Kernel& kernel, size_t a_row, size_t a_batch, size_t b_row, size_t b_batch) {
    kernel.argument("a_row", a_row).argument("a_batch", a_batch).argument("b_row", b_row).argument("b_batch", b_batch);
}

PlanPtr plan_fastest(const Product& product) {
    constexpr size_t most_variants = 24;
    const Backend backend = product.a->backend();
    const auto& [m, n, k, batches, transposed_b, patches, aligned] = product.shape;
    std::vector<Schedule> choices = schedules(product.shape, Target(backend));
    choices.resize(std::min(choices.size(), most_variants));
    std::vector<std::string> names(choices.size());
    std::ranges::transform(choices, names.begin(), &Schedule::name);
    const std::string key =
        fmt::format("{} {} {}x{}x{}x{}{}{}{}", product.name, to_string(product.a->info()->data_type()), m, n, k,
                    batches, transposed_b ? " transposed" : "", patches ? " patches" : "", aligned ? "" : " unaligned");
    return plan_tuned(backend, key, std::move(names), [&](size_t i) { return plan(product, choices[i]); });
}

} // namespace

Product as_product(const MatrixProduct& job) {
    const TensorShape& d = job.d->info()->tensor_shape();
    const size_t k = job.a->info()->dimension(0);
    // A single dense column is as well a row, which loads as vectors.
    const auto column = d[0] == 1 && !job.transposed_b && stride(job.b, 1) == 1
                            ? reshaped(*job.b->info(), {k, 1, job.b->info()->dimension(2)})
                            : std::nullopt;
    const bool aligned = has_aligned_rows(*job.a->info()) && has_aligned_rows(column ? *column : *job.b->info());
    const auto describe = [job](Kernel& kernel) {
        describe_matrices(kernel, stride(job.a, 1), stride(job.a, 2), stride(job.b, 1), stride(job.b, 2));
    };
    const auto place = [](const ITensor* tensor) {
        return Placement{tensor, 1, stride(tensor, 1), 0, 0, stride(tensor, 2)};
    };
    return {"GEMM",       {d[1], d[0], k, d[2], job.transposed_b || column, false, aligned},
            job.a,        job.b,
            aligned,      aligned,
            describe,     {d[1], 1},
            place(job.c), place(nullptr),
            place(job.d), job.alpha,
            job.beta,     job.activation};
}

Product as_product(const Convolution& job) {
    const ImageAxes axes = job.axes();
    const auto [x, y, channel] = axes;
    const TensorShape &in = job.input->info()->tensor_shape(), &w = job.weights->info()->tensor_shape(),
                      &out = job.output->info()->tensor_shape();
    const size_t m = out[x] * out[y] * out[3], n = w[3] / job.groups, k = w.total_size_lower(3);
    const std::array<size_t, 3> pixels{x, y, 3};

    const auto a_row = even_stride(job.input, pixels);
    const bool pointwise = channel == 0 && k == w[0] && a_row && job.padding_before == Size2D(0, 0) &&
                           job.stride == Size2D(1, 1) && in[x] == out[x] && in[y] == out[y];
    const bool aligned_a = channel == 0 && w[0] % 4 == 0 && has_aligned_rows(*job.input->info());
    const bool aligned_b = has_aligned_rows(reshaped(*job.weights->info(), {k, w[3]}).value_or(*job.weights->info()));
    const auto between_groups = [&](const ITensor* tensor, size_t dimension, size_t count) {
        return job.groups > 1 ? count * stride(tensor, dimension) : 0;
    };
    const auto describe = [=, a_batch = between_groups(job.input, channel, w[channel]),
                           b_batch = between_groups(job.weights, 3, n)](Kernel& kernel) {
        describe_matrices(kernel, a_row.value_or(0), a_batch, stride(job.weights, 3), b_batch);
        if (!pointwise) describe_patches(kernel, job);
    };

    const auto place = [&](const ITensor* tensor) {
        return Placement{tensor,
                         stride(tensor, axes.channel),
                         stride(tensor, axes.x),
                         stride(tensor, axes.y),
                         stride(tensor, 3),
                         between_groups(tensor, axes.channel, n)};
    };
    return {"Convolution",
            {m, n, k, job.groups, true, !pointwise, aligned_a && aligned_b},
            job.input,
            job.weights,
            aligned_a && aligned_b,
            pointwise ? aligned_a && aligned_b : aligned_b,
            describe,
            {out[x], out[y]},
            {job.bias, 1, 0, 0, 0, between_groups(job.bias, 0, n)},
            place(job.residual),
            place(job.output),
            1,
            1,
            job.activation,
            true};
}

PlanPtr plan(const MatrixProduct& product) {
    return plan_fastest(as_product(product));
}

PlanPtr plan(const Convolution& convolution) {
    return plan_fastest(as_product(convolution));
}

} // namespace arm_compute::gpu
