#include "datasets/parameter.h"

#include <fmt/format.h>

#include <cmath>

namespace arm_compute::test {
namespace {

/// Keeps the product of any two extents, and each pad or stride, in range.
constexpr size_t largest_count = UINT32_MAX;

auto back_to(const std::string& fallback) {
    return [fallback](const std::string& value) {
        return value == fallback ? std::vector<std::string>() : std::vector{fallback};
    };
}

} // namespace

Parameter counts(std::string key, std::string fallback, std::pair<size_t, size_t> rank, size_t least,
                 size_t most_drawn) {
    const std::string number = rank.second == 1 ? "a whole number"
                               : rank.first == rank.second
                                   ? fmt::format("{} whole numbers joined by x", rank.first)
                                   : fmt::format("{} to {} whole numbers joined by x", rank.first, rank.second);
    const auto accepts = [=](const std::string& value) {
        const auto parts = split(value, 'x');
        return parts.size() >= rank.first && parts.size() <= rank.second &&
               std::ranges::all_of(parts, [&](const std::string& part) {
                   const auto parsed = parse_count(part);
                   return parsed && *parsed >= least && *parsed <= largest_count;
               });
    };
    const auto draw = [=](Random& random) {
        std::vector<size_t> values(random.between(rank.first, rank.second));
        // Each power of two is equally likely.
        for (size_t& value : values)
            value = least - 1 + static_cast<size_t>(std::pow(most_drawn - least + 2, random.unit()));
        return fmt::to_string(fmt::join(values, "x"));
    };
    const auto simpler = [=](const std::string& value) {
        const std::vector<size_t> values = Params("v=" + value).counts("v");
        std::vector<std::string> candidates;
        if (values.size() > rank.first) candidates.push_back(value.substr(0, value.rfind('x')));
        for (size_t i = 0; i < values.size(); ++i)
            for (size_t step = values[i] - least; step > 0; step /= 2) {
                std::vector<size_t> smaller = values;
                smaller[i] -= step;
                candidates.push_back(fmt::to_string(fmt::join(smaller, "x")));
            }
        return candidates;
    };
    return {std::move(key),
            std::move(fallback),
            fmt::format("{}, from {} to {}", number, least, largest_count),
            accepts,
            draw,
            simpler};
}

Parameter byte(std::string key) {
    Parameter parameter = counts(std::move(key), "0", {1, 1}, 0, UINT8_MAX);
    parameter.accepted = "a whole number from 0 to 255";
    parameter.accepts = [](const std::string& value) { return parse_count(value).value_or(SIZE_MAX) <= UINT8_MAX; };
    return parameter;
}

Parameter choice(std::string key, const std::vector<std::string>& values) {
    return {std::move(key),
            values.at(0),
            fmt::format("one of {}", fmt::join(values, ", ")),
            [values](const std::string& value) { return std::ranges::count(values, value) > 0; },
            [values](Random& random) { return random.pick(values); },
            back_to(values.at(0))};
}

Parameter real(std::string key, std::string fallback) {
    const auto draw = [fallback](Random& random) {
        return random.pick(std::array<std::string, 8>{fallback, fallback, "0", "1", "-1", "0.5", "0.3", "-2.7"});
    };
    const auto simpler = back_to(fallback);
    return {std::move(key),
            std::move(fallback),
            "a finite number",
            [](const std::string& value) { return parse_real(value).has_value(); },
            draw,
            simpler};
}

Parameter image(std::string key) {
    return {std::move(key),
            "noise",
            "noise, or the name of a file in the assets directory",
            [](const std::string& value) { return !value.empty() && value.find('/') == std::string::npos; },
            [](Random&) { return "noise"; },
            back_to("noise")};
}

} // namespace arm_compute::test
