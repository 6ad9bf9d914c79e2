#pragma once

#include "datasets/params.h"
#include "datasets/random.h"

#include <functional>

namespace arm_compute::test {

/// One key of a fixture: enough to check a user's value, draw a random one, and shrink a failing one.
struct Parameter {
    std::string key, fallback;
    std::string accepted; ///< In words, for error messages.
    std::function<bool(const std::string&)> accepts;
    std::function<std::string(Random&)> draw;
    /// Values to try in place of one that fails, simplest first. Repeating the step must come to an end.
    std::function<std::vector<std::string>(const std::string&)> simpler;
};

/// `rank` numbers joined by 'x', each at least `least`. Random ones are at most `most_drawn`, and mostly small.
Parameter counts(std::string key, std::string fallback, std::pair<size_t, size_t> rank, size_t least,
                 size_t most_drawn);

inline Parameter count(std::string key, size_t fallback, size_t most_drawn) {
    return counts(std::move(key), std::to_string(fallback), {1, 1}, 1, most_drawn);
}

/// 0 to 255, by default 0.
Parameter byte(std::string key);
/// The first value is the default.
Parameter choice(std::string key, const std::vector<std::string>& values);
inline Parameter flag(std::string key, bool fallback) {
    return choice(std::move(key), {fallback ? "true" : "false", fallback ? "false" : "true"});
}
Parameter real(std::string key, std::string fallback);
/// "noise", or a photograph in the assets directory.
Parameter image(std::string key);

} // namespace arm_compute::test
