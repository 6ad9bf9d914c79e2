#include "runtime/lines.h"

#include "core/sizes.h"
#include "runtime/view.h"

namespace arm_compute {
namespace {

Traversal starts_of(const ITensor& input, const ITensor& output, size_t axis) {
    const TensorShape shape = TensorShape(input.info()->tensor_shape()).set(axis, 1);
    const auto first = [&](const ITensor& tensor) { return make_view(tensor, tensor.info()->view(shape, {})); };
    return Traversal({{first(input).get()}, first(output).get()});
}

} // namespace

Lines::Lines(const ITensor& input, ITensor& output, size_t axis)
    : input(&input), output(&output), length(input.info()->dimension(axis)),
      count(input.info()->tensor_shape().total_size() / length),
      steps{broadcast_stride_of(*input.info(), axis), broadcast_stride_of(*output.info(), axis)},
      along(axis == 0 || (steps[0] == 1 && steps[1] <= 1)), starts(starts_of(input, output, axis)) {
    if (!along || run() > 1 || starts.rank == 1) return;
    --starts.rank;
    std::ranges::rotate(starts.extents, starts.extents.begin() + 1);
    for (auto& strides : starts.strides) std::ranges::rotate(strides, strides.begin() + 1);
}

} // namespace arm_compute
