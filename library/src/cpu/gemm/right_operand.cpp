#include "cpu/gemm/right_operand.h"

#include "cpu/parallel.h"
#include "runtime/host_memory.h"

namespace arm_compute::cpu {

RightOperand::RightOperand(const Matrix& b, Arithmetic arithmetic, uint32_t a_zero)
    : b_(b), arithmetic_(arithmetic), conversion_(conversion_for(*b.tensor->info(), arithmetic, Side::B)),
      a_zero_(a_zero), kernels_(gemm_kernels(arithmetic)), pack_(converters(arithmetic).pack),
      width_(b.columns.size()) {}

void RightOperand::cut(Access access, size_t words) {
    access_ = access;
    const size_t per_word = elements_per_word(arithmetic_), line = 16 * per_word, channels = b_.rows.size(),
                 taps = b_.taps.size();
    const size_t lines = divide_up(channels, line);
    slices_.resize(divide_up(lines, std::max<size_t>(words / 16 / taps, 1)));
    most_words_ = 0;
    for (size_t i = 0, before = 0; i < slices_.size(); before += slices_[i++].words) {
        const Range part = share(lines, slices_.size(), i),
                    range{part.begin * line, std::min(channels, part.end * line)};
        const size_t depth = taps * divide_up(range.size(), per_word) + is_integer(arithmetic_);
        slices_[i] = {range, access == Access::Dots ? round_up(depth, 16) : depth, before};
        most_words_ = std::max(most_words_, slices_[i].words);
    }
}

size_t RightOperand::gather_size() const {
    return arithmetic_ == Arithmetic::F32
               ? 0
               : round_up(most_words_ * elements_per_word(arithmetic_) * kernels_.lanes * 4, 64);
}

size_t RightOperand::scratch_size(size_t width) const {
    if (kept_) return 0;
    if (access_ == Access::InPlace) width = width_ % kernels_.lanes == 0 ? 0 : kernels_.panel_width;
    return gather_size() + round_up(most_words_ * packed_width(width) * 4, 64);
}

void RightOperand::pack(size_t batch, const Slice& slice, Range columns, float* packed, uint8_t* scratch) const {
    const size_t channels = slice.channels.size(), taps = b_.taps.size();
    if (access_ == Access::Dots) {
        for (size_t n = columns.begin; n < columns.end; ++n, packed += slice.words) {
            const auto* const column = reinterpret_cast<const float*>(b_.data(batch, b_.columns[n]));
            auto row = b_.rows.from(slice.channels.begin);
            for (size_t k = 0; k < channels; ++k) packed[k] = column[row.next()];
        }
        return;
    }
    // The taps and the channels are read in the order in which they lie.
    const size_t pitch = round_up(channels, elements_per_word(arithmetic_));
    const IndexMap some{{channels, b_.rows.stride()}}, along{{channels, 1}}, across{{taps, pitch}};
    const bool taps_first = b_.taps.stride() < b_.rows.stride();
    const IndexMap rows = taps == 1 ? b_.rows : taps_first ? b_.taps.then(some) : some.then(b_.taps);
    // The sum of (a - a's zero) * (b - b's zero) is that of a * b, less each zero times the other's sum, plus this.
    const uint32_t both_zeros = static_cast<uint32_t>(taps * channels) * a_zero_ * conversion_.zero;
    pack_({b_.data(batch, taps == 1 ? 0 : slice.channels.begin * b_.rows.stride()), conversion_, rows, b_.columns,
           taps == 1 ? slice.channels.begin : 0, taps * channels, columns.begin, columns.size(),
           taps_first ? across.then(along) : along.then(across), taps * pitch, -a_zero_, both_zeros},
          packed, reinterpret_cast<float*>(scratch));
}

void RightOperand::keep(size_t threads, uint8_t* scratch) {
    const size_t stride = scratch_size(0), batches = b_.batches.size(),
                 panels = divide_up(width_, kernels_.panel_width);
    kept_ = allocate_scratch<float>(
        checked_product(batches * (slices_.back().first_word + slices_.back().words), packed_width(width_)));
    parallel_for("Pack", batches * slices_.size() * threads, threads, [&](size_t task, size_t thread) {
        const Range part = share(panels, threads, task % threads);
        const Range columns{part.begin * kernels_.panel_width, std::min(width_, part.end * kernels_.panel_width)};
        const size_t batch = task / threads / slices_.size();
        const Slice& slice = slices_[task / threads % slices_.size()];
        if (part.size() > 0)
            pack(batch, slice, columns, const_cast<float*>(kept_block(batch, slice, columns).data()),
                 scratch + thread * stride);
    });
}

std::span<const float> RightOperand::kept_block(size_t batch, const Slice& slice, Range columns) const {
    if (!kept_) return {};
    const size_t words = b_.batches.size() == 1 ? 0 : batch * (slices_.back().first_word + slices_.back().words);
    return {kept_.get() + (words + slice.first_word) * packed_width(width_) + columns.begin * slice.words,
            packed_width(columns.size()) * slice.words};
}

Panels RightOperand::panels(size_t batch, const Slice& slice, Range columns, uint8_t* scratch,
                            bool packed_already) const {
    const size_t width = kernels_.panel_width, last = (columns.size() - 1) & -width;
    const float* packed = kept_block(batch, slice, columns).data();
    if (!kept_) {
        if (b_.batches.size() == 1) batch = 0;
        auto* const block = reinterpret_cast<float*>(scratch + gather_size());
        const size_t stride = b_.rows.stride();
        const auto* const corner =
            reinterpret_cast<const float*>(b_.data(batch, slice.channels.begin * stride + columns.begin));
        if (access_ == Access::Dots && width_ == 1 && b_.rows.is_contiguous()) return {corner, 0, 0, nullptr};
        if (access_ == Access::InPlace) {
            // Whole vectors of a ragged last panel would reach past the tensor.
            const bool ragged = (columns.size() & (kernels_.lanes - 1)) != 0;
            if (ragged) pack(batch, slice, {columns.begin + last, columns.end}, block, scratch);
            return {corner, width, stride, ragged ? block : nullptr};
        }
        if (!packed_already) pack(batch, slice, columns, block, scratch);
        packed = block;
    }
    if (access_ == Access::Dots) return {packed, 0, slice.words, nullptr};
    return {packed, width * slice.words, width, packed + last * slice.words};
}

} // namespace arm_compute::cpu
