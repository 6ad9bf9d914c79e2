#pragma once

#include "arm_compute/core/TensorShape.h"

#include <optional>
#include <string>
#include <vector>

namespace arm_compute::test {

/// The user asked for something that cannot be run: exit status 2.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

std::vector<std::string> split(std::string_view text, char separator);
/// Nothing unless all of `text` is the number.
std::optional<size_t> parse_count(std::string_view text);
std::optional<float> parse_real(std::string_view text);

/// The parameters of one case, as they are written in its name: "M=13:N=33".
class Params {
public:
    Params() = default;
    /// Throws UsageError for a missing '=' or a repeated key.
    explicit Params(std::string_view text);

    void set(std::string_view key, std::string value);
    std::optional<std::string> take(std::string_view key);
    const std::string* find(std::string_view key) const;
    std::string to_string() const;
    auto begin() const { return pairs_.begin(); }
    auto end() const { return pairs_.end(); }

    const std::string& text(std::string_view key) const;
    size_t count(std::string_view key) const { return counts(key).at(0); }
    /// From "3x5".
    std::vector<size_t> counts(std::string_view key) const;
    TensorShape shape(std::string_view key) const;
    float real(std::string_view key) const;
    bool flag(std::string_view key) const { return text(key) == "true"; }

private:
    std::vector<std::pair<std::string, std::string>> pairs_;
};

} // namespace arm_compute::test
