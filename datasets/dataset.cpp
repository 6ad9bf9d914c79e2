#include "datasets/dataset.h"

namespace arm_compute::test {

Dataset values(std::string key, std::vector<std::string> values) {
    const size_t size = values.size();
    return {size, [key = std::move(key), values = std::move(values)](size_t row, Params& params) {
                params.set(key, values[row]);
            }};
}

Dataset range(std::string key, size_t first, size_t last, size_t step) {
    return {(last - first) / step + 1, [key = std::move(key), first, step](size_t row, Params& params) {
                params.set(key, std::to_string(first + row * step));
            }};
}

Dataset rows(std::vector<std::string> rows) {
    const size_t size = rows.size();
    return {size, [rows = std::move(rows)](size_t row, Params& params) {
                for (const auto& [key, value] : Params(rows[row])) params.set(key, value);
            }};
}

Dataset operator*(const Dataset& a, const Dataset& b) {
    return {a.size() * b.size(), [a, b](size_t row, Params& params) {
                a.fill(row / b.size(), params);
                b.fill(row % b.size(), params);
            }};
}

Dataset operator+(const Dataset& a, const Dataset& b) {
    return {a.size() + b.size(), [a, b](size_t row, Params& params) {
                row < a.size() ? a.fill(row, params) : b.fill(row - a.size(), params);
            }};
}

Dataset zip(const Dataset& a, const Dataset& b) {
    return {a.size() == 0 || b.size() == 0 ? 0 : std::max(a.size(), b.size()), [a, b](size_t row, Params& params) {
                a.fill(row % a.size(), params);
                b.fill(row % b.size(), params);
            }};
}

} // namespace arm_compute::test
