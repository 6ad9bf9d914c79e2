// The outputs that are a stride apart all meet the same taps. Each such phase is an ordinary convolution of the input
// with those taps reversed, so no zero is inserted or multiplied.
#include "arm_compute/operators/Deconvolution.h"

#include "cpu/products.h"
#include "gpu/products.h"
#include "operators/dense/family.h"
#include "operators/movement/copy.h"
#include "operators/windows/family.h"
#include "operators/windows/until_prepared.h"
#include "runtime/plan_steps.h"

namespace arm_compute::op {
namespace {

using enum DataType;
using namespace windows;
using movement::StridedCopy;

/// The bytes of a real 0, repeated to fill a word.
uint32_t zero_pattern(const TensorInfo& info) {
    return is_data_type_quantized_asymmetric(info.data_type())
               ? 0x01010101U * static_cast<uint8_t>(info.quantization_info().uniform().offset)
               : 0;
}

StridedCopy fill_with_zeros(ITensor& tensor) {
    const TensorInfo& info = *tensor.info();
    return {.from = nullptr,
            .to = &tensor,
            .axes = movement::with_dimensions({}, info, info),
            .pattern = zero_pattern(info)};
}

/// Copies all of a feature map to every `stride`th pixel of another, from `origin` on.
StridedCopy spread(const ITensor& from, ITensor& to, Size2D origin, Size2D stride) {
    const ImageAxes axes(from.info()->data_layout());
    const Strides& steps = to.info()->strides_in_bytes();
    StridedCopy copy{.from = &from, .to = &to, .to_offset = origin.x() * steps[axes.x] + origin.y() * steps[axes.y]};
    for (size_t d = 0; d < 4; ++d) {
        const size_t apart = d == axes.x ? stride.x() : d == axes.y ? stride.y() : 1;
        copy.axes.push_back({from.info()->dimension(d), from.info()->strides_in_bytes()[d], steps[d] * apart});
    }
    return copy;
}

/// One phase along one axis.
struct Phase {
    /// `position` is that of its first output, before any padding is cut off.
    Phase(ptrdiff_t position, size_t inputs, size_t kernel, size_t stride) {
        const auto period = static_cast<ptrdiff_t>(stride);
        first_tap = static_cast<size_t>((position % period + period) % period);
        taps = first_tap < kernel ? divide_up(kernel - first_tap, stride) : 0;
        const ptrdiff_t first_input =
            (position - static_cast<ptrdiff_t>(first_tap)) / period + 1 - static_cast<ptrdiff_t>(taps);
        before = static_cast<size_t>(std::max<ptrdiff_t>(-first_input, 0));
        skipped = static_cast<size_t>(std::max<ptrdiff_t>(first_input, 0));
        if (skipped >= inputs) taps = 0;
    }

    size_t first_tap, taps;
    size_t before, skipped; ///< The convolution's padding, or how many inputs lie ahead of its first window.
};

struct Settings {
    PadStrideInfo info;
    Size2D inner_border;
};

class Phases {
public:
    Phases(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output, const Settings& s)
        : input_(input), weights_(weights), biases_(biases), output_(output), axes_(input->info()->data_layout()),
          stride_(strides_of(s.info)), steps_(output->backend()) {
        const auto phase = [&](size_t d, size_t first, size_t pad, size_t border, size_t stride) {
            return Phase(static_cast<ptrdiff_t>(first + pad - border), input->info()->dimension(d),
                         weights->info()->dimension(d), stride);
        };
        for (size_t y = 0; y < std::min(stride_.y(), output->info()->dimension(axes_.y)); ++y)
            for (size_t x = 0; x < std::min(stride_.x(), output->info()->dimension(axes_.x)); ++x)
                add({x, y}, phase(axes_.x, x, s.info.pad_left(), 0, stride_.x()),
                    phase(axes_.y, y, s.info.pad_top(), s.inner_border.y(), stride_.y()));
    }

    PlanPtr finish() {
        if (!reversals_.empty())
            steps_.add(std::make_unique<UntilPrepared>(movement::plan_copies("DeconvolutionWeights", reversals_)));
        for (PlanPtr& convolution : convolutions_) steps_.add(std::move(convolution));
        if (!interleavings_.empty()) steps_.add(movement::plan_copies("DeconvolutionPhases", interleavings_));
        return steps_.finish();
    }

private:
    TensorShape resized(const ITensor* tensor, size_t width, size_t height) const {
        return TensorShape(tensor->info()->tensor_shape()).set(axes_.x, width).set(axes_.y, height);
    }
    /// The weights' own layout tag need not be set.
    TensorInfo dense_map(const ITensor* like, const TensorShape& shape) const {
        return dense_like(*like->info(), shape, like->info()->data_type())
            .set_data_layout(input_->info()->data_layout());
    }

    void add(Size2D origin, const Phase& x, const Phase& y) {
        Convolution job{nullptr, nullptr, biases_, nullptr, &outputs_from(origin), {1, 1}, {1, 1}, {0, 0}, 1, {}};
        if (x.taps == 0 || y.taps == 0) {
            // These outputs are their biases. A convolution of one zero gives them, scaled as the others are.
            job.input = &zeros(input_);
            job.weights = &zeros(weights_);
        } else {
            job.input = &inputs_after(x.skipped, y.skipped);
            job.weights = &reversed_taps(x, y);
            job.padding_before = {x.before, y.before};
        }
        convolutions_.push_back(steps_.backend() == Backend::NEON ? cpu::plan(job) : gpu::plan(job));
    }

    const ITensor& zeros(const ITensor* like) {
        ITensor& tensor = steps_.kept(dense_map(like, resized(like, 1, 1).set(axes_.channel, 1)));
        movement::plan_copies("DeconvolutionZeros", {fill_with_zeros(tensor)})->run();
        return tensor;
    }

    const ITensor& inputs_after(size_t columns, size_t rows) {
        const TensorInfo& info = *input_->info();
        Coordinates origin;
        origin.set(axes_.x, static_cast<int>(columns));
        origin.set(axes_.y, static_cast<int>(rows));
        return steps_.view(
            *input_,
            info.view(resized(input_, info.dimension(axes_.x) - columns, info.dimension(axes_.y) - rows), origin));
    }

    const ITensor& reversed_taps(const Phase& x, const Phase& y) {
        ITensor& taps = steps_.kept(dense_map(weights_, resized(weights_, x.taps, y.taps)));
        const Strides &from = weights_->info()->strides_in_bytes(), &to = taps.info()->strides_in_bytes();
        const auto along = [&](size_t d) { return movement::Axis{taps.info()->dimension(d), from[d], to[d]}; };
        for (size_t j = 0; j < y.taps; ++j)
            for (size_t i = 0; i < x.taps; ++i)
                reversals_.push_back(
                    {weights_,
                     &taps,
                     {along(axes_.channel), along(3)},
                     (x.first_tap + i * stride_.x()) * from[axes_.x] + (y.first_tap + j * stride_.y()) * from[axes_.y],
                     (x.taps - 1 - i) * to[axes_.x] + (y.taps - 1 - j) * to[axes_.y]});
        return taps;
    }

    /// Where a phase's convolution writes: in place if strides can say so, and else to scratch.
    ITensor& outputs_from(Size2D origin) {
        const TensorInfo& whole = *output_->info();
        TensorInfo info =
            dense_map(output_, resized(output_, divide_up(whole.dimension(axes_.x) - origin.x(), stride_.x()),
                                       divide_up(whole.dimension(axes_.y) - origin.y(), stride_.y())));
        if (axes_.x == 0 && stride_.x() > 1) {
            ITensor& scratch = steps_.scratch(info);
            interleavings_.push_back(spread(scratch, *output_, origin, stride_));
            return scratch;
        }
        Strides strides = whole.strides_in_bytes();
        const size_t offset =
            whole.offset_first_element_in_bytes() + origin.x() * strides[axes_.x] + origin.y() * strides[axes_.y];
        strides.set(axes_.x, strides[axes_.x] * stride_.x());
        strides.set(axes_.y, strides[axes_.y] * stride_.y());
        info.init(TensorShape(info.tensor_shape()), 1, info.data_type(), strides, offset, whole.total_size());
        return steps_.view(*output_, info);
    }

    const ITensor *input_, *weights_, *biases_;
    ITensor* output_;
    ImageAxes axes_;
    Size2D stride_;
    PlanSteps steps_;
    std::vector<StridedCopy> reversals_, interleavings_;
    std::vector<PlanPtr> convolutions_;
};

/// From the first input to the last, once they are a stride apart.
Size2D spread_size(const TensorInfo& input, const PadStrideInfo& info) {
    const ImageAxes axes(input.data_layout());
    const Size2D stride = strides_of(info);
    require(stride.area() > 0, "the stride is {}x{}, but must not be 0", stride.x(), stride.y());
    return {checked_product(input.dimension(axes.x) - 1, stride.x()) + 1,
            checked_product(input.dimension(axes.y) - 1, stride.y()) + 1};
}

TensorInfo deconvolution_output(const TensorInfo* input, const TensorInfo* weights, const TensorInfo* biases,
                                const TensorInfo* output, const Settings& settings) {
    constexpr size_t most_phases = 4096;
    const auto& [info, border] = settings;
    const auto [x, y, channel] = checked_feature_map(input, {F32, F16, QASYMM8, QASYMM8_SIGNED});
    dense::check_operands(input, weights, 4, 4);
    check_depth(*input, *weights);
    const Size2D spread = spread_size(*input, info), stride = strides_of(info);
    require<LimitExceeded>(stride.area() <= most_phases, "the strides of {}x{} must multiply to at most {}", stride.x(),
                           stride.y(), most_phases);
    require(border.x() < stride.x() && border.y() < stride.y(),
            "the inner borders are {} and {}, but must be less than the strides of {} and {}", border.x(), border.y(),
            stride.x(), stride.y());
    TensorShape shape = input->tensor_shape();
    const auto set_extent = [&](size_t d, size_t covered, size_t pads) {
        const size_t full = covered + weights->dimension(d) - 1;
        require(pads < full, "pads of {} in all leave nothing of an output of {}", pads, full);
        shape.set(d, full - pads);
    };
    set_extent(x, spread.x() + border.x(), size_t{info.pad_left()} + info.pad_right());
    set_extent(y, spread.y() + border.y(), size_t{info.pad_top()} + info.pad_bottom());
    return dense::layer_output(*input, *weights, biases, output, shape.set(channel, weights->dimension(3)),
                               weights->dimension(3));
}

TensorInfo upsampled(const TensorInfo* input, const TensorInfo* output, const PadStrideInfo& info) {
    const ImageAxes axes =
        checked_feature_map(input, {U8, S8, U16, S16, U32, S32, F16, F32, QASYMM8, QASYMM8_SIGNED, QS8, QS16});
    const Size2D spread = spread_size(*input, info);
    TensorShape shape = input->tensor_shape();
    const auto set_extent = [&](size_t d, size_t needed, size_t after) {
        shape.set(d, output && output->num_dimensions() > 0 ? output->dimension(d) : needed + after);
        require(shape[d] >= needed, "output has {} elements in dimension {}, but needs {}", shape[d], d, needed);
    };
    set_extent(axes.x, info.pad_left() + spread.x(), info.pad_right());
    set_extent(axes.y, info.pad_top() + spread.y(), info.pad_bottom());
    TensorInfo result = checked_result(*input, shape, output);
    require(result.quantization_info() == input->quantization_info(), "output must have the quantisation of input");
    return result;
}

} // namespace

Status DeconvolutionLayer::validate(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* biases,
                                    const ITensorInfo* output, const PadStrideInfo& info, unsigned inner_border_right,
                                    unsigned inner_border_top) {
    const Settings settings{info, {inner_border_right, inner_border_top}};
    return status_of("DeconvolutionLayer", [&] { deconvolution_output(input, weights, biases, output, settings); });
}

void DeconvolutionLayer::configure(const ITensor* input, const ITensor* weights, const ITensor* biases, ITensor* output,
                                   const PadStrideInfo& info, unsigned inner_border_right, unsigned inner_border_top) {
    const Settings settings{info, {inner_border_right, inner_border_top}};
    bind("DeconvolutionLayer", LayerArguments::of(input, weights, biases, output), [=](Backend) {
        complete_output(
            *output, deconvolution_output(input->info(), weights->info(), info_of(biases), output->info(), settings));
        return Phases(input, weights, biases, output, settings).finish();
    });
}

Status DeconvolutionLayerUpsample::validate(const ITensorInfo* input, const ITensorInfo* output,
                                            const PadStrideInfo& info) {
    return status_of("DeconvolutionLayerUpsample", [&] { upsampled(input, output, info); });
}

void DeconvolutionLayerUpsample::configure(const ITensor* input, ITensor* output, const PadStrideInfo& info) {
    bind("DeconvolutionLayerUpsample", {{"input", input}, {"output", output, Output}}, [=](Backend backend) {
        complete_output(*output, upsampled(input->info(), output->info(), info));
        PlanSteps steps(backend);
        steps.add(movement::plan_copies("UpsampleZeros", {fill_with_zeros(*output)}));
        steps.add(movement::plan_copies("Upsample", {spread(*input, *output, leading_pads(info), strides_of(info))}));
        return steps.finish();
    });
}

} // namespace arm_compute::op
