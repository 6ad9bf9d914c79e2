#include "arm_compute/operators/Geometry.h"

#include "operators/geometry/plans.h"
#include "operators/pyramid_checks.h"
#include "runtime/plan_steps.h"

namespace arm_compute::op {
namespace {

using namespace geometry;
using enum DataType;

constexpr int blur_radius = 2;

std::vector<ITensor*> levels_of(const IPyramid& pyramid, DataType type, float scale) {
    std::vector<ITensor*> levels = checked_levels("pyramid", pyramid, type);
    require(pyramid.info()->scale() == scale, "pyramid has the scale {}, but must have {}", pyramid.info()->scale(),
            scale == SCALE_PYRAMID_HALF ? "SCALE_PYRAMID_HALF" : "SCALE_PYRAMID_ORB");
    check_sides("pyramid", *levels.front()->info());
    return levels;
}

const TensorShape& shape_of(const ITensor* image) {
    return image->info()->tensor_shape();
}

void check_source(const ITensor* input, const ITensor* first_level, BorderMode border_mode) {
    check_shape("input", checked_input("input", input->info(), {U8}, 2), shape_of(first_level));
    check_border_mode(border_mode);
}

Axis every_second(size_t size) {
    Axis axis;
    for (auto tap = static_cast<int>(1 - size % 2); tap < static_cast<int>(size); tap += 2) axis.push_back({tap, tap});
    return axis;
}

/// Plans `step`, once it has been told where the next level samples, and each output where it is valid.
PlanPtr plan_step(const char* name, PyramidStep step, BorderMode border_mode) {
    const TensorInfo& source = *step.source->info();
    for (size_t d = 0; d < 2; ++d) {
        const size_t size = source.dimension(d);
        const auto mark = [&](ITensor* output, const Axis& centres, int radius) {
            if (output) set_valid_span(*output->info(), source, d, widened(centres, radius), border_mode);
        };
        Axis& samples = d == 0 ? step.columns : step.rows;
        if (step.next) samples = step.halves ? every_second(size) : nearest_axis(size, shape_of(step.next)[d]);
        mark(step.next, samples, blur_radius);
        mark(step.copy, identity_axis(size), 0);
        for (ITensor* output : {step.residual, step.blurred}) mark(output, identity_axis(size), blur_radius);
    }
    return plan_on(step.source->backend(), name, step);
}

auto gaussian_planner(const char* name, float scale, const ITensor* input, IPyramid* pyramid, BorderMode border_mode,
                      uint8_t constant) {
    return [=](Backend backend) {
        const std::vector<ITensor*> levels = levels_of(*pyramid, U8, scale);
        check_source(input, levels.front(), border_mode);
        PlanSteps steps(backend);
        for (size_t i = 0; i == 0 || i + 1 < levels.size(); ++i)
            steps.add(plan_step(name,
                                {.source = i == 0 ? input : levels[i],
                                 .border = Border(border_mode, constant),
                                 .copy = i == 0 && input != levels[0] ? levels[0] : nullptr,
                                 .next = i + 1 < levels.size() ? levels[i + 1] : nullptr,
                                 .halves = scale == SCALE_PYRAMID_HALF},
                                border_mode));
        return steps.finish();
    };
}

/// A sum is valid where both the enlarged input and the addend are.
void mark_valid_sum(const Resize& sum) {
    TensorInfo& result = *sum.output->info();
    set_valid_span(result, *sum.input->info(), 0, sum.columns, BorderMode::UNDEFINED);
    set_valid_span(result, *sum.input->info(), 1, sum.rows, BorderMode::UNDEFINED);
    ValidRegion valid = result.valid_region();
    const ValidRegion other = sum.addend->info()->valid_region();
    for (size_t d = 0; d < 2; ++d) {
        const int start = std::max(valid.start(d), other.start(d)), end = std::min(valid.end(d), other.end(d));
        valid.anchor.set(d, start);
        valid.shape.set(d, static_cast<size_t>(std::max(end - start, 0)));
    }
    result.set_valid_region(valid);
}

} // namespace

void GaussianPyramidHalf::configure(const ITensor* input, IPyramid* pyramid, BorderMode border_mode,
                                    uint8_t constant_border_value) {
    const char* const name = "GaussianPyramidHalf";
    bind(name, with_levels<Argument>({{"input", input, MayBeOutput}}, "pyramid", pyramid, Output),
         gaussian_planner(name, SCALE_PYRAMID_HALF, input, pyramid, border_mode, constant_border_value));
}

void GaussianPyramidOrb::configure(const ITensor* input, IPyramid* pyramid, BorderMode border_mode,
                                   uint8_t constant_border_value) {
    const char* const name = "GaussianPyramidOrb";
    bind(name, with_levels<Argument>({{"input", input, MayBeOutput}}, "pyramid", pyramid, Output),
         gaussian_planner(name, SCALE_PYRAMID_ORB, input, pyramid, border_mode, constant_border_value));
}

void LaplacianPyramid::configure(const ITensor* input, IPyramid* pyramid, ITensor* output, BorderMode border_mode,
                                 uint8_t constant_border_value) {
    const char* const name = "LaplacianPyramid";
    const auto planner = [=](Backend backend) {
        const std::vector<ITensor*> levels = levels_of(*pyramid, S16, SCALE_PYRAMID_HALF);
        check_source(input, levels.front(), border_mode);
        complete_output(*output, checked_output("output", output->info(), {shape_of(levels.back()), 1, S16}));
        PlanSteps steps(backend);
        const ITensor* source = input;
        for (size_t i = 0; i < levels.size(); ++i) {
            ITensor* const next = i + 1 < levels.size() ? steps.scratch(shape_of(levels[i + 1]), U8) : nullptr;
            steps.add(plan_step(name,
                                {.source = source,
                                 .border = Border(border_mode, constant_border_value),
                                 .residual = levels[i],
                                 .blurred = next ? nullptr : output,
                                 .next = next},
                                border_mode));
            source = next;
        }
        return steps.finish();
    };
    bind(name, with_levels<Argument>({{"input", input}, {"output", output, Output}}, "pyramid", pyramid, Output),
         planner);
}

void LaplacianReconstruct::configure(const IPyramid* pyramid, const ITensor* input, ITensor* output,
                                     BorderMode border_mode, uint8_t /*constant_border_value*/) {
    const char* const name = "LaplacianReconstruct";
    const auto planner = [=](Backend backend) {
        const std::vector<ITensor*> levels = levels_of(*pyramid, S16, SCALE_PYRAMID_HALF);
        check_shape("input", checked_input("input", input->info(), {S16}, 2), shape_of(levels.back()));
        check_border_mode(border_mode);
        complete_output(*output, checked_output("output", output->info(), {shape_of(levels.front()), 1, U8}));
        PlanSteps steps(backend);
        const ITensor* coarse = input;
        for (size_t i = levels.size(); i-- > 0;) {
            const TensorShape &from = shape_of(coarse), &to = shape_of(levels[i]);
            const Resize sum{.input = coarse,
                             .output = i == 0 ? output : steps.scratch(to, S16),
                             .policy = InterpolationPolicy::NEAREST_NEIGHBOR,
                             .columns = nearest_axis(from[0], to[0]),
                             .rows = nearest_axis(from[1], to[1]),
                             .addend = levels[i]};
            mark_valid_sum(sum);
            steps.add(plan_on(backend, name, sum));
            coarse = sum.output;
        }
        return steps.finish();
    };
    bind(name, with_levels<Argument>({{"input", input}, {"output", output, Output}}, "pyramid", pyramid), planner);
}

} // namespace arm_compute::op
