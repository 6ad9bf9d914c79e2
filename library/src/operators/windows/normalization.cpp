#include "arm_compute/operators/Windows.h"
#include "operators/windows/family.h"

#include <cmath>

namespace arm_compute::op {
namespace {

using enum DataType;
using namespace windows;

TensorInfo normalization_output(const TensorInfo* input, const TensorInfo* output, const NormalizationLayerInfo& info) {
    checked_feature_map(input, {F32, F16, QS8, QS16});
    require(info.type() >= NormType::IN_MAP_1D && info.type() <= NormType::CROSS_MAP,
            "norm_info has the unknown type {}", static_cast<int>(info.type()));
    require(info.norm_size() % 2 == 1, "norm_info has a size of {}, but it must be odd", info.norm_size());
    require(std::isfinite(info.alpha()) && std::isfinite(info.kappa()) && info.alpha() >= 0 && info.kappa() >= 0,
            "norm_info has an alpha of {} and a kappa of {}, but both must be finite and not negative", info.alpha(),
            info.kappa());
    require(std::isfinite(info.beta()), "norm_info has a beta of {}, but it must be finite", info.beta());
    return checked_result(*input, input->tensor_shape(), output);
}

std::array<size_t, 3> radii(const TensorInfo& input, const NormalizationLayerInfo& info) {
    const ImageAxes axes(input.data_layout());
    std::array<size_t, 3> radius{};
    const auto extend = [&](size_t d) { radius[d] = std::min<size_t>(info.norm_size() / 2, input.dimension(d) - 1); };
    extend(info.is_cross_map() ? axes.channel : axes.x);
    if (info.type() == NormType::IN_MAP_2D) extend(axes.y);
    return radius;
}

} // namespace

Status NormalizationLayer::validate(const ITensorInfo* input, const ITensorInfo* output,
                                    const NormalizationLayerInfo& norm_info) {
    return status_of("NormalizationLayer", [&] { normalization_output(input, output, norm_info); });
}

void NormalizationLayer::configure(const ITensor* input, ITensor* output, const NormalizationLayerInfo& norm_info) {
    bind("NormalizationLayer", {{"input", input}, {"output", output, Output}}, [=](Backend backend) {
        complete_output(*output, normalization_output(input->info(), output->info(), norm_info));
        return plan_on(backend, Normalization{input, output, radii(*input->info(), norm_info), norm_info.kappa(),
                                              norm_info.scale_coeff(), norm_info.beta()});
    });
}

} // namespace arm_compute::op
