#include "arm_compute/operators/Geometry.h"

#include "operators/checks.h"
#include "operators/geometry/plans.h"

#include <cmath>

namespace arm_compute::op {
namespace {

using namespace geometry;
using enum DataType;
using enum InterpolationPolicy;
using enum Warp::Kind;

TensorInfo sampled_output(const TensorInfo* input, const TensorInfo* output, const TensorShape& shape,
                          InterpolationPolicy policy, BorderMode border_mode) {
    const TensorInfo& image = checked_input("input", input, {U8}, 2);
    check_sides("input", image);
    const size_t spanned = (image.dimension(1) - 1) * image.strides_in_bytes()[1] + image.dimension(0);
    require<LimitExceeded>(spanned <= UINT32_MAX, "input spans {} bytes, but must span under 2^32", spanned);
    require(policy == NEAREST_NEIGHBOR || policy == BILINEAR, "policy must be NEAREST_NEIGHBOR or BILINEAR");
    check_border_mode(border_mode);
    return checked_output("output", output, dense_like(image, shape, U8));
}

size_t matrix_rows(Warp::Kind kind) {
    return kind == Affine ? 2 : 3;
}

TensorInfo warp_output(Warp::Kind kind, const TensorInfo* input, const TensorInfo* output, const WarpMatrix& matrix,
                       InterpolationPolicy policy, BorderMode border_mode) {
    if (!output) fail("output is null");
    const TensorShape& shape = output->tensor_shape();
    require(shape.total_size() > 0 && shape.num_dimensions() <= 2, "output is {}, but needs a width and a height",
            to_string(shape));
    for (size_t i = 0; i < 3 * matrix_rows(kind); ++i)
        require(std::isfinite(matrix[i]), "matrix[{}] is {}, but must be finite", i, matrix[i]);
    const TensorInfo result = sampled_output(input, output, shape, policy, border_mode);
    check_sides("output", result);
    return result;
}

TensorInfo remap_output(const TensorInfo* input, const TensorInfo* map_x, const TensorInfo* map_y,
                        const TensorInfo* output, InterpolationPolicy policy, BorderMode border_mode) {
    const TensorShape& shape = checked_input("map_x", map_x, {F32}, 2).tensor_shape();
    check_shape("map_y", checked_input("map_y", map_y, {F32}, 2), shape);
    return sampled_output(input, output, shape, policy, border_mode);
}

auto warp_planner(const char* name, Warp::Kind kind, const ITensor* input, ITensor* output, const WarpMatrix& matrix,
                  InterpolationPolicy policy, BorderMode border_mode, uint8_t constant) {
    return [=](Backend backend) {
        complete_output(*output, warp_output(kind, input->info(), output->info(), matrix, policy, border_mode));
        Warp warp{kind, input, output, policy == BILINEAR, Border(border_mode, constant)};
        const size_t rows = matrix_rows(kind);
        for (size_t i = 0; i < 3 * rows; ++i) warp.matrix[i % rows][i / rows] = matrix[i];
        return plan_on(backend, name, warp);
    };
}

} // namespace

Status WarpAffine::validate(const ITensorInfo* input, const ITensorInfo* output, const WarpMatrix& matrix,
                            InterpolationPolicy policy, BorderMode border_mode, uint8_t /*constant_border_value*/) {
    return status_of("WarpAffine", [&] { warp_output(Affine, input, output, matrix, policy, border_mode); });
}

void WarpAffine::configure(const ITensor* input, ITensor* output, const WarpMatrix& matrix, InterpolationPolicy policy,
                           BorderMode border_mode, uint8_t constant_border_value) {
    bind("WarpAffine", {{"input", input}, {"output", output, Output}},
         warp_planner("WarpAffine", Affine, input, output, matrix, policy, border_mode, constant_border_value));
}

Status WarpPerspective::validate(const ITensorInfo* input, const ITensorInfo* output, const WarpMatrix& matrix,
                                 InterpolationPolicy policy, BorderMode border_mode,
                                 uint8_t /*constant_border_value*/) {
    return status_of("WarpPerspective", [&] { warp_output(Perspective, input, output, matrix, policy, border_mode); });
}

void WarpPerspective::configure(const ITensor* input, ITensor* output, const WarpMatrix& matrix,
                                InterpolationPolicy policy, BorderMode border_mode, uint8_t constant_border_value) {
    bind("WarpPerspective", {{"input", input}, {"output", output, Output}},
         warp_planner("WarpPerspective", Perspective, input, output, matrix, policy, border_mode,
                      constant_border_value));
}

Status Remap::validate(const ITensorInfo* input, const ITensorInfo* map_x, const ITensorInfo* map_y,
                       const ITensorInfo* output, InterpolationPolicy policy, BorderMode border_mode,
                       uint8_t /*constant_border_value*/) {
    return status_of("Remap", [&] { remap_output(input, map_x, map_y, output, policy, border_mode); });
}

void Remap::configure(const ITensor* input, const ITensor* map_x, const ITensor* map_y, ITensor* output,
                      InterpolationPolicy policy, BorderMode border_mode, uint8_t constant_border_value) {
    bind("Remap", {{"input", input}, {"map_x", map_x}, {"map_y", map_y}, {"output", output, Output}},
         [=](Backend backend) {
             complete_output(*output, remap_output(input->info(), map_x->info(), map_y->info(), output->info(), policy,
                                                   border_mode));
             const Border border(border_mode, constant_border_value);
             return plan_on(backend, "Remap", Warp{Maps, input, output, policy == BILINEAR, border, {}, map_x, map_y});
         });
}

} // namespace arm_compute::op
