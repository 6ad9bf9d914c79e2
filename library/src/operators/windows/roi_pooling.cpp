#include "arm_compute/operators/Windows.h"
#include "operators/windows/family.h"
#include "runtime/plan_steps.h"

namespace arm_compute::op {
namespace {

using enum DataType;
using namespace windows;

constexpr size_t fields = 5;
static_assert(sizeof(ROI) == fields * sizeof(uint16_t));

TensorInfo regions_output(const TensorInfo* input, const TensorInfo* rois, const TensorInfo* output,
                          const ROIPoolingLayerInfo& info) {
    // Within these, the edges of bins can be found in 32 bits.
    constexpr unsigned most_bins = 32767;
    constexpr float largest_scale = 1024;
    const ImageAxes axes = checked_feature_map(input, {F32, F16});
    const size_t regions = checked_input("rois", rois, {U16}, 2).dimension(1);
    check_shape("rois", *rois, {fields, regions});
    const auto [fewer, more] = std::minmax({info.pooled_width(), info.pooled_height()});
    require(fewer > 0 && more <= most_bins, "pool_info has {}x{} bins, but each side must be 1 to {}",
            info.pooled_width(), info.pooled_height(), most_bins);
    require(info.spatial_scale() > 0 && info.spatial_scale() <= largest_scale,
            "pool_info has a scale of {}, but it must be over 0 and at most {}", info.spatial_scale(), largest_scale);
    TensorShape shape = input->tensor_shape();
    shape.set(axes.x, info.pooled_width()).set(axes.y, info.pooled_height()).set(3, regions);
    return checked_result(*input, shape, output);
}

PlanPtr plan_regions(const ITensor* input, const ITensor* rois, ITensor* output, const ROIPoolingLayerInfo& info,
                     bool has_sizes) {
    complete_output(*output, regions_output(input->info(), rois->info(), output->info(), info));
    return plan_on(
        output->backend(),
        RegionPooling{{input, output, {1, 1}, {1, 1}, {1, 1}, {0, 0}}, rois, info.spatial_scale(), has_sizes});
}

} // namespace

Status ROIPoolingLayer::validate(const ITensorInfo* input, const ITensorInfo* rois, const ITensorInfo* output,
                                 const ROIPoolingLayerInfo& pool_info) {
    return status_of("ROIPoolingLayer", [&] { regions_output(input, rois, output, pool_info); });
}

void ROIPoolingLayer::configure(const ITensor* input, const ITensor* rois, ITensor* output,
                                const ROIPoolingLayerInfo& pool_info) {
    bind("ROIPoolingLayer", {{"input", input}, {"rois", rois}, {"output", output, Output}},
         [=](Backend) { return plan_regions(input, rois, output, pool_info, false); });
}

void ROIPoolingLayer::configure(const ITensor* input, const IROIArray* rois, ITensor* output,
                                const ROIPoolingLayerInfo& pool_info) {
    const ITensor* const storage = rois ? rois->storage() : nullptr;
    const size_t regions = rois ? rois->num_values() : 0;
    bind("ROIPoolingLayer", {{"input", input}, {"rois", storage}, {"output", output, Output}}, [=](Backend backend) {
        require(regions > 0, "rois is empty");
        TensorInfo table;
        table.init({fields, regions}, 1, U16, Strides(sizeof(uint16_t), sizeof(ROI)),
                   storage->info()->offset_first_element_in_bytes(), storage->info()->total_size());
        PlanSteps steps(backend);
        steps.add(plan_regions(input, &steps.view(*storage, table), output, pool_info, true));
        return steps.finish();
    });
}

} // namespace arm_compute::op
