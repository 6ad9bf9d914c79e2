#include "cpu/reduce.h"

#include "cpu/row_plan.h"

#include <bit>

namespace arm_compute::cpu {
namespace {

/// Lines in one stretch take one pass. Longer ones take three, over the totals of each stretch.
enum class Pass { Whole, Fold, Merge, Finish };

/// How lines are cut, and what the passes share.
struct Division {
    Division(const Lines& lines, LineKernel kernel) : lines(lines), kernel(std::move(kernel)) {
        // A stretch repays a thread's dispatch, and its totals are few beside its elements.
        const size_t shortest = lines.along ? 32768 : std::max<size_t>(256, 16384 / lines.run());
        stretch = round_up(divide_up(lines.length, std::clamp<size_t>(lines.length / shortest, 1, 64)),
                           LinePiece::work_alignment);
        stretches = divide_up(lines.length, stretch);
        // What is read twice stays in L1 if it lies along lines, and else in L2.
        block = !this->kernel.rewrites_lines ? LinePiece::max_count
                : lines.along                ? std::clamp<size_t>(2048 / stretch, 1, 64)
                                             : std::clamp<size_t>(1024 / stretch * 64, 64, LinePiece::max_count);
        const bool narrow = !lines.along && lines.run() < 32 && lines.steps[0] == lines.run();
        if (narrow && lines.length >= 256 && !this->kernel.uses_indices)
            joined_rows = std::bit_floor(128 / lines.run());
        if (stretches > 1) partials = allocate_scratch<float>(2 * stretches * lines.count);
    }

    /// A few dense lines would leave vectors part empty, so several of their rows pass as one, and the columns that
    /// belong together are merged afterwards.
    void fold(LinePiece piece, Totals totals) const {
        if (joined_rows == 1) return kernel.fold(piece, totals);
        float numbers[2][LinePiece::max_count];
        const auto columns = [&](size_t first) { return Totals{numbers[0] + first, numbers[1] + first}; };
        LinePiece joined = piece;
        joined.count = joined.steps[0] = piece.count * joined_rows;
        joined.length /= joined_rows;
        kernel.fold(joined, columns(0));
        for (size_t half = joined.count / 2; half >= piece.count; half /= 2)
            kernel.merge(columns(0), columns(half), half);
        piece.input += joined.length * joined.count * lines.input->info()->element_size();
        piece.length %= joined_rows;
        kernel.fold(piece, totals);
        kernel.merge(totals, columns(0), piece.count);
    }

    Totals partial(size_t part, size_t line) const {
        float* const first = partials.get() + 2 * part * lines.count + line;
        return {first, first + lines.count};
    }

    Lines lines;
    LineKernel kernel;
    size_t stretch, stretches, block, joined_rows = 1;
    std::shared_ptr<float> partials;
};

/// Its rows are groups of lines, stretch after stretch.
class LineJob {
public:
    LineJob(const std::shared_ptr<const Division>& division, Pass pass)
        : division_(division), lines_(division->lines), pass_(pass), group_(division->joined_rows > 1 ? lines_.run()
                                                                            : lines_.along && pass != Pass::Merge ? 1
                                                                                                                  : 64),
          sizes_{lines_.input->info()->element_size(), lines_.output->info()->element_size()} {
        const bool reads_lines =
            pass == Pass::Whole || pass == Pass::Fold || (pass == Pass::Finish && division->kernel.rewrites_lines);
        units_ = lines_.count * (reads_lines ? division->stretches : 1);
        // Each line also costs about as much as 32 of its elements.
        const size_t elements = reads_lines ? lines_.length + (lines_.along ? 32 : 1) : division->stretches;
        nanoseconds_ = division->kernel.cost * nanoseconds_to_move(lines_.count * elements * sizeof(float));
    }

    size_t rows() const { return group_ == 1 ? units_ : divide_up(units_, group_); }
    double nanoseconds() const { return nanoseconds_; }
    size_t scratch_bytes() const {
        const size_t work = division_->kernel.needs_work ? division_->block * division_->stretch : 0;
        return (2 * LinePiece::max_count + work) * sizeof(float);
    }

    void run(Range groups, uint8_t* scratch) const {
        const Division& division = *division_;
        auto* const floats = reinterpret_cast<float*>(scratch);
        const size_t begin = groups.begin * group_, end = std::min(groups.end * group_, units_);
        for (size_t unit = begin; unit < end;) {
            const size_t part = unit < lines_.count ? 0 : unit / lines_.count, line = unit - part * lines_.count;
            const LinePiece piece = piece_at(part, line, end - unit, floats + 2 * LinePiece::max_count);
            if (pass_ == Pass::Whole) {
                const Totals totals{floats, floats + LinePiece::max_count};
                division.fold(piece, totals);
                division.kernel.finish(piece, totals);
            } else if (pass_ == Pass::Fold) {
                division.fold(piece, division.partial(part, line));
            } else if (pass_ == Pass::Merge) {
                for (size_t later = 1; later < division.stretches; ++later)
                    division.kernel.merge(division.partial(0, line), division.partial(later, line), piece.count);
            } else {
                division.kernel.finish(piece, division.partial(0, line));
            }
            unit += piece.count;
        }
    }

private:
    LinePiece piece_at(size_t part, size_t line, size_t most, float* work) const {
        const Traversal& starts = lines_.starts;
        const size_t first = part * division_->stretch;
        std::array offsets{first * lines_.steps[0], first * lines_.steps[1]};
        size_t in_run = 0;
        for (size_t d = 0; line > 0; ++d) {
            const size_t rest = line < starts.extents[d] ? 0 : line / starts.extents[d];
            const size_t position = line - rest * starts.extents[d];
            for (size_t t = 0; t < 2; ++t) offsets[t] += position * starts.strides[t][d];
            if (d == 0) in_run = position;
            line = rest;
        }
        return {.input = first_element(*lines_.input) + offsets[0] * sizes_[0],
                .output = first_element(*lines_.output) + offsets[1] * sizes_[1],
                .count = std::min({most, division_->block, lines_.run() - in_run}),
                .first = first,
                .length = std::min(division_->stretch, lines_.length - first),
                .steps = lines_.steps,
                .line_strides = {starts.strides[0][0], starts.strides[1][0]},
                .along = lines_.along,
                .is_whole = pass_ == Pass::Whole,
                .work = work};
    }

    std::shared_ptr<const Division> division_;
    const Lines& lines_;
    Pass pass_;
    size_t group_; ///< Keeps two threads off one cache line, or out of one run whose rows are joined.
    std::array<size_t, 2> sizes_;
    size_t units_;
    double nanoseconds_;
};

} // namespace

PlanPtr plan_lines(const char* name, const Lines& lines, LineKernel kernel) {
    const auto division = std::make_shared<const Division>(lines, std::move(kernel));
    if (division->stretches == 1) return plan_rows<LineJob>(name, division, Pass::Whole);
    std::vector<PlanPtr> passes;
    for (const Pass pass : {Pass::Fold, Pass::Merge, Pass::Finish})
        passes.push_back(plan_rows<LineJob>(name, division, pass));
    return plan_sequence(std::move(passes));
}

} // namespace arm_compute::cpu
