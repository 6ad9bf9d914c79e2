// Convolution of F32 in NCHW as weights * transposed patches. Vectors run along the pixels, so nothing is transposed.
// The GEMM packs the patches block by block, from the input or from a copy with the padding written out.
#include "cpu/gemm/gemm.h"
#include "cpu/gemm/kernels.h"
#include "cpu/parallel.h"
#include "cpu/products.h"
#include "runtime/plan_steps.h"

namespace arm_compute::cpu {
namespace {

/// A stride along x is undone too: each row of the copy then holds a row of outputs for each column of the filters.
class PadInput final : public Plan {
public:
    PadInput(const Convolution& convolution, ITensor& copy, size_t phases)
        : job_(convolution), copy_(copy), phases_(phases) {}

    void run() override {
        const TensorInfo &input = *job_.input->info(), &copy = *copy_.info();
        const IndexMap planes{axis_of(*job_.input, 2), axis_of(*job_.input, 3)};
        const size_t threads = threads_for(nanoseconds_to_move(2 * copy.total_size())),
                     top = job_.padding_before.height;
        const size_t width = copy.dimension(0), height = copy.dimension(1), row_stride = stride_of(input, 1);
        parallel_for("PadInput", threads, threads, [&](size_t task, size_t) {
            const Range range = share(planes.size(), threads, task);
            float* to = first_element<float>(copy_) + range.begin * width * height;
            std::fill_n(to, range.size() * width * height, 0.0F);
            for (size_t plane = range.begin; plane < range.end; ++plane, to += width * height) {
                const float* const from = first_element<float>(*job_.input) + planes[plane];
                for (size_t y = top; y < std::min(height, top + input.dimension(1)); ++y)
                    copy_row(from + (y - top) * row_stride, input.dimension(0), to + y * width, width / phases_);
            }
        });
    }

private:
    void copy_row(const float* from, size_t width, float* to, size_t outputs) const {
        const size_t left = job_.padding_before.width, stride = job_.stride.width;
        for (size_t phase = 0; phase < phases_; ++phase, to += outputs) {
            const size_t shift = phase * job_.dilation.width;
            if (shift >= left + width) break;
            const auto copy = [&](auto step) {
                const size_t end = std::min(outputs, divide_up(left + width - shift, step));
                for (size_t i = shift < left ? divide_up(left - shift, step) : 0; i < end; ++i)
                    to[i] = from[i * step + shift - left];
            };
            // Constants let the compiler vectorise the usual strides.
            stride == 1   ? copy(std::integral_constant<size_t, 1>())
            : stride == 2 ? copy(std::integral_constant<size_t, 2>())
                          : copy(stride);
        }
    }

    Convolution job_;
    ITensor& copy_;
    size_t phases_;
};

IndexMap plane_of(const ITensor& tensor) {
    return {axis_of(tensor, 0), axis_of(tensor, 1)};
}

/// The GEMM stores a whole plane as one row.
bool suits_patches(const Convolution& job) {
    return job.axes().x == 0 && job.input->info()->data_type() == DataType::F32 &&
           plane_of(*job.output).is_contiguous() && (!job.residual || plane_of(*job.residual).is_contiguous());
}

} // namespace

bool prefers_patches(const Convolution& job) {
    if (!suits_patches(job) || arithmetic_for(DataType::F32, job.fast_math) != Arithmetic::F32) return false;
    const TensorShape &w = job.weights->info()->tensor_shape(), &out = job.output->info()->tensor_shape();
    const size_t lanes = gemm_kernels().lanes, pixels = out[0] * out[1], filters = w[3] / job.groups,
                 depth = w.total_size_lower(3);
    // In half cycles. One way packs a vector for each tap, in pieces if rows are short; the other transposes both maps.
    const size_t pieces =
        w[0] * w[1] == 1 && job.stride.area() == 1 ? divide_up(pixels, lanes) : out[1] * divide_up(out[0], lanes);
    const size_t by_patches = depth * (divide_up(pixels, lanes) * filters + 6 * pieces);
    const size_t direct =
        pixels * (divide_up(filters, lanes) * (depth + 10) + 8 * divide_up(w[2], lanes) * job.stride.area());
    return by_patches < direct;
}

PlanPtr plan_patches(const Convolution& job) {
    if (!suits_patches(job)) return plan(job);
    const TensorShape &in = job.input->info()->tensor_shape(), &w = job.weights->info()->tensor_shape(),
                      &out = job.output->info()->tensor_shape();
    const size_t width = (out[0] - 1) * job.stride.width + (w[0] - 1) * job.dilation.width + 1;
    const size_t height = (out[1] - 1) * job.stride.height + (w[1] - 1) * job.dilation.height + 1;
    const bool strided = job.stride.width > 1;
    PlanSteps steps(Backend::NEON);
    const ITensor* source = job.input;
    if (strided || job.padding_before != Size2D() || width > in[0] || height > in[1]) {
        ITensor& copy = *steps.scratch({strided ? out[0] * w[0] : width, height, in[2], in[3]}, DataType::F32);
        steps.add(std::make_unique<PadInput>(job, copy, strided ? w[0] : 1));
        source = &copy;
    }

    const size_t filters = w[3] / job.groups, row = axis_of(*source, 1).stride, plane = axis_of(*source, 2).stride;
    const size_t filter = axis_of(*job.weights, 3).stride;
    const IndexMap::Axis same_for_each_image{out[3], 0};
    const auto planes_of = [&](const ITensor* tensor) -> Matrix {
        if (!tensor) return {};
        const size_t stride = axis_of(*tensor, 2).stride;
        return {tensor, {{filters, stride}}, plane_of(*tensor), {{job.groups, filters * stride}, axis_of(*tensor, 3)}};
    };
    steps.add(plan_gemm(
        "Convolution",
        {.a = {job.weights,
               {{filters, filter}},
               plane_of(*job.weights).then({axis_of(*job.weights, 2)}),
               {{job.groups, filters * filter}, same_for_each_image}},
         .b = {source,
               {{w[0], strided ? out[0] : job.dilation.width}, {w[1], job.dilation.height * row}, {w[2], plane}},
               {{out[0], 1}, {out[1], job.stride.height * row}},
               {{job.groups, w[2] * plane}, axis_of(*source, 3)}},
         .c = planes_of(job.output),
         .addend = planes_of(job.residual),
         .bias = {.tensor = job.bias, .batches = {{job.groups, filters}, same_for_each_image}},
         .activation = job.activation,
         .bias_per_row = true}));
    return steps.finish();
}

} // namespace arm_compute::cpu
