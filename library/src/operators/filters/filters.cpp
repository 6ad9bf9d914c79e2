#include "arm_compute/operators/Filters.h"

#include "gpu/drivers.h"
#include "operators/checks.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "operators/filters/cpu_kernels-inl.h"
#include <hwy/foreach_target.h>

#include "operators/filters/cpu_kernels-inl.h"

namespace arm_compute::op {
namespace {

using namespace cpu;
/// The family's shape rule. Without a border, a result is valid only where its whole neighbourhood is.
TensorInfo filter_output(const TensorInfo* input, const TensorInfo* output, BorderMode border_mode, size_t radius) {
    const TensorInfo& image = checked_input("input", input, {DataType::U8}, 2);
    TensorInfo result = dense_like(image, image.tensor_shape(), DataType::U8);
    ValidRegion valid = image.valid_region();
    for (size_t d = 0; d < 2; ++d) {
        const bool undefined = border_mode == BorderMode::UNDEFINED;
        const size_t start = static_cast<size_t>(valid.start(d)), end = start + valid.shape[d];
        const size_t before = undefined || start > 0 ? radius : 0,
                     after = undefined || end < image.dimension(d) ? radius : 0;
        valid.anchor.set(d, static_cast<int>(std::min(start + before, image.dimension(d))));
        valid.shape.set(d, valid.shape[d] - std::min(valid.shape[d], before + after));
    }
    result.set_valid_region(valid);
    return checked_output("output", output, result);
}

} // namespace

Status Gaussian5x5::validate(const ITensorInfo* input, const ITensorInfo* output, BorderMode border_mode,
                             uint8_t /*constant_border_value*/) {
    return status_of("Gaussian5x5", [&] { filter_output(input, output, border_mode, 2); });
}

void Gaussian5x5::configure(const ITensor* input, ITensor* output, BorderMode border_mode,
                            uint8_t constant_border_value) {
    bind("Gaussian5x5", {{"input", input}, {"output", output, Output}}, [=](Backend backend) {
        complete_output(*output, filter_output(input->info(), output->info(), border_mode, 2));
        const Stencil stencil{input, output, border_mode, constant_border_value};
        if (backend == Backend::NEON) return ARM_COMPUTE_FOR_ISA(plan_gaussian5x5)(stencil);
        const std::string binomial = "(TAP(-2) + TAP(2) + 4 * (TAP(-1) + TAP(1)) + 6 * TAP(0))";
        return gpu::plan_separable("Gaussian5x5", stencil, 2, binomial, binomial + " >> 8");
    });
}

} // namespace arm_compute::op
