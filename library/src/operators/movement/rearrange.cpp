// The operators that give one tensor's elements another order or shape.
#include "arm_compute/operators/Movement.h"

#include "core/sizes.h"
#include "operators/movement/family.h"
#include "operators/padding.h"
#include "runtime/plan_steps.h"

namespace arm_compute::op {
namespace {

using namespace movement;

TensorInfo permute_output(const TensorInfo* input, const TensorInfo* output, const PermutationVector& perm) {
    const TensorShape& from = any_input("input", input).tensor_shape();
    const ValidRegion valid = input->valid_region();
    TensorShape shape = from;
    ValidRegion moved = valid;
    const size_t rank = perm.num_dimensions();
    for (size_t d = 0; d < rank; ++d) {
        require(perm[d] < rank && std::count(perm.begin(), perm.begin() + d, perm[d]) == 0,
                "perm must hold each of 0 to {} once, but element {} is {}", rank - 1, d, perm[d]);
        shape.set(d, from[perm[d]]);
        moved.anchor.set(d, valid.anchor[perm[d]]);
        moved.shape.set(d, valid.shape[perm[d]]);
    }
    TensorInfo result = moved_output(*input, output, shape);
    result.set_valid_region(moved);
    return result;
}

auto permute_planner(const char* name, const ITensor* input, ITensor* output, const PermutationVector& perm) {
    return [=](Backend) {
        complete_moved_output(*output, permute_output(input->info(), output->info(), perm));
        return plan_permute(*input, *output, perm, name);
    };
}

TensorInfo reshape_output(const TensorInfo* input, const TensorInfo* output) {
    const size_t count = any_input("input", input).tensor_shape().total_size();
    if (!output) fail("output is null");
    const TensorShape& shape = output->tensor_shape();
    require(shape.total_size() == count, "output is {}, but needs a shape of {} elements, as input has",
            to_string(shape), count);
    return moved_output(*input, output, shape);
}

TensorInfo flatten_output(const TensorInfo* input, const TensorInfo* output) {
    TensorShape shape = any_input("input", input).tensor_shape();
    shape.collapse(3);
    return moved_output(*input, output, shape);
}

/// Takes one element in turn from each of `groups` equal parts of a dimension.
PlanPtr plan_shuffle(const char* name, const ITensor& input, ITensor& output, size_t dimension, size_t groups) {
    Axes axes = with_dimensions({}, *input.info(), *output.info());
    const auto [extent, from, to] = axes[dimension];
    axes[dimension] = {extent / groups, from, to * groups};
    axes.push_back({groups, from * (extent / groups), to});
    return plan_copies(name, {{&input, &output, axes}});
}

size_t channel_dimension(const char* name, DataLayout layout) {
    require(layout == DataLayout::NCHW || layout == DataLayout::NHWC, "{} must be NCHW or NHWC", name);
    return get_data_layout_dimension_index(layout, DataLayoutDimension::CHANNEL);
}

TensorInfo channel_shuffle_output(const TensorInfo* input, const TensorInfo* output, unsigned groups) {
    const TensorShape& shape = any_input("input", input).tensor_shape();
    const size_t channels = shape[channel_dimension("the layout of input", input->data_layout())];
    require(groups > 0 && channels % groups == 0, "num_groups is {}, but must divide the {} channels of input", groups,
            channels);
    return moved_output(*input, output, shape);
}

TensorInfo converted_weights(const TensorInfo* input, const TensorInfo* output, const TensorShape& original,
                             DataLayout trained) {
    const TensorShape& shape = any_input("input", input, 2).tensor_shape();
    channel_dimension("data_layout", trained);
    require(shape[1] == original.total_size_lower(3), "input has {} rows, but original_input_shape is {}", shape[1],
            to_string(original));
    return moved_output(*input, output, shape);
}

TensorInfo interleave_output(const TensorInfo* input, const TensorInfo* output) {
    TensorShape shape = any_input("input", input).tensor_shape();
    return moved_output(*input, output, shape.set(0, 4 * shape[0]).set(1, divide_up(shape[1], 4)));
}

constexpr size_t strip_bytes = 16;

TensorInfo transpose_1xw_output(const TensorInfo* input, const TensorInfo* output) {
    const size_t size = any_input("input", input).element_size(), strip = strip_bytes / size;
    require(strip_bytes % size == 0, "input has elements of {} bytes, which must divide {}", size, strip_bytes);
    TensorShape shape = input->tensor_shape();
    shape.set(0, strip * input->dimension(1)).set(1, divide_up(input->dimension(0), strip));
    return moved_output(*input, output, shape);
}

/// Cuts dimension `cut` of a matrix into strips, and writes each as a row, with the steps across it adjacent.
PlanPtr plan_strips(const char* name, const ITensor& input, ITensor& output, size_t cut, size_t strip) {
    const TensorInfo &in = *input.info(), &out = *output.info();
    const size_t size = in.element_size(), across = in.strides_in_bytes()[cut], row = out.strides_in_bytes()[1];
    const size_t whole = in.dimension(cut) / strip, rest = in.dimension(cut) % strip;
    const Axis along{in.dimension(1 - cut), in.strides_in_bytes()[1 - cut], strip * size};
    const auto strips = [&](size_t count, size_t width) {
        return with_dimensions({{width, across, size}, along, {count, strip * across, row}}, in, out, 2);
    };
    return plan_copies(name, {{&input, &output, strips(whole, strip)},
                              {&input, &output, strips(1, rest), whole * strip * across, whole * row},
                              {nullptr, &output, strips(1, (strip - rest) % strip), 0, whole * row + rest * size}});
}

} // namespace

Status Copy::validate(const ITensorInfo* input, const ITensorInfo* output) {
    return status_of("Copy", [&] { permute_output(input, output, {}); });
}

void Copy::configure(const ITensor* input, ITensor* output) {
    bind("Copy", {{"input", input}, {"output", output, Output}}, permute_planner("Copy", input, output, {}));
}

Status Transpose::validate(const ITensorInfo* input, const ITensorInfo* output) {
    return status_of("Transpose", [&] { permute_output(input, output, {1, 0}); });
}

void Transpose::configure(const ITensor* input, ITensor* output) {
    bind("Transpose", {{"input", input}, {"output", output, Output}},
         permute_planner("Transpose", input, output, {1, 0}));
}

Status Permute::validate(const ITensorInfo* input, const ITensorInfo* output, const PermutationVector& perm) {
    return status_of("Permute", [&] { permute_output(input, output, perm); });
}

void Permute::configure(const ITensor* input, ITensor* output, const PermutationVector& perm) {
    bind("Permute", {{"input", input}, {"output", output, Output}}, permute_planner("Permute", input, output, perm));
}

Status ReshapeLayer::validate(const ITensorInfo* input, const ITensorInfo* output) {
    return status_of("ReshapeLayer", [&] { reshape_output(input, output); });
}

void ReshapeLayer::configure(const ITensor* input, ITensor* output) {
    bind("ReshapeLayer", {{"input", input}, {"output", output, Output}}, [=](Backend) {
        complete_moved_output(*output, reshape_output(input->info(), output->info()));
        return plan_reshape(*input, *output, "ReshapeLayer");
    });
}

Status FlattenLayer::validate(const ITensorInfo* input, const ITensorInfo* output) {
    return status_of("FlattenLayer", [&] { flatten_output(input, output); });
}

void FlattenLayer::configure(const ITensor* input, ITensor* output) {
    bind("FlattenLayer", {{"input", input}, {"output", output, Output}}, [=](Backend) {
        complete_moved_output(*output, flatten_output(input->info(), output->info()));
        return plan_reshape(*input, *output, "FlattenLayer");
    });
}

Status ChannelShuffleLayer::validate(const ITensorInfo* input, const ITensorInfo* output, unsigned num_groups) {
    return status_of("ChannelShuffleLayer", [&] { channel_shuffle_output(input, output, num_groups); });
}

void ChannelShuffleLayer::configure(const ITensor* input, ITensor* output, unsigned num_groups) {
    constexpr const char* name = "ChannelShuffleLayer";
    bind(name, {{"input", input}, {"output", output, Output}}, [=](Backend) {
        complete_moved_output(*output, channel_shuffle_output(input->info(), output->info(), num_groups));
        return plan_shuffle(name, *input, *output, channel_dimension("input", input->info()->data_layout()),
                            num_groups);
    });
}

Status ConvertFullyConnectedWeights::validate(const ITensorInfo* input, const ITensorInfo* output,
                                              const TensorShape& original_input_shape, DataLayout data_layout) {
    return status_of("ConvertFullyConnectedWeights",
                     [&] { converted_weights(input, output, original_input_shape, data_layout); });
}

void ConvertFullyConnectedWeights::configure(const ITensor* input, ITensor* output,
                                             const TensorShape& original_input_shape, DataLayout data_layout) {
    constexpr const char* name = "ConvertFullyConnectedWeights";
    bind(name, {{"input", input}, {"output", output, Output}}, [=](Backend) {
        complete_moved_output(*output,
                              converted_weights(input->info(), output->info(), original_input_shape, data_layout));
        // What becomes the fastest, the channels or a plane's pixels, was the slowest.
        const size_t fastest = original_input_shape.total_size_lower(data_layout == DataLayout::NCHW ? 1 : 2);
        return plan_shuffle(name, *input, *output, 1, fastest);
    });
}

Status GEMMInterleave4x4::validate(const ITensorInfo* input, const ITensorInfo* output) {
    return status_of("GEMMInterleave4x4", [&] { interleave_output(input, output); });
}

void GEMMInterleave4x4::configure(const ITensor* input, ITensor* output) {
    bind("GEMMInterleave4x4", {{"input", input}, {"output", output, Output}}, [=](Backend) {
        complete_moved_output(*output, interleave_output(input->info(), output->info()));
        return plan_strips("GEMMInterleave4x4", *input, *output, 1, 4);
    });
}

Status GEMMTranspose1xW::validate(const ITensorInfo* input, const ITensorInfo* output) {
    return status_of("GEMMTranspose1xW", [&] { transpose_1xw_output(input, output); });
}

void GEMMTranspose1xW::configure(const ITensor* input, ITensor* output) {
    bind("GEMMTranspose1xW", {{"input", input}, {"output", output, Output}}, [=](Backend) {
        complete_moved_output(*output, transpose_1xw_output(input->info(), output->info()));
        return plan_strips("GEMMTranspose1xW", *input, *output, 0, strip_bytes / input->info()->element_size());
    });
}

Status TensorShift::validate(const ITensorInfo* input) {
    return status_of("TensorShift", [&] { any_input("input", input); });
}

void TensorShift::configure(ITensor* input) {
    constexpr const char* name = "TensorShift";
    bind(name, {{"input", input, Output}}, [=](Backend backend) {
        const TensorInfo& info = any_input("input", input->info());
        PlanSteps steps(backend);
        if (adjacent_padding(info).right == 0) return steps.finish();
        ITensor& saved = steps.scratch({info.tensor_shape(), info.num_channels(), info.data_type()});
        steps.add(plan_permute(*input, saved, {}, name));
        steps.add(
            plan_copies(name, {{&saved, input, with_dimensions({}, *saved.info(), info), 0, info.element_size()}}));
        return steps.finish();
    });
}

} // namespace arm_compute::op
