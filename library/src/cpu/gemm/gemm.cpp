#include "cpu/gemm/gemm.h"

#include "cpu/gemm/left_operand.h"
#include "cpu/gemm/right_operand.h"
#include "cpu/parallel.h"
#include "cpu/workspace.h"

#include <cfloat>
#include <unistd.h>

namespace arm_compute::cpu {
namespace {

/// Half of a cache, in words: the rest is for what streams through.
size_t half_of_cache(int name, long usual_bytes) {
    const long bytes = sysconf(name);
    return static_cast<size_t>(bytes > 0 ? bytes : usual_bytes) / 2 / 4;
}

/// A tile's rows of a stay in L1, and a block of b in L2.
const size_t tile_capacity = half_of_cache(_SC_LEVEL1_DCACHE_SIZE, 32 << 10);
const size_t block_capacity = half_of_cache(_SC_LEVEL2_CACHE_SIZE, 512 << 10);

/// Part `index` of a range that is cut only at multiples of `unit` from its start.
Range part_of(Range whole, size_t unit, size_t parts, size_t index) {
    if (parts == 1) return whole;
    const Range units = share(divide_up(whole.size(), unit), parts, index);
    return {whole.begin + units.begin * unit, std::min(whole.end, whole.begin + units.end * unit)};
}

/// A task takes a rectangle of c, and goes through it in bands of rows. It stages a band's rows of a, if need be, and
/// multiplies them with one block of b after another.
class Gemm final : public Plan {
public:
    Gemm(const char* name, const GemmProblem& problem)
        : name_(name), p_(problem), m_(p_.c.rows.size()), n_(p_.c.columns.size()), batches_(p_.c.batches.size()),
          arithmetic_(arithmetic_for(p_.a.tensor->info()->data_type(), p_.fast_math && p_.a.columns.size() > 1)),
          kernels_(gemm_kernels(arithmetic_)), floats_(converters()), a_(p_.a, p_.windows, arithmetic_),
          b_(p_.b, arithmetic_, a_.conversion().zero), type_(p_.c.tensor->info()->data_type()),
          words_(p_.b.taps.size() * divide_up(p_.b.rows.size(), elements_per_word(arithmetic_))) {
        const double multiplies = static_cast<double>(m_ * round_up(n_, kernels_.lanes)) * static_cast<double>(words_);
        nanoseconds_ =
            static_cast<double>(batches_) * std::max(multiplies / static_cast<double>(8 * kernels_.lanes),
                                                     nanoseconds_to_move(4 * (m_ * words_ + words_ * n_ + m_ * n_)));
        choose_epilogue();
        choose_blocks(first_access(), false);
    }

    void prepare() override {
        if (!p_.constant_b || b_.is_kept()) return;
        choose_blocks(b_.access() == Access::Dots ? Access::Dots : Access::Packed, true);
        b_.keep(threads_, workspace_.at_least(threads_ * b_.scratch_size(0)));
        share_among(threads_);
        p_.b.tensor->mark_as_unused();
    }

    void run() override {
        if (const size_t threads = threads_for(nanoseconds_); threads != threads_) share_among(threads);
        uint8_t* const scratch = workspace_.at_least(threads_ * scratch_size_);
        const size_t tasks = batches_ * row_parts_ * column_parts_;
        parallel_for(name_, tasks, threads_, [&](size_t task, size_t thread) {
            if (tasks == 1) return run_task(0, {0, m_}, {0, n_}, scratch);
            run_task(task / row_parts_ / column_parts_,
                     part_of({0, m_}, kernels_.tile_rows, row_parts_, task % row_parts_),
                     part_of({0, n_}, kernels_.panel_width, column_parts_, task / row_parts_ % column_parts_),
                     scratch + thread * scratch_size_);
        });
    }

private:
    Access first_access() const {
        const Matrix& b = p_.b;
        if (arithmetic_ != Arithmetic::F32 || type_ != DataType::F32 || b.taps.size() > 1) return Access::Packed;
        if (n_ <= kernels_.lanes / 2 && words_ >= 4 * kernels_.lanes && p_.a.columns.is_linear()) return Access::Dots;
        const bool row_major = b.columns.is_contiguous() && b.rows.is_linear(),
                   fits_l1 = words_ * b.rows.stride() <= 8192;
        return row_major && m_ <= (fits_l1 ? 16 : 2) * kernels_.tile_rows ? Access::InPlace : Access::Packed;
    }

    /// The kernels finish the usual outputs while the sums are in registers. Any other takes a pass over each block.
    void choose_epilogue() {
        const std::optional<Clamp> clamp = as_clamp(p_.activation);
        const bool quantized = is_data_type_quantized(type_);
        fused_ = p_.c.columns.is_contiguous() && p_.addend.columns.is_contiguous() && type_ != DataType::F16 &&
                 (clamp || !quantized);
        if (!quantized) return;
        const auto scale_of = [](const Matrix& matrix, size_t channel = 0) {
            return double{matrix.tensor->info()->quantization_info().uniform(channel).scale};
        };
        const double unit = fused_ ? scale_of(p_.c) : 1;
        scales_.resize(p_.b.batches.size() * n_ + kernels_.lanes);
        for (size_t i = 0; i + kernels_.lanes < scales_.size(); ++i)
            scales_[i] = static_cast<float>(std::min<double>(scale_of(p_.a) * scale_of(p_.b, i) / unit, FLT_MAX));
        if (!fused_) return;
        const bool is_signed = type_ == DataType::QASYMM8_SIGNED;
        const int32_t offset = quantization_of(p_.c).offset, lowest = (is_signed ? -128 : 0) - offset;
        const auto bound = [&](float real) {
            return static_cast<float>(0x1.8p23 + std::clamp<double>(real / unit, lowest, lowest + 255));
        };
        const UniformQuantizationInfo residual = quantization_of(p_.addend);
        requantization_ = {bound(clamp->low),
                           bound(clamp->high),
                           static_cast<float>(residual.scale / unit),
                           offset,
                           residual.offset + (is_signed ? 128 : 0),
                           is_signed};
    }

    static UniformQuantizationInfo quantization_of(const Matrix& matrix) {
        return matrix.tensor ? matrix.tensor->info()->quantization_info().uniform() : UniformQuantizationInfo();
    }

    void choose_blocks(Access access, bool kept) {
        // Few rows soon use up a block, so the next one must arrive meanwhile, and both must fit.
        const size_t capacity = kept && m_ < 400 ? block_capacity / 4 : block_capacity;
        size_t depth =
            std::min(tile_capacity / kernels_.tile_rows, std::min(capacity, block_capacity / 2) / kernels_.panel_width);
        if (access == Access::Dots) depth = 8192;
        // In place, each row of a wide b is a stream of its own, and the prefetcher follows only so many.
        if (access == Access::InPlace && n_ > kernels_.panel_width && words_ * n_ > block_capacity) depth = 16;
        b_.cut(access, depth);
        a_runs_.clear();
        for (const auto& slice : b_.slices()) a_runs_.push_back(a_.runs(slice.channels));
        block_width_ = std::clamp<size_t>(capacity / (b_.slices().back().words * kernels_.panel_width), 1,
                                          divide_up(n_, kernels_.panel_width)) *
                       kernels_.panel_width;
        sum_rows_ = {{m_, block_width_}};
        share_among(threads_for(nanoseconds_));
    }

    /// Whether the sums pass through the workspace.
    bool holds_sums() const { return !fused_ || (!scales_.empty() && b_.slices().size() > 1); }
    bool has_one_block() const { return b_.slices().size() == 1 && n_ <= block_width_; }

    /// Cuts c into the grid of tasks that finishes soonest. Tasks side by side read a again; those above one another
    /// read or pack b again. Long work is cut finer, so that a slow core takes less of it.
    void share_among(size_t threads) {
        const size_t panels = divide_up(n_, kernels_.panel_width), tiles = divide_up(m_, kernels_.tile_rows);
        const size_t shares = threads > 1 && nanoseconds_ > 4e6 * static_cast<double>(threads) ? 4 * threads : threads;
        const size_t b_in_tiles = b_.is_kept() || b_.access() == Access::InPlace ? 1 : 3;
        size_t best = SIZE_MAX;
        for (size_t columns = 1; columns <= std::min(panels, shares); ++columns)
            for (size_t rows = 1; rows <= std::min(tiles, shares); ++rows) {
                const size_t width = std::min(n_, divide_up(panels, columns) * kernels_.panel_width);
                const size_t time = divide_up(batches_ * rows * columns, shares) * (width + kernels_.lanes / 2) *
                                    (divide_up(tiles, rows) + b_in_tiles);
                if (time >= best) continue;
                best = time;
                row_parts_ = rows;
                column_parts_ = columns;
            }
        threads_ = threads;

        band_rows_ = m_;
        if (a_.is_staged() || holds_sums()) {
            // A band fits beside b in L2, but is not so low that reading or packing b again would tell.
            const size_t fewest = b_.is_kept() || has_one_block() ? 48 : 384;
            const size_t per_row = (a_.staged_size(std::min<size_t>(m_, 4096)) / std::min<size_t>(m_, 4096)) +
                                   (holds_sums() ? 4 * block_width_ : 0);
            band_rows_ = std::min(
                m_, round_up(std::max(fewest, block_capacity / std::max<size_t>(per_row, 1)), kernels_.tile_rows));
        }
        sums_at_ = round_up(a_.staged_size(band_rows_), 64);
        bias_at_ = sums_at_ + (holds_sums() ? round_up(4 * band_rows_ * block_width_, 64) : 0);
        b_at_ = bias_at_ + (type_ == DataType::F16 && p_.bias.tensor ? round_up(4 * n_, 64) : 0);
        scratch_size_ = b_at_ + b_.scratch_size(std::min(block_width_, n_));
        workspace_.at_least(checked_product(threads, scratch_size_));
    }

    static OutputRows rows_of(const Matrix& matrix, size_t batch, Range rows, Range columns) {
        if (!matrix.tensor) return {};
        const size_t stride = matrix.columns.size() == 1 ? 1 : matrix.columns.stride();
        return {{matrix.data(batch, columns.begin * stride), &matrix.rows, rows.begin,
                 matrix.tensor->info()->strides_in_bytes()[0]},
                stride};
    }

    void run_task(size_t batch, Range rows, Range columns, uint8_t* scratch) const {
        const uint8_t* bias = p_.bias.tensor ? p_.bias.data(batch) : nullptr;
        if (bias && type_ == DataType::F16) {
            floats_.stage({bias, {DataType::F16}, 1, n_, 0, 1}, scratch + bias_at_);
            bias = scratch + bias_at_;
        }
        const size_t bands = rows.size() <= band_rows_ ? 1 : divide_up(rows.size(), band_rows_);
        const size_t blocks = columns.size() <= block_width_ ? 1 : divide_up(columns.size(), block_width_);
        for (size_t i = 0; i < bands; ++i) {
            const Range band = part_of(rows, kernels_.tile_rows, bands, i);
            const Rows a = a_.read(batch, band, scratch);
            const auto block = [&](size_t j) { return part_of(columns, kernels_.panel_width, blocks, j); };
            for (size_t j = 0; j < blocks; ++j) {
                std::span<const std::byte> ahead;
                if (j + 1 < blocks)
                    ahead = std::as_bytes(b_.kept_block(batch, b_.slices()[0], block(j + 1)));
                else if (i + 1 < bands)
                    ahead = a_.source_of(batch, part_of(rows, kernels_.tile_rows, bands, i + 1));
                run_block(batch, a, band, block(j), ahead, bias, scratch, i > 0 && has_one_block());
            }
        }
    }

    void run_block(size_t batch, const Rows& a, Range rows, Range columns, std::span<const std::byte> ahead,
                   const uint8_t* bias, uint8_t* scratch, bool packed_already) const {
        OutputRows c = rows_of(p_.c, batch, rows, columns), addend = rows_of(p_.addend, batch, rows, columns);
        const Rows sums = holds_sums() ? Rows{scratch + sums_at_, &sum_rows_} : c.rows;
        const float* const scales =
            scales_.empty() ? nullptr : &scales_[(p_.b.batches.size() == 1 ? 0 : batch * n_) + columns.begin];
        BlockProduct block{.a = a,
                           .height = rows.size(),
                           .width = columns.size(),
                           .c = sums,
                           .addend = fused_ && !scales ? addend.rows : Rows(),
                           .bias = bias ? bias + 4 * (p_.bias_per_row ? rows : columns).begin : nullptr,
                           .bias_per_row = p_.bias_per_row,
                           .alpha = p_.alpha,
                           .beta = p_.beta,
                           .row_factor = b_.row_factor()};
        const auto& slices = b_.slices();
        for (size_t i = 0; i < slices.size(); ++i) {
            const bool last = i + 1 == slices.size();
            block.a_runs = a_runs_[i];
            block.b = b_.panels(batch, slices[i], columns, scratch + b_at_, packed_already);
            block.ahead = last ? ahead : std::as_bytes(b_.kept_block(batch, slices[i + 1], columns));
            if (last && fused_ && scales) {
                block.c = c.rows;
                block.residual = addend.rows;
                block.multipliers = scales;
                block.requantization = &requantization_;
            } else if (last && fused_ && p_.activation.enabled()) {
                block.activation = &p_.activation;
            }
            (b_.access() == Access::Dots ? kernels_.multiply_by_dots : kernels_.multiply)(block);
            // Later slices add to what the earlier ones stored.
            block.addend = sums;
            block.beta = 1;
            block.bias = nullptr;
        }
        if (fused_) return;
        c.quantization = quantization_of(p_.c);
        addend.quantization = quantization_of(p_.addend);
        floats_.finish({reinterpret_cast<const float*>(sums.data), block_width_, rows.size(), columns.size(), scales,
                        type_, c, addend, p_.beta, p_.activation});
    }

    const char* name_;
    GemmProblem p_;
    size_t m_, n_, batches_;
    Arithmetic arithmetic_;
    GemmKernels kernels_;
    Converters floats_;
    LeftOperand a_;
    RightOperand b_;
    DataType type_;
    size_t words_;
    double nanoseconds_ = 0;

    bool fused_ = false;
    std::vector<float> scales_;
    Requantization requantization_{};

    std::vector<std::vector<Run>> a_runs_; ///< For each slice of b.
    size_t block_width_ = 0, band_rows_ = 0;
    IndexMap sum_rows_;

    size_t threads_ = 0, row_parts_ = 1, column_parts_ = 1;
    size_t sums_at_ = 0, bias_at_ = 0, b_at_ = 0,
           scratch_size_ = 0; ///< Of one thread's share, which starts with a's band.
    Workspace workspace_;
};

} // namespace

PlanPtr plan_gemm(const char* name, const GemmProblem& problem) {
    return std::make_unique<Gemm>(name, problem);
}

} // namespace arm_compute::cpu
