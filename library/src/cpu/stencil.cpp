#include "cpu/stencil.h"

#include "core/sizes.h"
#include "cpu/parallel.h"

#include <numeric>
#include <unistd.h>

namespace arm_compute::cpu {
namespace {

size_t row_stride(const ITensor& image) {
    return image.info()->strides_in_bytes()[1];
}

/// Each band repeats 2 * radius rows, so it is as tall as the caches allow. It and the next must fit in L2, and one
/// of its columns in L1, where rows that lie a large power of two apart crowd into a few sets.
size_t band_height(size_t bytes_per_row, size_t input_stride) {
    const size_t in_l2 = (size_t{256} << 10) / bytes_per_row, in_l1 = 16384 / std::gcd(input_stride, size_t{4096});
    return std::clamp<size_t>(std::min(in_l2, in_l1) / 4 * 4, 8, StencilBand::max_height);
}

/// Whether tensors of this size are likely to come from main memory.
bool exceeds_caches(size_t bytes) {
    long cache = 4 << 20;
#ifdef _SC_LEVEL3_CACHE_SIZE
    static const long reported = sysconf(_SC_LEVEL3_CACHE_SIZE);
    cache = std::max(cache, reported);
#endif
    return bytes > static_cast<size_t>(cache) / 4 * 3;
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
        streams_ = exceeds_caches(bytes_per_row * height_);
        nanoseconds_ = cost * nanoseconds_to_move(bytes_per_row * height_);
    }

    void run() override {
        const size_t threads = threads_for(nanoseconds_);
        parallel_for(stencil_.name, threads, threads, [&](size_t task, size_t) {
            const Range rows = share(height_, threads, task);
            for (size_t y = rows.begin; y < rows.end; y += band_height_)
                run_band(y, std::min(band_height_, rows.end - y));
        });
    }

private:
    /// From main memory, the next band is prefetched in the order of its addresses. From a cache, it is enough to
    /// look a little way along each row.
    Lookahead lookahead(const ITensor& image, size_t top, size_t height, size_t widening) const {
        const size_t stride = row_stride(image), last_top = height_ - height;
        if (streams_ && stride < 2 * row_bytes_ * widening)
            return {first_element(image) + std::min(top + height, last_top) * stride, runner_.vector_bytes * widening,
                    height * widening};
        return {first_element(image) + std::min(top, last_top) * stride + 128 * widening, stride, widening};
    }

    void run_band(size_t top, size_t height) const {
        const uint8_t* const input = first_element(*stencil_.input);
        const size_t stride = row_stride(*stencil_.input), radius = stencil_.radius;
        const bool constant = !border_row_.empty();
        std::array<const uint8_t*, StencilBand::max_rows> rows;
        const size_t row_count = height + 2 * radius, above = radius - std::min(radius, top);
        const size_t below = std::min(row_count, height_ + radius - top);
        for (size_t i = above; i < below; ++i) rows[i] = input + (top + i - radius) * stride;
        for (size_t i = 0; i < above; ++i) rows[i] = constant ? border_row_.data() : input;
        for (size_t i = below; i < row_count; ++i) rows[i] = constant ? border_row_.data() : rows[below - 1];

        std::array<StencilBand::Output, Stencil::max_outputs> outputs;
        size_t output_count = 0;
        for (size_t i = 0; i < outputs.size(); ++i) {
            if (!stencil_.outputs[i]) continue;
            const ITensor& output = *stencil_.outputs[i];
            outputs[output_count++] = {&kernels_[i], first_element(output) + top * row_stride(output),
                                       row_stride(output), lookahead(output, top, height, widening_)};
        }
        runner_.run({std::span(rows).first(row_count), lookahead(*stencil_.input, top + radius, height, 1),
                     std::span(outputs).first(output_count), row_bytes_, height, widening_, constant,
                     stencil_.border_value});
    }

    Stencil stencil_;
    StencilKernels kernels_;
    BandRunner runner_;
    size_t row_bytes_, height_;
    std::vector<uint8_t> border_row_;
    size_t widening_ = 1, band_height_;
    bool streams_;
    double nanoseconds_;
};

} // namespace

PlanPtr plan_stencil_bands(const Stencil& stencil, StencilKernels kernels, double cost, BandRunner runner) {
    return std::make_unique<StencilPlan>(stencil, std::move(kernels), cost, runner);
}

} // namespace arm_compute::cpu
