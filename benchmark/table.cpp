#include "benchmark/table.h"

#include <fmt/format.h>

namespace arm_compute::test {
namespace {

std::string time_text(double microseconds) {
    const auto [value, unit] = microseconds < 1     ? std::pair(microseconds * 1e3, "ns")
                               : microseconds < 1e3 ? std::pair(microseconds, "us")
                                                    : std::pair(microseconds / 1e3, "ms");
    return fmt::format("{:.{}f} {}", value, value < 10 ? 2 : value < 100 ? 1 : 0, unit);
}

std::string cell(const CaseResult& result) {
    if (!result.performance) return std::string(to_string(result.outcome));
    const Performance& p = *result.performance;
    if (!p.roofline) return time_text(p.median_us);
    return fmt::format("{} {:3.0f}%{}", time_text(p.median_us), 100 * p.roofline->share, p.roofline->bound[0]);
}

template <class T>
size_t place_in(std::vector<T>& items, const T& item) {
    const auto found = std::ranges::find(items, item);
    if (found != items.end()) return static_cast<size_t>(found - items.begin());
    items.push_back(item);
    return items.size() - 1;
}

} // namespace

std::string_view workload_of(std::string_view name) {
    return name.substr(name.find('/') + 1);
}

std::string side_by_side_table(const RunRecord& run) {
    struct Row {
        std::string_view workload;
        std::map<size_t, std::string> cells{};
        double ours = NAN, best_peer = INFINITY;
    };
    std::vector<std::string> columns;
    std::vector<Row> rows;
    std::map<std::string_view, size_t> row_of;
    for (const auto& [selected, result] : run.cases) {
        const std::string_view workload = workload_of(selected.name);
        if (row_of.try_emplace(workload, rows.size()).second) rows.push_back({workload});
        Row& row = rows[row_of[workload]];
        const Implementation& implementation = *Case::parse(selected.name).implementation;
        row.cells[place_in(columns, implementation.name)] = cell(result);
        if (result.performance && implementation.name == "NEON") row.ours = result.performance->median_us;
        if (result.performance && implementation.is_peer)
            row.best_peer = std::min(row.best_peer, result.performance->median_us);
    }
    if (rows.empty()) return "";
    const size_t implementations = columns.size();
    for (Row& row : rows)
        if (const double ratio = row.best_peer / row.ours; std::isfinite(ratio))
            row.cells[place_in<std::string>(columns, "peer/NEON")] = fmt::format("{:.2f}x", ratio);

    const auto padded = [&](size_t column, const std::string& text) {
        return fmt::format("{:>{}}  ", text, column < implementations ? 13 : 9);
    };
    std::string table =
        run.options.roofline
            ? "\nMedian time, and share of the measured limit (c: arithmetic peak, m: a copy of the same bytes)\n"
            : "\nMedian time\n";
    for (size_t column = 0; column < columns.size(); ++column) table += padded(column, columns[column]);
    table += "Case\n";
    for (Row& row : rows) {
        for (size_t column = 0; column < columns.size(); ++column) table += padded(column, row.cells[column]);
        table.append(row.workload).append("\n");
    }
    return table + "\n";
}

} // namespace arm_compute::test
