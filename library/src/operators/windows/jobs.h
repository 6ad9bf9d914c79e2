#pragma once

#include "core/sizes.h"
#include "runtime/plan.h"
#include "runtime/products.h"

#include <array>

// What the window operators ask of a back end, after their checks.
namespace arm_compute::windows {

/// How far apart a feature map's neighbours are, in elements.
struct Steps {
    Steps(const TensorInfo& info, const ImageAxes& axes)
        : x(stride_of(info, axes.x)), y(stride_of(info, axes.y)), channel(stride_of(info, axes.channel)),
          image(stride_of(info, 3)) {}
    size_t x, y, channel, image;
};

/// Tap t of output o reads input o * stride + t * dilation - before, which may lie outside the input.
struct Axis {
    size_t inputs, outputs, taps, stride, dilation, before;

    /// How far `count` neighbouring windows extend.
    size_t reach(size_t count) const { return (count - 1) * stride + (taps - 1) * dilation + 1; }
};

/// A window for each element of the output, in one channel of the input.
struct Windows {
    Windows(const ITensor* input, ITensor* output, Size2D taps, Size2D stride, Size2D dilation, Size2D before);

    /// The windows' side if they are square and not dilated, with the same stride along both axes; else 0.
    size_t side() const {
        return x.taps == y.taps && x.stride == y.stride && x.dilation == 1 && y.dilation == 1 ? x.taps : 0;
    }
    size_t taps() const { return x.taps * y.taps; }
    size_t outputs() const { return x.outputs * y.outputs * channels * images; }

    const ITensor* input;
    ITensor* output;
    ImageAxes axes;
    bool planar; ///< NCHW.
    Axis x, y;
    size_t channels, multiplier, images; ///< Output channel c reads input channel c / multiplier.
    Steps from, to;
};

/// The inputs that count towards a mean: from -before up to the input's size plus `after`.
struct Margins {
    size_t before, after;
};

struct Pooling {
    Windows windows;
    PoolingType type;
    Margins counted_x, counted_y;

    /// Pooling works on a quantised input's steps. This many of them make one step of the output.
    float step_ratio() const {
        const float from = windows.input->info()->quantization_info().uniform().scale;
        return is_data_type_quantized(windows.input->info()->data_type())
                   ? windows.output->info()->quantization_info().uniform().scale / from
                   : 1;
    }
};

struct Depthwise {
    Windows windows;
    const ITensor *weights, *bias;
    Steps weight_steps;
    ActivationLayerInfo activation;

    bool is_quantized() const { return is_data_type_quantized(weights->info()->data_type()); }
    /// The real value of one step of a quantised sum.
    double sum_scale(size_t channel) const {
        return double{windows.input->info()->quantization_info().uniform().scale} *
               weights->info()->quantization_info().uniform(channel).scale;
    }
};

/// output = input * (kappa + coefficient * the sum of the squares within `radius` along each dimension) ^ -beta
struct Normalization {
    const ITensor* input;
    ITensor* output;
    std::array<size_t, 3> radius;
    float kappa, coefficient, beta;
};

/// The windows' channels are the filters, each of which reads all channels of the input.
struct LocallyConnected {
    Windows windows;
    const ITensor *weights, *bias;
};

/// The windows give only the tensors' geometry. rois is U16 [5, R].
struct RegionPooling {
    Windows windows;
    const ITensor* rois;
    float scale;
    bool has_sizes; ///< A region is x, y, width, height, image; else image, x1, y1, x2, y2.
};

PlanPtr plan_on_cpu(const Pooling& job);
PlanPtr plan_on_gpu(const Pooling& job);
PlanPtr plan_on_cpu(const Depthwise& job);
PlanPtr plan_on_gpu(const Depthwise& job);
PlanPtr plan_on_cpu(const Normalization& job);
PlanPtr plan_on_gpu(const Normalization& job);
PlanPtr plan_on_cpu(const LocallyConnected& job);
PlanPtr plan_on_gpu(const LocallyConnected& job);
PlanPtr plan_on_cpu(const RegionPooling& job);
PlanPtr plan_on_gpu(const RegionPooling& job);

template <class Job>
PlanPtr plan_on(Backend backend, const Job& job) {
    return backend == Backend::NEON ? plan_on_cpu(job) : plan_on_gpu(job);
}

} // namespace arm_compute::windows
