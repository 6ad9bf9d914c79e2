#include "cpu/stencil.h"

#include "core/sizes.h"
#include "cpu/parallel.h"

#include <numeric>

namespace arm_compute::cpu {
namespace {

size_t row_stride(const ITensor& image) {
    return image.info()->strides_in_bytes()[1];
}

/// Each band repeats 2 * radius rows, so it is as tall as L1 allows: it holds a few columns, or all of short rows. Rows
/// that lie a large power of two apart crowd into a few of its sets.
size_t band_height(size_t bytes_per_row, size_t input_stride) {
    const size_t tallest = bytes_per_row <= 1024 ? StencilBand::max_height : StencilBand::max_height / 2;
    return std::clamp<size_t>(16384 / std::gcd(input_stride, size_t{4096}), 8, tallest);
}

class StencilPlan final : public Plan {
public:
    StencilPlan(const Stencil& stencil, StencilKernels kernels, double cost, BandRunner runner)
        : stencil_(stencil), kernels_(std::move(kernels)), runner_(runner),
          row_bytes_(stencil.input->info()->dimension(0) * stencil.input->info()->element_size()),
          height_(stencil.input->info()->dimension(1)),
          border_row_(stencil.border_mode == BorderMode::CONSTANT ? row_bytes_ : 0, stencil.border_value) {
        size_t bytes_per_row = row_bytes_;
        for (const ITensor* output : stencil.outputs) {
            if (!output) continue;
            widening_ = output->info()->element_size() / stencil.input->info()->element_size();
            bytes_per_row += row_bytes_ * widening_;
        }
        band_height_ = band_height(bytes_per_row, row_stride(*stencil.input));
        nanoseconds_ = cost * nanoseconds_to_move(bytes_per_row * height_);
    }

    void run() override {
        const size_t threads = threads_for(nanoseconds_);
        parallel_for(stencil_.name, threads, threads, [&](size_t task, size_t) {
            const Range rows = share(height_, threads, task);
            // The rows that reach below the image make a band of their own.
            const size_t split = std::clamp(height_ - std::min(height_, stencil_.radius), rows.begin, rows.end);
            for (size_t y = rows.begin; y < split; y += band_height_) run_band(y, std::min(band_height_, split - y));
            if (split < rows.end) run_band(split, rows.end - split);
        });
    }

private:
    void run_band(size_t top, size_t height) const {
        const uint8_t* const input = first_element(*stencil_.input);
        const size_t stride = row_stride(*stencil_.input), radius = stencil_.radius;
        const bool constant = !border_row_.empty();
        const auto row = [&](size_t i) {
            const size_t inside = std::clamp(top + i, radius, radius + height_ - 1);
            return constant && inside != top + i ? border_row_.data() : input + (inside - radius) * stride;
        };
        StencilRows rows{{}, row(2 * radius), top + radius < height_ ? stride : 0};
        for (size_t i = 0; i < 2 * radius; ++i) rows.leading[i] = row(i);

        std::array<StencilBand::Output, Stencil::max_outputs> outputs;
        size_t output_count = 0;
        for (size_t i = 0; i < outputs.size(); ++i) {
            if (!stencil_.outputs[i]) continue;
            const ITensor& output = *stencil_.outputs[i];
            outputs[output_count++] = {&kernels_[i], first_element(output) + top * row_stride(output),
                                       row_stride(output)};
        }
        runner_({rows, std::span(outputs).first(output_count), row_bytes_, height, radius, widening_, constant,
                 stencil_.border_value});
    }

    Stencil stencil_;
    StencilKernels kernels_;
    BandRunner runner_;
    size_t row_bytes_, height_;
    std::vector<uint8_t> border_row_;
    size_t widening_ = 1, band_height_;
    double nanoseconds_;
};

} // namespace

PlanPtr plan_stencil_bands(const Stencil& stencil, StencilKernels kernels, double cost, BandRunner runner) {
    return std::make_unique<StencilPlan>(stencil, std::move(kernels), cost, runner);
}

} // namespace arm_compute::cpu
