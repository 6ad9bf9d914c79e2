#include "validation/framework/checks/comparison.h"

#include <fmt/format.h>

#include <set>

namespace arm_compute::test {
namespace {

using reference::NumberFormat;

/// Over 1 is a mismatch.
double share_of_bound(double got, const Expected& want, const NumberFormat& format, const Allowances& allowances) {
    if (!want.is_defined() || got == want.value) return 0;
    if (std::isnan(want.value)) return std::isnan(got) || allowances.nan_is_anything ? 0 : INFINITY;
    if (std::isnan(got) || std::isinf(want.value)) return INFINITY;
    // The bound includes the rounding, which takes a value just past the largest to infinity.
    if (std::isinf(got))
        return got * want.value > 0 &&
                       std::abs(want.value) + want.bound > format.highest + format.spacing(format.highest) * 0.999
                   ? 0
                   : INFINITY;
    return std::abs(got - want.value) / (want.bound + allowances.extra_error);
}

std::string coordinates(const Array& array, size_t position) {
    const Index index = reference::index_in(array.shape(), position);
    return fmt::format("[{}]", fmt::join(index.begin(), index.begin() + array.shape().num_dimensions(), ", "));
}

/// Names each dimension along which the mismatches keep to a part.
std::string whereabouts(const TensorShape& shape, const std::vector<size_t>& positions) {
    std::vector<std::string> parts;
    for (size_t d = 0; d < shape.num_dimensions(); ++d) {
        std::set<size_t> used;
        for (const size_t position : positions) used.insert(reference::index_in(shape, position)[d]);
        const size_t first = *used.begin(), last = *used.rbegin();
        if (used.size() == shape[d]) continue;
        if (used.size() <= 4)
            parts.push_back(fmt::format("dimension {} is {}{}", d, fmt::join(used, " or "),
                                        first + used.size() == shape[d] ? " (the last)" : ""));
        else if (last - first + 1 < shape[d])
            parts.push_back(fmt::format("dimension {} is {} to {}", d, first, last));
    }
    return parts.empty() ? "They lie all over the tensor."
                         : fmt::format("They lie where {}.", fmt::join(parts, " and "));
}

bool proves_something(const NumberFormat& format, std::span<const Trial> trials, size_t output) {
    std::optional<double> first;
    bool varies = false, ordinary = false;
    for (const Trial& trial : trials)
        for (const Expected& want : trial.outputs[output].values) {
            if (!want.is_defined() || std::isnan(want.value)) continue;
            if (!first) first = want.value;
            varies = varies || std::abs(want.value - *first) > want.bound;
            ordinary = ordinary ||
                       (std::abs(want.value) > want.bound && want.value > format.lowest && want.value < format.highest);
            if (varies && ordinary) return true;
        }
    return false;
}

} // namespace

Array poison(const TensorSpec& spec, const Expectations& expected) {
    Array array = spec.make_array();
    const NumberFormat& format = reference::format_of(spec.type);
    std::ranges::fill(array.bytes(), format.is_float() ? 0xFF : 0xA5);
    const double half_range = (format.highest - format.lowest + 1) / 2;
    for (size_t i = 0; i < expected.values.size(); ++i) {
        const double want = expected.values[i].value;
        if (!format.is_float())
            array.set(expected.position(i),
                      want + half_range <= format.highest ? want + half_range : want - half_range);
        else if (std::isnan(want))
            array.set(expected.position(i), 12345);
    }
    return array;
}

double compare(const std::string& name, const Array& got, const Array& before, const Expectations& expected,
               const Allowances& allowances) {
    const NumberFormat& format = reference::format_of(got.type());
    std::vector<size_t> mismatches;
    size_t worst = 0, untouched = 0;
    double worst_share = 0, worst_error = 0;
    for (size_t i = 0; i < expected.values.size(); ++i) {
        const size_t position = expected.position(i);
        const double share = share_of_bound(got[position], expected.values[i], format, allowances);
        if (share > 1 && allowances.also_valid &&
            allowances.also_valid(reference::index_in(got.shape(), position), got[position]))
            continue;
        const double error = std::abs(got[position] - expected.values[i].value);
        if (share > worst_share || (share == worst_share && error > worst_error))
            std::tie(worst, worst_share, worst_error) = std::tuple(i, share, error);
        if (share <= 1) continue;
        mismatches.push_back(position);
        untouched += std::memcmp(&got.bytes()[position * format.bytes], &before.bytes()[position * format.bytes],
                                 format.bytes) == 0;
    }
    if (mismatches.empty()) return worst_share;
    const Expected& want = expected.values[worst];
    throw Failure(fmt::format(
        "{} of {} elements of {} ({}) are wrong{}.\nWorst at {}: expected {:.9g}, got {:.9g}, allowed {:.3g}.\n{}",
        mismatches.size(), expected.values.size(), name, to_string(got.shape()),
        untouched > 0 ? fmt::format(", {} of them never written", untouched) : "",
        coordinates(got, expected.position(worst)), want.value, got[expected.position(worst)],
        want.bound + allowances.extra_error, whereabouts(got.shape(), mismatches)));
}

void check_bias(const std::string& name, const Array& got, const Expectations& expected) {
    // Errors count as shares of their bounds, upward and also away from zero, which is how truncation leans.
    double upward = 0, outward = 0, count = 0;
    std::set<std::pair<double, double>> seen; // A repeated input repeats its error, which is no new evidence.
    constexpr size_t enough = 4096;
    const size_t step = expected.values.size() / enough + 1;
    for (size_t i = 0; i < expected.values.size(); i += step) {
        const auto [want, bound] = expected.values[i];
        const double share = (got[expected.position(i)] - want) / bound;
        if (!expected.values[i].is_defined() || !(std::abs(share) <= 1) || std::abs(want) <= bound ||
            !seen.emplace(want, share).second)
            continue;
        upward += share;
        outward += want < 0 ? -share : share;
        ++count;
    }
    // Hoeffding: n independent errors within their bounds have a mean past 6.5 / sqrt(n) once in 10^9 runs.
    // An approximation's own error is not random, and gets a quarter of the bound.
    const double mean = std::max(std::abs(upward), std::abs(outward)) / count, allowed = 0.25 + 6.5 / std::sqrt(count);
    if (count > 0 && mean > allowed)
        throw Failure(fmt::format(
            "the errors of {} are biased: their mean is {:.2f} of the bound, over {} elements; allowed {:.2f}", name,
            mean, count, allowed));
}

void check_evidence(const Problem& problem, std::span<const Trial> trials, size_t fewest) {
    for (size_t i = 0; i < problem.outputs.size() && !problem.check; ++i) {
        const TensorSpec& spec = problem.outputs[i].tensor;
        if (spec.shape.total_size() >= fewest && !proves_something(reference::format_of(spec.type), trials, i))
            throw Unsupported(fmt::format(
                "a pass would prove nothing: the reference for {} is all constant, zero, saturated or undefined",
                spec.name));
    }
}

} // namespace arm_compute::test
