#include "datasets/params.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <ranges>

namespace arm_compute::test {
namespace {

template <class T>
std::optional<T> parse(std::string_view text) {
    T value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

template <class T>
T parsed(const std::optional<T>& value, std::string_view key) {
    if (!value) throw UsageError(fmt::format("{} is not a number", key));
    return *value;
}

} // namespace

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (const auto part : std::views::split(text, separator)) parts.emplace_back(part.begin(), part.end());
    return parts;
}

std::optional<size_t> parse_count(std::string_view text) {
    return parse<size_t>(text);
}

std::optional<float> parse_real(std::string_view text) {
    const auto value = parse<float>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

Params::Params(std::string_view text) {
    for (const std::string& pair : split(text, ':')) {
        const size_t equals = pair.find('=');
        if (equals == std::string::npos) throw UsageError(fmt::format("'{}' is not of the form Key=Value", pair));
        const std::string key = pair.substr(0, equals);
        if (find(key)) throw UsageError(fmt::format("{} is given twice", key));
        set(key, pair.substr(equals + 1));
    }
}

void Params::set(std::string_view key, std::string value) {
    const auto found = std::ranges::find(pairs_, key, &decltype(pairs_)::value_type::first);
    (found == pairs_.end() ? pairs_.emplace_back(key, "") : *found).second = std::move(value);
}

std::optional<std::string> Params::take(std::string_view key) {
    if (!find(key)) return {};
    std::string value = text(key);
    std::erase_if(pairs_, [&](const auto& pair) { return pair.first == key; });
    return value;
}

const std::string* Params::find(std::string_view key) const {
    for (const auto& [name, value] : pairs_)
        if (name == key) return &value;
    return nullptr;
}

std::string Params::to_string() const {
    std::string text;
    for (const auto& [key, value] : pairs_) text.append(text.empty() ? "" : ":").append(key).append("=").append(value);
    return text;
}

const std::string& Params::text(std::string_view key) const {
    if (const std::string* value = find(key)) return *value;
    throw std::logic_error(fmt::format("the fixture declares no parameter {}", key));
}

std::vector<size_t> Params::counts(std::string_view key) const {
    std::vector<size_t> values;
    for (const std::string& part : split(text(key), 'x')) values.push_back(parsed(parse_count(part), key));
    return values;
}

TensorShape Params::shape(std::string_view key) const {
    TensorShape shape;
    size_t dimension = 0;
    for (const size_t extent : counts(key)) shape.set(dimension++, extent);
    return shape;
}

float Params::real(std::string_view key) const {
    return parsed(parse_real(text(key)), key);
}

} // namespace arm_compute::test
