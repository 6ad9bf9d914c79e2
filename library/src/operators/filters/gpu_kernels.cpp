// The filters' arithmetic, as expressions for stencil.kernel.
#include "gpu/stencil.h"
#include "operators/filters/definitions.h"
#include "operators/filters/sorting_network.h"

#include <fmt/format.h>

namespace arm_compute::filters {
namespace {

/// function(function(a, b), c) and so on.
std::string reduce(std::string_view function, const std::vector<std::string>& terms) {
    std::string text = terms.front();
    for (size_t i = 1; i < terms.size(); ++i) text = fmt::format("{}({}, {})", function, text, terms[i]);
    return text;
}

std::string pixel(Rank::Offset offset) {
    return fmt::format("PIXELS({}, {})", offset.x, offset.y);
}

/// The pixels that a rank filter uses, row by row. A row's result is then common to several outputs, and the compiler
/// computes it once.
std::vector<std::vector<std::string>> rows_of(const Rank& rank) {
    std::vector<std::vector<std::string>> rows;
    for (size_t i = 0; i < rank.pixels.size(); ++i) {
        if (i == 0 || rank.pixels[i].y != rank.pixels[i - 1].y) rows.emplace_back();
        rows.back().push_back(pixel(rank.pixels[i]));
    }
    return rows;
}

/// Statements that set `median`: sort each row, merge all but the last, and choose among the two runs.
std::string median_steps(const std::vector<std::vector<std::string>>& rows) {
    std::string text;
    SortingNetwork network;
    std::vector<size_t> lengths;
    size_t count = 0;
    for (const auto& row : rows) {
        network.sort(count, lengths.emplace_back(row.size()));
        for (const std::string& value : row) text += fmt::format("ivec4 v{} = {}; ", count++, value);
    }
    network.merge_runs(0, std::span(lengths).first(rows.size() - 1));
    for (const auto& [low, high] : std::span(network.steps).first(network.size))
        text += fmt::format("ORDER(v{}, v{}) ", low, high);
    const MedianCandidates candidates(count - lengths.back(), lengths.back());
    std::vector<std::string> terms;
    for (const auto& [a, b] : std::span(candidates.pairs).first(candidates.size))
        terms.push_back(fmt::format("max(v{}, v{})", a, b));
    return fmt::format("{}median = {};", text, reduce("min", terms));
}

/// `term` is a format with a place for the tap's offset.
std::string weighted_sum(const Taps& taps, std::string_view suffix, std::string_view term) {
    std::string text;
    for (int offset = -taps.radius; offset <= taps.radius; ++offset)
        if (taps.at(offset) != 0)
            text += fmt::format(" {:+}{} * {}", taps.at(offset), suffix, fmt::format(fmt::runtime(term), offset));
    return "(" + text + ")";
}

} // namespace

PlanPtr plan_on_gpu(const Stencil& stencil, const Weighted& filter) {
    const bool paired = filter.output_type != DataType::S32;
    const char* const suffix = paired ? "u" : "";
    const std::string finish =
        !paired             ? "bits_of_ivec4({})"
        : !filter.is_blur() ? "shorts_of_pairs({})"
        : filter.divisor == 9
            ? fmt::format("bytes_of(unpair({{}}) * {} >> 16)", ninth)
            : fmt::format("bytes_of_pairs({{}} >> {})", std::countr_zero(static_cast<unsigned>(filter.divisor)));
    gpu::StencilCode code{.sum_type = paired ? "uvec2" : "ivec4"};
    for (size_t i = 0; i < stencil.outputs.size(); ++i) {
        code.across[i] = weighted_sum(filter.across(i), suffix, paired ? "PAIRS({}, 0)" : "PIXELS({}, 0)");
        code.results[i] = fmt::format(fmt::runtime(finish), weighted_sum(filter.down(i), suffix, "SUMS({})"));
    }
    return gpu::plan_stencil(stencil, code);
}

PlanPtr plan_on_gpu(const Stencil& stencil, const Rank& filter) {
    auto rows = rows_of(filter);
    if (filter.function != NonLinearFilterFunction::MEDIAN) {
        const char* const function = filter.function == NonLinearFilterFunction::MIN ? "min" : "max";
        std::vector<std::string> extremes(rows.size());
        std::ranges::transform(rows, extremes.begin(), [&](const auto& row) { return reduce(function, row); });
        return gpu::plan_stencil(stencil, {.results = {fmt::format("bytes_of({})", reduce(function, extremes))}});
    }
    // An even row of the output leaves out its first row, and the odd one below it its last: they share the merging.
    const std::string odd = median_steps(rows);
    std::ranges::rotate(rows, rows.begin() + 1);
    return gpu::plan_stencil(stencil, {.steps = fmt::format("ivec4 median; if (IS_EVEN_ROW) {{ {} }} else {{ {} }}",
                                                            median_steps(rows), odd),
                                       .results = {"bytes_of(median)"},
                                       .strip = filter.pixels.size() > 9 ? 4U : 8U});
}

PlanPtr plan_on_gpu(const Stencil& stencil, const Matrix& filter) {
    const Divisor divisor(filter.scale);
    gpu::StencilCode code{.arguments = {{"multiplier", divisor.multiplier}, {"shift", divisor.shift}}};
    const auto add_term = [&](std::string& sum, int weight, const std::string& term) {
        const std::string name = fmt::format("weight{}", code.arguments.size());
        code.arguments.emplace_back(name, weight);
        sum += fmt::format(" + {} * {}", name, term);
    };
    const auto centred = [](size_t index, size_t side) { return static_cast<int>(index) - static_cast<int>(side / 2); };
    std::string sum;
    if (filter.separable) {
        for (size_t x = 0; x < filter.width; ++x)
            add_term(code.across[0], filter.across[x], pixel({centred(x, filter.width), 0}));
        for (size_t y = 0; y < filter.height; ++y)
            add_term(sum, filter.down[y], fmt::format("SUMS({})", centred(y, filter.height)));
    } else {
        for (size_t y = 0; y < filter.height; ++y)
            for (size_t x = 0; x < filter.width; ++x)
                add_term(sum, filter.rows[y][x], pixel({centred(x, filter.width), centred(y, filter.height)}));
        code.strip = filter.width * filter.height > 25 ? 2 : 4;
    }
    const bool to_u8 = stencil.outputs[0]->info()->data_type() == DataType::U8;
    code.results[0] = fmt::format("{}(divided({}, multiplier, shift)))",
                                  to_u8 ? "bytes_of(saturate_U8" : "shorts_of(saturate_S16", sum);
    return gpu::plan_stencil(stencil, code);
}

PlanPtr plan_on_gpu(const Stencil& stencil, const Suppression& /*filter*/) {
    const std::vector before{pixel({-1, -1}), pixel({0, -1}), pixel({1, -1}), pixel({-1, 0})};
    const std::vector after{pixel({-1, 1}), pixel({0, 1}), pixel({1, 1}), pixel({1, 0})};
    if (stencil.input->info()->data_type() == DataType::U8)
        return gpu::plan_stencil(stencil, {.steps = fmt::format("ivec4 centre = PIXELS(0, 0), bar = max({} - 1, {});",
                                                                reduce("max", before), reduce("max", after)),
                                           .results = {"bytes_of(SELECT(LESS(bar, centre), centre, IVEC4(0)))"}});
    // Floats are compared one by one, since max() would hide a NaN.
    std::string steps = "vec4 centre = PIXELS(0, 0), kept = centre;";
    for (size_t i = 0; i < before.size(); ++i)
        steps +=
            fmt::format(" kept = SELECT(AT_MOST({}, centre), SELECT(LESS({}, centre), kept, VEC4(0.0f)), VEC4(0.0f));",
                        before[i], after[i]);
    return gpu::plan_stencil(stencil, {.steps = steps, .results = {"bits_of_vec4(kept)"}, .strip = 4});
}

} // namespace arm_compute::filters
