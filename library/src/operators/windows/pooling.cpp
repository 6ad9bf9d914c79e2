#include "arm_compute/operators/Windows.h"
#include "operators/windows/family.h"

namespace arm_compute::op {
namespace {

using enum DataType;
using namespace windows;

/// The settings with global pooling spelled out as one window.
PoolingLayerInfo resolved(const TensorInfo& input, const PoolingLayerInfo& info) {
    const ImageAxes axes(input.data_layout());
    if (!info.is_global_pooling) return info;
    return {info.pool_type, Size2D(input.dimension(axes.x), input.dimension(axes.y))};
}

TensorInfo pooling_output(const TensorInfo* input, const TensorInfo* output, const PoolingLayerInfo& given) {
    const ImageAxes axes = checked_feature_map(input, {F32, F16, QASYMM8, QASYMM8_SIGNED, QS8, QS16});
    require(given.data_layout == DataLayout::UNKNOWN || given.data_layout == input->data_layout(),
            "pool_info is for {}, but input is {}", to_string(given.data_layout), to_string(input->data_layout()));
    require(given.pool_type >= PoolingType::MAX && given.pool_type <= PoolingType::L2,
            "pool_info has the unknown type {}", static_cast<int>(given.pool_type));
    const PoolingLayerInfo info = resolved(*input, given);
    const Size2D size = info.pool_size;
    const PadStrideInfo& pads = info.pad_stride_info;
    require(size.x() > 0 && size.y() > 0, "pool_info has an empty window of {}x{}", size.x(), size.y());
    require(std::max(pads.pad_left(), pads.pad_right()) < size.x() &&
                std::max(pads.pad_top(), pads.pad_bottom()) < size.y(),
            "pool_info pads by {}, {}, {} and {}, but each must be less than the window of {}x{}", pads.pad_left(),
            pads.pad_right(), pads.pad_top(), pads.pad_bottom(), size.x(), size.y());
    TensorShape shape = shape_of_windows(*input, "pool_info's windows", size, pads);
    const auto drop_window_in_padding = [&](size_t d, size_t stride, size_t before) {
        if ((shape[d] - 1) * stride >= before + input->dimension(d)) shape.set(d, shape[d] - 1);
    };
    drop_window_in_padding(axes.x, pads.stride().first, pads.pad_left());
    drop_window_in_padding(axes.y, pads.stride().second, pads.pad_top());
    return checked_result(*input, shape, output);
}

} // namespace

Status PoolingLayer::validate(const ITensorInfo* input, const ITensorInfo* output, const PoolingLayerInfo& pool_info) {
    return status_of("PoolingLayer", [&] { pooling_output(input, output, pool_info); });
}

void PoolingLayer::configure(const ITensor* input, ITensor* output, const PoolingLayerInfo& pool_info) {
    bind("PoolingLayer", {{"input", input}, {"output", output, Output}}, [=](Backend backend) {
        complete_output(*output, pooling_output(input->info(), output->info(), pool_info));
        const PoolingLayerInfo info = resolved(*input->info(), pool_info);
        const PadStrideInfo &pads = info.pad_stride_info, counted = info.exclude_padding ? PadStrideInfo() : pads;
        return plan_on(backend, Pooling{{input, output, info.pool_size, strides_of(pads), {1, 1}, leading_pads(pads)},
                                        info.pool_type,
                                        {counted.pad_left(), counted.pad_right()},
                                        {counted.pad_top(), counted.pad_bottom()}});
    });
}

} // namespace arm_compute::op
