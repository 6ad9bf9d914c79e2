#include "cpu/stencil.h"

#include "core/sizes.h"
#include "cpu/parallel.h"

namespace arm_compute::cpu {
namespace {

class StencilPlan final : public Plan {
public:
    StencilPlan(const char* name, const Stencil& stencil, size_t radius, void (*kernel)(const StencilBand&))
        : name_(name), stencil_(stencil), radius_(radius), kernel_(kernel), width_(stencil.input->info()->dimension(0)),
          height_(stencil.input->info()->dimension(1)),
          border_row_(stencil.border_mode == BorderMode::CONSTANT ? width_ : 0, stencil.border_value) {}

    void run() override {
        const size_t threads = threads_for(nanoseconds_to_move(width_ * height_ * 2 * radius_));
        parallel_for(name_, threads, threads, [&](size_t task, size_t) { run_rows(share(height_, threads, task)); });
    }

private:
    void run_rows(Range range) const {
        const uint8_t* const input = first_element(*stencil_.input);
        uint8_t* const output = first_element(*stencil_.output);
        const size_t input_stride = stencil_.input->info()->strides_in_bytes()[1];
        const size_t output_stride = stencil_.output->info()->strides_in_bytes()[1];
        const bool constant = !border_row_.empty();
        std::array<const uint8_t*, StencilBand::max_height + 2 * StencilBand::max_radius> rows;
        for (size_t y = range.begin; y < range.end; y += StencilBand::max_height) {
            const size_t height = std::min(StencilBand::max_height, range.end - y);
            for (size_t i = 0; i < height + 2 * radius_; ++i) {
                const size_t inside = std::clamp(y + i, radius_, radius_ + height_ - 1);
                rows[i] = constant && inside != y + i ? border_row_.data() : input + (inside - radius_) * input_stride;
            }
            kernel_({rows.data(), output + y * output_stride, output_stride, width_, height, constant,
                     stencil_.border_value});
        }
    }

    const char* name_;
    Stencil stencil_;
    size_t radius_;
    void (*kernel_)(const StencilBand&);
    size_t width_, height_;
    std::vector<uint8_t> border_row_;
};

} // namespace

PlanPtr plan_stencil_bands(const char* name, const Stencil& stencil, size_t radius,
                           void (*kernel)(const StencilBand&)) {
    return std::make_unique<StencilPlan>(name, stencil, radius, kernel);
}

} // namespace arm_compute::cpu
