#include "arm_compute/operators/Features.h"

#include "operators/features/jobs.h"
#include "operators/pyramid_checks.h"

#include <cmath>

namespace arm_compute {

using namespace features;

float Harris::scale() const {
    return static_cast<float>(std::pow(255.0 * (1 << (gradient_size - 1)) * block_size, -4));
}

CandidateSink Harris::sink() const {
    const size_t width = image.width(), height = image.height();
    StrongestFirst select({width, height}, min_distance, most_maxima(width, height), corners->max_num_values() + 1);
    return [select = std::move(select), list = corners](std::span<Candidate> maxima) mutable {
        write_corners(*list, select(maxima), std::identity());
    };
}

namespace op {
namespace {

void check_window_size(const char* name, int size) {
    require(size == 3 || size == 5 || size == 7, "{} is {}, but must be 3, 5 or 7", name, size);
}

TensorInfo canny_output(const TensorInfo* input, const TensorInfo* output, int upper, int lower, int gradient_size,
                        int norm_type, BorderMode border_mode) {
    const TensorInfo& image = checked_image(input, border_mode);
    require(lower >= 0 && lower <= upper,
            "lower_thr is {}, but must be from 0 to upper_thr, which comes first and is {}", lower, upper);
    check_window_size("gradient_size", gradient_size);
    require(norm_type == 1 || norm_type == 2, "norm_type is {}, but must be 1 or 2", norm_type);
    return checked_output("output", output, image_output(image, DataType::U8, border_mode, gradient_size / 2 + 1));
}

void check_fast(const TensorInfo* input, float threshold, const IKeyPointArray* corners, BorderMode border_mode) {
    checked_image(input, border_mode);
    require(threshold >= 0 && threshold <= 255, "threshold is {}, but must be from 0 to 255", threshold);
    check_list("corners", corners);
}

void check_harris(const TensorInfo* input, float threshold, float min_dist, float sensitivity, int gradient_size,
                  int block_size, const IKeyPointArray* corners, BorderMode border_mode) {
    checked_image(input, border_mode);
    require(threshold >= 0, "threshold is {}, but must be 0 or more", threshold);
    require(min_dist >= 0, "min_dist is {}, but must be 0 or more", min_dist);
    require(std::abs(sensitivity) <= 1000, "sensitivity is {}, but must be from -1000 to 1000", sensitivity);
    check_window_size("gradient_size", gradient_size);
    check_window_size("block_size", block_size);
    check_list("corners", corners);
}

class CountedList final : public Plan {
public:
    CountedList(PlanPtr plan, const ArrayBase* list, unsigned* count)
        : plan_(std::move(plan)), list_(list), count_(count) {}
    void run() override {
        plan_->run();
        *count_ = static_cast<unsigned>(list_->num_values());
    }

private:
    PlanPtr plan_;
    const ArrayBase* list_;
    unsigned* count_;
};

std::vector<Flow::Level> flow_levels(const IPyramid& old_pyramid, const IPyramid& new_pyramid, size_t radius,
                                     BorderMode border_mode, uint8_t border_value) {
    const auto old_levels = checked_levels("old_pyramid", old_pyramid, DataType::U8);
    const auto new_levels = checked_levels("new_pyramid", new_pyramid, DataType::U8);
    const auto describe = [](const PyramidInfo& info) {
        return fmt::format("{} levels from {} at scale {}", info.num_levels(), to_string(info.tensor_shape()),
                           info.scale());
    };
    const std::string needed = describe(*old_pyramid.info()), given = describe(*new_pyramid.info());
    require(given == needed, "new_pyramid has {}, but old_pyramid has {}", given, needed);
    check_border_mode(border_mode);

    std::vector<Flow::Level> levels;
    for (size_t i = 0; i < old_levels.size(); ++i) {
        const BorderedImage old_image{old_levels[i], border_mode, border_value},
            new_image{new_levels[i], border_mode, border_value};
        const Area gradients = old_image.defined_area(1), pixels = new_image.defined_area(0);
        const auto first = [&](Range a, Range b) { return static_cast<float>(std::max(a.begin, b.begin) + radius); };
        // Interpolation reads one pixel more.
        const auto end = [&](Range a, Range b) {
            return static_cast<float>(std::min(a.end, b.end)) - static_cast<float>(radius + 1);
        };
        levels.push_back({old_image, new_image, static_cast<float>(std::pow(old_pyramid.info()->scale(), i)),
                          first(gradients.x, pixels.x), first(gradients.y, pixels.y), end(gradients.x, pixels.x),
                          end(gradients.y, pixels.y)});
    }
    return levels;
}

} // namespace

Status CannyEdge::validate(const ITensorInfo* input, const ITensorInfo* output, int32_t upper_thr, int32_t lower_thr,
                           int32_t gradient_size, int32_t norm_type, BorderMode border_mode,
                           uint8_t /*constant_border_value*/) {
    return status_of("CannyEdge",
                     [&] { canny_output(input, output, upper_thr, lower_thr, gradient_size, norm_type, border_mode); });
}

void CannyEdge::configure(const ITensor* input, ITensor* output, int32_t upper_thr, int32_t lower_thr,
                          int32_t gradient_size, int32_t norm_type, BorderMode border_mode,
                          uint8_t constant_border_value) {
    bind("CannyEdge", {{"input", input}, {"output", output, Output}}, [=](Backend backend) {
        complete_output(*output, canny_output(input->info(), output->info(), upper_thr, lower_thr, gradient_size,
                                              norm_type, border_mode));
        return plan_on(backend, Canny{{input, border_mode, constant_border_value},
                                      output,
                                      upper_thr,
                                      lower_thr,
                                      gradient_size,
                                      norm_type == 2});
    });
}

Status FastCorners::validate(const ITensorInfo* input, float threshold, bool /*nonmax_suppression*/,
                             const IKeyPointArray* corners, BorderMode border_mode, uint8_t /*constant_border_value*/) {
    return status_of("FastCorners", [&] { check_fast(input, threshold, corners, border_mode); });
}

void FastCorners::configure(const ITensor* input, float threshold, bool nonmax_suppression, IKeyPointArray* corners,
                            BorderMode border_mode, uint8_t constant_border_value) {
    configure(input, threshold, nonmax_suppression, corners, nullptr, border_mode, constant_border_value);
}

void FastCorners::configure(const ITensor* input, float threshold, bool nonmax_suppression, IKeyPointArray* corners,
                            unsigned* num_corners, BorderMode border_mode, uint8_t constant_border_value) {
    bind("FastCorners", {{"input", input}, {"corners", storage_of(corners), Output}}, [=](Backend backend) -> PlanPtr {
        check_fast(input->info(), threshold, corners, border_mode);
        // A strength of 0 is no maximum.
        const int least = std::max(static_cast<int>(threshold), nonmax_suppression ? 1 : 0);
        PlanPtr plan =
            plan_on(backend, Fast{{input, border_mode, constant_border_value}, corners, least, nonmax_suppression});
        if (!num_corners) return plan;
        return std::make_unique<CountedList>(std::move(plan), corners, num_corners);
    });
}

Status HarrisCorners::validate(const ITensorInfo* input, float threshold, float min_dist, float sensitivity,
                               int32_t gradient_size, int32_t block_size, const IKeyPointArray* corners,
                               BorderMode border_mode, uint8_t /*constant_border_value*/) {
    return status_of("HarrisCorners", [&] {
        check_harris(input, threshold, min_dist, sensitivity, gradient_size, block_size, corners, border_mode);
    });
}

void HarrisCorners::configure(const ITensor* input, float threshold, float min_dist, float sensitivity,
                              int32_t gradient_size, int32_t block_size, IKeyPointArray* corners,
                              BorderMode border_mode, uint8_t constant_border_value) {
    bind("HarrisCorners", {{"input", input}, {"corners", storage_of(corners), Output}}, [=](Backend backend) {
        check_harris(input->info(), threshold, min_dist, sensitivity, gradient_size, block_size, corners, border_mode);
        return plan_on(backend, Harris{{input, border_mode, constant_border_value},
                                       corners,
                                       threshold,
                                       min_dist,
                                       sensitivity,
                                       gradient_size,
                                       block_size});
    });
}

void OpticalFlow::configure(const IPyramid* old_pyramid, const IPyramid* new_pyramid, const IKeyPointArray* old_points,
                            const IKeyPointArray* new_points_estimates, IKeyPointArray* new_points,
                            Termination termination, float epsilon, size_t num_iterations, size_t window_dimension,
                            bool use_initial_estimate, BorderMode border_mode, uint8_t constant_border_value) {
    std::vector<Argument> lists{{"old_points", storage_of(old_points), MayBeOutput},
                                {"new_points", storage_of(new_points), Output}};
    if (use_initial_estimate) lists.push_back({"new_points_estimates", storage_of(new_points_estimates), MayBeOutput});
    const auto arguments = with_levels(with_levels(lists, "old_pyramid", old_pyramid), "new_pyramid", new_pyramid);
    bind("OpticalFlow", arguments, [=](Backend backend) {
        require(termination >= Termination::TERM_CRITERIA_EPSILON && termination <= Termination::TERM_CRITERIA_BOTH,
                "termination {} is unknown", static_cast<int>(termination));
        const bool counts = termination != Termination::TERM_CRITERIA_EPSILON;
        const bool measures = termination != Termination::TERM_CRITERIA_ITERATIONS;
        require(!measures || epsilon >= 0, "epsilon is {}, but must be 0 or more", epsilon);
        require(window_dimension >= 2 && window_dimension <= Flow::max_window,
                "window_dimension is {}, but must be from 2 to {}", window_dimension, Flow::max_window);
        const size_t radius = window_dimension / 2;
        return plan_on(
            backend, Flow{.levels = flow_levels(*old_pyramid, *new_pyramid, radius, border_mode, constant_border_value),
                          .old_points = old_points,
                          .estimates = use_initial_estimate ? new_points_estimates : nullptr,
                          .new_points = new_points,
                          .pyramid_scale = old_pyramid->info()->scale(),
                          .epsilon = measures ? epsilon : -1,
                          .least_eigenvalue = 1e-4F * static_cast<float>(window_dimension * window_dimension),
                          .steps = counts ? std::min(num_iterations, Flow::max_steps) : Flow::max_steps,
                          .radius = radius});
    });
}

} // namespace op
} // namespace arm_compute
