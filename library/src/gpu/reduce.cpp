#include "gpu/reduce.h"

#include "core/sizes.h"

#include <fmt/core.h>

#include <bit>

namespace arm_compute::gpu {
namespace {

constexpr size_t batch = 4;
/// About as many invocations as a large GPU holds at once.
constexpr size_t enough_invocations = 1 << 18;

/// How lines are shared among teams of invocations, in the terms of lines.kernel.
struct Teams {
    Teams(const Lines& lines, size_t group_size)
        : per_run(lines.along ? lines.run() : divide_up(lines.run(), 4)), items(lines.count / lines.run() * per_run),
          positions(lines.along ? divide_up(lines.length, 4) : lines.length) {
        size = std::min(std::bit_ceil(divide_up(positions, batch)), group_size);
        // Across lines, members work far apart: take no more than fill the device, and leave rows of 128 bytes.
        if (!lines.along)
            size = std::min({size, std::bit_ceil(divide_up(enough_invocations, items)),
                             group_size / std::min<size_t>(std::bit_ceil(items), 8)});
        // Cutting must repay its launches. It also keeps loops within llvmpipe's budget.
        const size_t rounds = divide_up(positions, size * batch);
        const size_t wanted = rounds <= 8 ? 1 : std::min({rounds / 2, enough_invocations / (items * size), 8 * size});
        stretch_length = size * batch * divide_up(rounds, std::max(wanted, divide_up(rounds, 1024)));
        stretches = divide_up(positions, stretch_length);
        groups = divide_up(items, group_size / size);
    }

    size_t per_run, items, positions;
    size_t size, stretch_length, stretches, groups; ///< The last is for one stretch.
};

/// Whether the input (0) or the output (1) is only ever moved in whole, aligned groups of four.
bool is_aligned(const Lines& lines, size_t t) {
    const TensorInfo& info = *(t == 0 ? lines.input : lines.output)->info();
    size_t elements = info.offset_first_element_in_bytes() / info.element_size() |
                      (lines.along ? lines.length : lines.run() | lines.steps[t]);
    for (size_t d = lines.along ? 0 : 1; d < MAX_DIMS; ++d)
        if (lines.starts.extents[d] > 1) elements |= lines.starts.strides[t][d];
    return elements % 4 == 0;
}

class LinePasses final : public Plan {
public:
    LinePasses(Kernel kernel, const Teams& teams, LineWork work)
        : kernel_(std::move(kernel)), teams_(teams), work_(work) {}

    void run() override {
        if (teams_.stretches == 1) return launch(0, 1);
        for (int pass = 1; pass <= work_.folds; ++pass) launch(pass, teams_.stretches);
        launch(work_.folds + 1, work_.rewrites_lines ? teams_.stretches : 1);
    }

private:
    void launch(int pass, size_t stretches) {
        kernel_.argument("pass", pass).argument("launched_stretches", stretches).launch(teams_.groups * stretches);
    }

    Kernel kernel_;
    Teams teams_;
    LineWork work_;
};

void set_teams(Kernel& kernel, const Teams& teams) {
    kernel.argument("extent0", teams.per_run)
        .argument("items", teams.items)
        .argument("positions", teams.positions)
        .argument("team_bits", std::countr_zero(teams.size))
        .argument("stretch_length", teams.stretch_length)
        .argument("stretches", teams.stretches);
}

} // namespace

void add_lines(Kernel kernel, const Lines& lines, LineWork work, PlanSteps& steps) {
    // The group's size is known only once the kernel is built, so there is room for the partial totals of any.
    size_t partials = 1;
    for (size_t group_size = 16; group_size <= preferred_group_size; group_size *= 2)
        if (const Teams teams(lines, group_size); teams.stretches > 1)
            partials = std::max(partials, teams.items * teams.stretches);

    const bool stores_fours = work.rewrites_lines || !lines.along;
    const bool aligned = is_aligned(lines, 0) && (!stores_fours || is_aligned(lines, 1));
    kernel.input("source", *lines.input, aligned)
        .output("result", *lines.output, aligned && stores_fours)
        .output("partials", *steps.scratch(8 * partials, DataType::S32), true);
    for (size_t t = 0; t < 2; ++t) {
        const char* const name = t == 0 ? "source" : "result";
        kernel.argument(fmt::format("{}_step", name), lines.along ? 4 : lines.steps[t]);
        for (size_t d = 0; d < 5; ++d)
            kernel.argument(fmt::format("{}_stride{}", name, d),
                            d == 0 && !lines.along ? 4 : lines.starts.strides[t][d]);
    }
    for (size_t d = 1; d < 4; ++d) kernel.argument(fmt::format("extent{}", d), lines.starts.extents[d]);
    kernel.define("BATCH", batch)
        .argument("along", lines.along)
        .argument("line_length", lines.length)
        .argument("run", lines.along ? 0 : lines.run())
        .argument("pass", 0)
        .argument("launched_stretches", 1);
    set_teams(kernel, Teams(lines, preferred_group_size));
    kernel.build();
    const Teams teams(lines, kernel.group_size());
    set_teams(kernel, teams);
    steps.add(std::make_unique<LinePasses>(std::move(kernel), teams, work));
}

} // namespace arm_compute::gpu
