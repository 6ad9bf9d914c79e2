// Convolution as a GEMM whose vectors run along the output's dimension 0:
// NHWC is patches * transposed weights, and NCHW is weights * transposed patches.
#include "cpu/gemm/gemm.h"
#include "cpu/patches.h"
#include "cpu/products.h"
#include "runtime/host_memory.h"

namespace arm_compute::cpu {
namespace {

MatrixLayout transposed(const MatrixLayout& layout) {
    return {layout.columns, layout.rows, layout.batches};
}

class ConvolutionPlan final : public Plan {
public:
    explicit ConvolutionPlan(const Convolution& convolution)
        : convolution_(convolution), channels_last_(convolution.axes().channel == 0), patches_(convolution),
          staged_(needs_staging() ? allocate_scratch<float>(convolution.output->info()->tensor_shape().total_size())
                                  : nullptr),
          gemm_("Convolution", problem()) {}

    void prepare() override {
        // NCHW reads its weights in place, so there is nothing to keep.
        if (channels_last_) gemm_.keep(first_element<float>(*convolution_.weights));
    }

    void run() override {
        const float* const patches = patches_.read();
        const float* const weights = first_element<float>(*convolution_.weights);
        float* const output = first_element<float>(*convolution_.output);
        gemm_.run({channels_last_ ? patches : weights, channels_last_ ? weights : patches,
                   staged_ ? staged_.get() : output,
                   convolution_.bias ? first_element<float>(*convolution_.bias) : nullptr});
        if (!staged_) return;
        const TensorInfo& info = *convolution_.output->info();
        const IndexMap rows{axis(info, 1), axis(info, 2), axis(info, 3)};
        auto row = rows.from(0);
        for (size_t i = 0; i < rows.size(); ++i)
            std::copy_n(staged_.get() + i * info.dimension(0), info.dimension(0), output + row.next());
    }

private:
    static IndexMap::Axis axis(const TensorInfo& info, size_t d) { return {info.dimension(d), stride_of(info, d)}; }

    /// The GEMM stores a whole NCHW plane as one row, which a padded output is not.
    bool needs_staging() const {
        const TensorInfo& output = *convolution_.output->info();
        return !channels_last_ && !IndexMap{axis(output, 0), axis(output, 1)}.is_contiguous();
    }

    Gemm::Problem problem() const {
        const TensorInfo& w = *convolution_.weights->info();
        const TensorInfo& real = *convolution_.output->info();
        const TensorInfo output = staged_ ? TensorInfo(real.tensor_shape(), 1, DataType::F32) : real;
        const size_t groups = convolution_.groups, filters = w.dimension(3) / groups;
        const IndexMap taps{axis(w, 0), axis(w, 1), axis(w, 2)}, filter_rows{{filters, stride_of(w, 3)}};
        const IndexMap::Axis weight_groups{groups, filters * stride_of(w, 3)}, bias_groups{groups, filters};
        const IndexMap::Axis same_for_each_image{output.dimension(3), 0};
        const IndexMap channels{{filters, 1}};
        if (channels_last_) {
            const IndexMap pixels{axis(output, 1), axis(output, 2), axis(output, 3)};
            return {.a = patches_.layout(),
                    .b = {taps, filter_rows, {weight_groups}},
                    .c = {pixels, channels, {bias_groups}},
                    .addend = {{{pixels.size(), 0}}, channels, {bias_groups}},
                    .activation = convolution_.activation};
        }
        const IndexMap pixels{axis(output, 0), axis(output, 1)};
        const size_t plane = stride_of(output, 2);
        return {.a = {filter_rows, taps, {weight_groups, same_for_each_image}},
                .b = transposed(patches_.layout()),
                .c = {{{filters, plane}}, pixels, {{groups, filters * plane}, axis(output, 3)}},
                .addend = {channels, {{pixels.size(), 0}}, {bias_groups, same_for_each_image}},
                .activation = convolution_.activation};
    }

    Convolution convolution_;
    bool channels_last_;
    Patches patches_;
    std::shared_ptr<float> staged_;
    Gemm gemm_;
};

} // namespace

PlanPtr plan(const Convolution& convolution) {
    return std::make_unique<ConvolutionPlan>(convolution);
}

} // namespace arm_compute::cpu
