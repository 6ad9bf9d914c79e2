#include "cpu/gemm/gemm.h"

#include "cpu/parallel.h"
#include "runtime/host_memory.h"

#include <unistd.h>

namespace arm_compute::cpu {
namespace {

/// Half of a cache, in floats: the rest is for what streams through.
size_t half_of_cache(int name, long usual_bytes) {
    const long bytes = sysconf(name);
    return static_cast<size_t>(bytes > 0 ? bytes : usual_bytes) / 2 / sizeof(float);
}

/// A tile's rows of a stay in L1, and a block of b in L2.
const size_t tile_capacity = half_of_cache(_SC_LEVEL1_DCACHE_SIZE, 32 << 10);
const size_t block_capacity = half_of_cache(_SC_LEVEL2_CACHE_SIZE, 512 << 10);

} // namespace

Gemm::Gemm(const char* name, const Problem& problem)
    : name_(name), kernels_(gemm_kernels()), problem_(problem), m_(problem.c.rows.size()), n_(problem.c.columns.size()),
      k_(problem.b.rows.size()), batches_(problem.c.batches.size()) {
    const double multiplies = static_cast<double>(m_ * round_up(n_, kernels_.lanes)) * static_cast<double>(k_);
    nanoseconds_ =
        static_cast<double>(batches_) * std::max(multiplies / static_cast<double>(8 * kernels_.lanes),
                                                 nanoseconds_to_move((m_ * k_ + k_ * n_ + m_ * n_) * sizeof(float)));
    const bool row_major = problem.b.columns.is_contiguous() && problem.b.rows.is_linear();
    const bool fits_l1 = k_ * problem.b.rows.stride() <= 8192;
    if (n_ <= kernels_.lanes / 2 && k_ >= 4 * kernels_.lanes && problem.a.columns.is_contiguous())
        choose_blocks(Method::Dots);
    else if (row_major && m_ <= (fits_l1 ? 16 : 2) * kernels_.tile_rows)
        choose_blocks(Method::InPlace);
    else
        choose_blocks(Method::Packed);
}

void Gemm::choose_blocks(Method method) {
    method_ = method;
    size_t depth =
        std::max<size_t>(std::min(tile_capacity / kernels_.tile_rows, block_capacity / 2 / kernels_.panel_width) / 16,
                         1) *
        16;
    if (method == Method::Dots) depth = 8192;
    // In place, each row of a wide b is a stream of its own, and the prefetcher follows only so many.
    if (method == Method::InPlace && n_ > kernels_.panel_width && k_ * n_ > block_capacity) depth = 16;

    depth_blocks_.assign(divide_up(k_, depth), {});
    auto a_columns = problem_.a.columns.from(0);
    for (size_t i = 0; i < depth_blocks_.size(); ++i) {
        DepthBlock& block = depth_blocks_[i];
        const Range lines = share(divide_up(k_, 16), depth_blocks_.size(), i);
        block.rows = {lines.begin * 16, std::min(k_, lines.end * 16)};
        for (size_t left = block.rows.size(); left > 0; left -= block.a_runs.back().length)
            block.a_runs.push_back(a_columns.next_run(left));
    }
    depth = std::min(depth, round_up(divide_up(k_, depth_blocks_.size()), 16));
    max_panels_ =
        std::clamp<size_t>(block_capacity / (depth * kernels_.panel_width), 1, divide_up(n_, kernels_.panel_width));
    scratch_per_thread_ = packed_size(
        depth, method == Method::Dots ? n_ : (method == Method::InPlace ? 1 : max_panels_) * kernels_.panel_width);
    share_among(threads_for(nanoseconds_));
}

/// Cuts c into the grid of tasks that finishes soonest. Tasks side by side read a again; those above one another pack b
/// again.
void Gemm::share_among(size_t threads) {
    const size_t panels = divide_up(n_, kernels_.panel_width), tiles = divide_up(m_, kernels_.tile_rows);
    const size_t fewest = divide_up(panels, max_panels_);
    const size_t packing_in_tiles = kept_ || method_ == Method::InPlace ? 1 : 3;
    size_t best = SIZE_MAX;
    for (size_t columns = fewest; columns <= std::min(panels, fewest + threads - 1); ++columns)
        for (size_t rows = 1; rows <= std::min(tiles, threads); ++rows) {
            const size_t width = std::min(n_, divide_up(panels, columns) * kernels_.panel_width);
            const size_t time = divide_up(batches_ * rows * columns, threads) * (width + kernels_.lanes / 2) *
                                (divide_up(tiles, rows) + packing_in_tiles);
            if (time >= best) continue;
            best = time;
            row_parts_ = rows;
            column_parts_ = columns;
        }
    threads_ = threads;
    scratch_ = kept_ ? nullptr : allocate_scratch<float>(threads * scratch_per_thread_);
}

size_t Gemm::packed_size(size_t depth, size_t width) const {
    return method_ == Method::Dots ? round_up(depth, 16) * width : depth * round_up(width, kernels_.lanes);
}

void Gemm::pack(const float* b, Range rows, Range columns, float* packed) const {
    if (method_ != Method::Dots)
        return kernels_.pack({b, problem_.b, rows.begin, rows.size(), columns.begin, columns.size()}, packed);
    for (size_t n = columns.begin; n < columns.end; ++n, packed += packed_size(rows.size(), 1)) {
        const float* const column = b + problem_.b.columns[n];
        auto row = problem_.b.rows.from(rows.begin);
        for (size_t k = 0; k < rows.size(); ++k) packed[k] = column[row.next()];
    }
}

void Gemm::keep(const float* b) {
    if (kept_) return;
    if (method_ == Method::InPlace) choose_blocks(Method::Packed);
    const size_t copies = problem_.b.batches.size(), blocks = depth_blocks_.size();
    kept_ = allocate_scratch<float>(copies * packed_size(k_, n_));
    parallel_for("Pack", copies * blocks, threads_, [&](size_t task, size_t) {
        const size_t batch = task / blocks;
        const Range rows = depth_blocks_[task % blocks].rows;
        pack(b + problem_.b.batches[batch], rows, {0, n_},
             kept_.get() + batch * packed_size(k_, n_) + packed_size(rows.begin, n_));
    });
    share_among(threads_);
}

Panels Gemm::panels(const float* b, size_t batch, Range rows, Range columns, float* scratch) const {
    const size_t width = kernels_.panel_width, depth = rows.size();
    const size_t last = (columns.size() - 1) / width * width;
    if (problem_.b.batches.size() == 1) batch = 0;
    const float* packed = scratch;
    if (kept_) {
        packed =
            kept_.get() + batch * packed_size(k_, n_) + packed_size(rows.begin, n_) + packed_size(depth, columns.begin);
    } else {
        b += problem_.b.batches[batch];
        const size_t stride = problem_.b.rows.stride();
        const float* const corner = b + rows.begin * stride + columns.begin;
        if (method_ == Method::Dots && n_ == 1 && problem_.b.rows.is_contiguous()) return {corner, 0, 0, nullptr};
        if (method_ == Method::InPlace) {
            // Whole vectors of a ragged last panel would reach past the tensor.
            const bool ragged = columns.size() % kernels_.lanes != 0;
            if (ragged) pack(b, rows, {columns.begin + last, columns.end}, scratch);
            return {corner, width, stride, ragged ? scratch : nullptr};
        }
        pack(b, rows, columns, scratch);
    }
    if (method_ == Method::Dots) return {packed, 0, packed_size(depth, 1), nullptr};
    return {packed, width * depth, width, packed + last * depth};
}

void Gemm::run_task(const Operands& operands, size_t batch, Range rows, Range columns, float* scratch) const {
    const Problem& p = problem_;
    const bool repeats = p.addend.columns.stride() == 0;
    BlockProduct block{
        .a = operands.a + p.a.batches[batch],
        .a_rows = &p.a.rows,
        .a_runs = {},
        .b = {},
        .c = operands.c + p.c.batches[batch] + columns.begin,
        .c_rows = &p.c.rows,
        .addend = operands.addend ? operands.addend + p.addend.batches[batch] + (repeats ? 0 : columns.begin) : nullptr,
        .addend_rows = &p.addend.rows,
        .addend_repeats = repeats,
        .alpha = p.alpha,
        .scale = p.beta,
        .activation = nullptr,
        .first_row = rows.begin,
        .height = rows.size(),
        .width = columns.size(),
    };
    for (const DepthBlock& depth : depth_blocks_) {
        block.a_runs = depth.a_runs;
        block.b = panels(operands.b, batch, depth.rows, columns, scratch);
        if (depth.rows.end == k_ && p.activation.enabled()) block.activation = &p.activation;
        (method_ == Method::Dots ? kernels_.multiply_by_dots : kernels_.multiply)(block);
        // Later blocks add to what the earlier ones stored.
        block.addend = block.c;
        block.addend_rows = block.c_rows;
        block.addend_repeats = false;
        block.scale = 1;
    }
}

void Gemm::run(const Operands& operands) {
    if (const size_t threads = threads_for(nanoseconds_); threads != threads_) share_among(threads);
    const size_t tasks = batches_ * row_parts_ * column_parts_;
    parallel_for(name_, tasks, threads_, [&](size_t task, size_t thread) {
        float* const scratch = kept_ ? nullptr : scratch_.get() + thread * scratch_per_thread_;
        if (tasks == 1) return run_task(operands, 0, {0, m_}, {0, n_}, scratch);
        const auto part = [](size_t size, size_t unit, size_t parts, size_t index) {
            const Range units = share(divide_up(size, unit), parts, index);
            return Range{units.begin * unit, std::min(size, units.end * unit)};
        };
        run_task(operands, task / row_parts_ / column_parts_,
                 part(m_, kernels_.tile_rows, row_parts_, task % row_parts_),
                 part(n_, kernels_.panel_width, column_parts_, task / row_parts_ % column_parts_), scratch);
    });
}

} // namespace arm_compute::cpu
