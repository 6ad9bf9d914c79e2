#include "arm_compute/operators/Filters.h"

#include "operators/checks.h"
#include "operators/filters/definitions.h"
#include "operators/neighbourhood.h"

namespace arm_compute::op {
namespace {

using namespace filters;

/// The pixels that a filter reads either side of its centre, along x and y.
using Radii = std::array<size_t, 2>;

Radii radii_of(const Weighted& filter) {
    const auto radius = static_cast<size_t>(filter.smoothing.radius);
    return {radius, radius};
}
Radii radii_of(const Rank& filter) {
    return {filter.radius, filter.radius};
}
Radii radii_of(const Matrix& filter) {
    return {filter.width / 2, filter.height / 2};
}
Radii radii_of(const Suppression& /*filter*/) {
    return {1, 1};
}

/// The family's checks and shape rule, for one output or for a gradient's two.
template <class Filter>
TensorInfo filter_output(const Filter& filter, const TensorInfo* input, const std::vector<const TensorInfo*>& outputs,
                         BorderMode border_mode) {
    const TensorInfo& image = std::is_same_v<Filter, Suppression>
                                  ? checked_input("input", input, {DataType::U8, DataType::F32}, 2)
                                  : checked_input("input", input, {DataType::U8}, 2);
    require(is_known(border_mode), "border_mode {} is unknown", static_cast<int>(border_mode));
    DataType type = image.data_type();
    if constexpr (std::is_same_v<Filter, Weighted>) type = filter.output_type;
    if (std::is_same_v<Filter, Matrix> && outputs[0] && outputs[0]->data_type() != DataType::UNKNOWN) {
        type = outputs[0]->data_type();
        require(type == DataType::U8 || type == DataType::S16, "output is {}, but must be U8 or S16", to_string(type));
    }
    TensorInfo result = dense_like(image, image.tensor_shape(), type);
    result.set_valid_region(filtered_region(image, radii_of(filter), border_mode));
    if (outputs.size() == 1) return checked_output("output", outputs[0], result);
    require(outputs[0] || outputs[1], "output_x and output_y are both null, but one is needed");
    if (outputs[0]) checked_output("output_x", outputs[0], result);
    if (outputs[1]) checked_output("output_y", outputs[1], result);
    return result;
}

/// `define()` gives the filter, or throws.
template <class Define>
Status validate_filter(const char* name, const Define& define, const TensorInfo* input,
                       const std::vector<const TensorInfo*>& outputs, BorderMode border_mode) {
    return status_of(name, [&] { filter_output(define(), input, outputs, border_mode); });
}

/// The filter is defined by the first call, within configure(), and kept: the caller's matrix or mask may then go.
template <class Define>
auto planner(const char* name, const Define& define, const ITensor* input, const std::vector<ITensor*>& outputs,
             BorderMode border_mode, uint8_t border_value) {
    return [=, filter = std::optional<decltype(define())>()](Backend backend) mutable {
        if (!filter) filter = define();
        std::vector<const TensorInfo*> infos(outputs.size());
        std::ranges::transform(outputs, infos.begin(), info_of);
        const TensorInfo result = filter_output(*filter, input->info(), infos, border_mode);
        for (ITensor* output : outputs)
            if (output) complete_output(*output, result);
        Stencil stencil{name, input, {}, radii_of(*filter)[1], border_mode, border_value};
        std::ranges::copy(outputs, stencil.outputs.begin());
        if (std::is_same_v<decltype(define()), Suppression>) stencil.border_mode = BorderMode::CONSTANT;
        return backend == Backend::NEON ? plan_on_cpu(stencil, *filter) : plan_on_gpu(stencil, *filter);
    };
}

} // namespace

/// Defines a filter with one output. The arguments after `definition` come between `output` and `border_mode`.
#define FILTER(Name, definition, ...)                                                                                  \
    Status Name::validate(const ITensorInfo* input, const ITensorInfo* output,                                         \
                          __VA_ARGS__ __VA_OPT__(, ) BorderMode border_mode, uint8_t) {                                \
        return validate_filter(#Name, [=] { return definition; }, input, {output}, border_mode);                       \
    }                                                                                                                  \
    void Name::configure(const ITensor* input, ITensor* output, __VA_ARGS__ __VA_OPT__(, ) BorderMode border_mode,     \
                         uint8_t constant_border_value) {                                                              \
        bind(#Name, {{"input", input}, {"output", output, Output}},                                                    \
             planner(#Name, [=] { return definition; }, input, {output}, border_mode, constant_border_value));         \
    }

#define GRADIENT(Name, definition)                                                                                     \
    Status Name::validate(const ITensorInfo* input, const ITensorInfo* output_x, const ITensorInfo* output_y,          \
                          BorderMode border_mode, uint8_t) {                                                           \
        return validate_filter(#Name, [] { return definition; }, input, {output_x, output_y}, border_mode);            \
    }                                                                                                                  \
    void Name::configure(const ITensor* input, ITensor* output_x, ITensor* output_y, BorderMode border_mode,           \
                         uint8_t constant_border_value) {                                                              \
        bind(#Name,                                                                                                    \
             {{"input", input}, {"output_x", output_x, Output | Optional}, {"output_y", output_y, Output | Optional}}, \
             planner(                                                                                                  \
                 #Name, [] { return definition; }, input, {output_x, output_y}, border_mode, constant_border_value));  \
    }

FILTER(Box3x3, box3x3)
FILTER(Gaussian3x3, gaussian3x3)
FILTER(Gaussian5x5, gaussian5x5)

FILTER(Median3x3, Rank(NonLinearFilterFunction::MEDIAN, 3, MatrixPattern::BOX))
FILTER(Erode, Rank(NonLinearFilterFunction::MIN, 3, MatrixPattern::BOX))
FILTER(Dilate, Rank(NonLinearFilterFunction::MAX, 3, MatrixPattern::BOX))
FILTER(NonLinearFilter, Rank(function, mask_size, pattern, mask), NonLinearFilterFunction function, unsigned mask_size,
       MatrixPattern pattern, const uint8_t* mask)

FILTER(Convolution3x3, Matrix(conv, 3, 3, scale), const int16_t* conv, uint32_t scale)
FILTER(Convolution5x5, Matrix(conv, 5, 5, scale), const int16_t* conv, uint32_t scale)
FILTER(Convolution7x7, Matrix(conv, 7, 7, scale), const int16_t* conv, uint32_t scale)
FILTER(Convolution9x9, Matrix(conv, 9, 9, scale), const int16_t* conv, uint32_t scale)
FILTER(ConvolutionRectangle, Matrix(conv, width, height, scale), const int16_t* conv, uint32_t width, uint32_t height,
       uint32_t scale)

GRADIENT(Sobel3x3, sobel3x3)
GRADIENT(Sobel5x5, sobel5x5)
GRADIENT(Sobel7x7, sobel7x7)
GRADIENT(Scharr3x3, scharr3x3)
GRADIENT(Derivative, derivative)

Status NonMaximaSuppression3x3::validate(const ITensorInfo* input, const ITensorInfo* output, BorderMode border_mode) {
    return validate_filter("NonMaximaSuppression3x3", [] { return Suppression(); }, input, {output}, border_mode);
}

void NonMaximaSuppression3x3::configure(const ITensor* input, ITensor* output, BorderMode border_mode) {
    const char* const name = "NonMaximaSuppression3x3";
    bind(name, {{"input", input}, {"output", output, Output}},
         planner(name, [] { return Suppression(); }, input, {output}, border_mode, 0));
}

} // namespace arm_compute::op
