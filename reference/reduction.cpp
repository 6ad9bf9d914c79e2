#include "reference/reduction.h"

#include <algorithm>
#include <cfloat>
#include <memory>

namespace arm_compute::reference {
namespace {

using enum ReductionOperation;
using Line = std::vector<double>;

Line line_through(const Array& input, Index index, size_t axis) {
    Line line(input.shape()[axis]);
    for (index[axis] = 0; index[axis] < line.size(); ++index[axis]) line[index[axis]] = input.real(index);
    return line;
}

/// Gives summarise(line) for the line through an index, and works each out only once.
template <class Summarise>
auto per_line(const Array& input, size_t axis, Summarise summarise) {
    using Summaries = std::map<Index, decltype(summarise(Line()))>;
    return [&input, axis, summarise, known = std::make_shared<Summaries>()](Index index) {
        index[axis] = 0;
        if (!known->contains(index)) known->emplace(index, summarise(line_through(input, index, axis)));
        return known->at(index);
    };
}

Expected sum_of(const Line& line, bool squares) {
    Sum sum;
    for (const double x : line) sum.add(squares ? x * x : x);
    return sum.expected();
}

/// How many units of roundoff `count` additions in a row may cost, as in Sum.
double roundings(size_t count) {
    return std::min(static_cast<double>(count), 4 * std::sqrt(count));
}

Expected product_of(const Line& line) {
    double product = 1, growth = 1, shrinkage = 1;
    for (const double x : line) {
        product *= x;
        if (std::isfinite(x) && x != 0) (std::abs(x) > 1 ? growth : shrinkage) *= std::abs(x);
    }
    // Whether a partial product overflows or underflows would depend on the order.
    if (growth > FLT_MAX / 2 || shrinkage < 2 * FLT_MIN) return Expected::anything();
    // Unlike those of a sum, the roundings of products near 1 do lean one way.
    return {product, std::isfinite(product) ? static_cast<double>(line.size()) * unit_roundoff * std::abs(product) : 0};
}

/// The first index of the greatest of sign * x, where NaN counts as -infinity.
size_t first_greatest(const Line& line, double sign) {
    const auto rank = [sign](double x) { return std::isnan(x) ? -HUGE_VAL : sign * x; };
    return static_cast<size_t>(std::ranges::max_element(line, {}, rank) - line.begin());
}

double extreme(const Line& line, double sign) {
    return std::ranges::any_of(line, [](double x) { return std::isnan(x); }) ? NAN : line[first_greatest(line, sign)];
}

/// In units of roundoff: GLSL ES allows exp(x) 3 + 2|x| ulp, and x is a product of two rounded factors.
double error_of_power(double exponent) {
    return 6 + 7 * std::min(-exponent, 100.0);
}

struct SoftmaxTotals {
    double peak, sum = 0;
    double error = 0; ///< That of the sum, relative to it, in units of roundoff.
    double largest = 0;
};

} // namespace

Oracle reduction(const Array& input, size_t axis, ReductionOperation operation, bool keep_dims) {
    return [&input, axis, operation, keep_dims](Index index) {
        if (!keep_dims) std::shift_right(index.begin() + static_cast<ptrdiff_t>(axis), index.end(), 1);
        const Line line = line_through(input, index, axis);
        if (operation == ARG_IDX_MAX || operation == ARG_IDX_MIN)
            return Expected{static_cast<double>(first_greatest(line, operation == ARG_IDX_MAX ? 1 : -1))};
        if (operation == MAX || operation == MIN) return Expected{extreme(line, operation == MAX ? 1 : -1)};
        Expected result = operation == PROD ? product_of(line) : sum_of(line, operation == SUM_SQUARE);
        if (operation == MEAN_SUM && std::isfinite(result.value)) {
            const auto count = static_cast<double>(line.size());
            result = {result.value / count, (result.bound + 5 * unit_roundoff * std::abs(result.value)) / count};
        }
        return stored_in(input.type(), result);
    };
}

Oracle min_max(const Array& input) {
    const TensorShape& shape = input.shape();
    std::vector<double> results;
    Line item(shape.total_size_lower(3));
    for (size_t first = 0; first < input.size(); first += item.size()) {
        for (size_t i = 0; i < item.size(); ++i) item[i] = input[first + i];
        results.insert(results.end(), {extreme(item, -1), extreme(item, 1)});
    }
    return [results, shape](const Index& i) {
        return Expected{results[i[0] + 2 * (i[1] + shape[3] * (i[2] + shape[4] * i[3]))]};
    };
}

Oracle l2_normalization(const Array& input, size_t axis, double epsilon) {
    const auto sums = per_line(input, axis, [](const Line& line) { return sum_of(line, true); });
    return [&input, epsilon, sums](const Index& i) {
        const Expected sum = sums(i);
        if (!sum.is_defined()) return sum;
        const double squared = sum.value < epsilon ? epsilon : sum.value, y = input.at(i) / std::sqrt(squared);
        if (!std::isfinite(squared)) return Expected{y};
        if (squared - sum.bound < FLT_MIN) return Expected::anything();
        // GPUs are allowed 4 ulp for the root, and 2.5 for its reciprocal.
        const double error = sum.bound / (squared - sum.bound) / 2 + 13 * unit_roundoff;
        return stored_in(input.type(), {y, error * std::abs(y)});
    };
}

Oracle softmax(const Array& input, double beta, const Storage& output) {
    const auto totals_at = per_line(input, 0, [beta](const Line& line) {
        SoftmaxTotals totals{.peak = extreme(line, std::copysign(1.0, beta))};
        for (const double x : line) {
            const double exponent = beta * (x - totals.peak);
            totals.sum += std::exp(exponent);
            totals.error += std::exp(exponent) * error_of_power(exponent);
            if (std::isfinite(x)) totals.largest = std::max(totals.largest, std::abs(x));
        }
        totals.error = totals.error / totals.sum + roundings(line.size());
        return totals;
    });
    return [&input, beta, output, totals_at](const Index& i) {
        const SoftmaxTotals totals = totals_at(i);
        // x - peak may overflow, which only the smallest beta would show.
        if (totals.largest > FLT_MAX / 2 && std::abs(beta) < 1e-30) return Expected::anything();
        const double exponent = beta * (input.real(i) - totals.peak), y = std::exp(exponent) / totals.sum;
        if (std::isnan(y)) return stored_in(output, {y});
        // A quantised input is rounded to F32, in the numerator and in the sum. 12 more units are for the reciprocal,
        // and for rescaling the sums of a line's parts.
        const double loading = input.quantization().empty() ? 0 : 2 * std::abs(beta) * totals.largest;
        return stored_in(output, {y, (error_of_power(exponent) + totals.error + loading + 12) * unit_roundoff * y});
    };
}

} // namespace arm_compute::reference
