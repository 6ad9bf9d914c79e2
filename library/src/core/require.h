#pragma once

#include "arm_compute/core/Error.h"

#include <fmt/core.h>

namespace arm_compute {

template <class Exception = Error, class... Values>
[[noreturn]] void fail(fmt::format_string<Values...> message, Values&&... values) {
    throw Exception(fmt::format(message, std::forward<Values>(values)...));
}

/// Misuse is an error in every build. The message says what was given and what is needed.
template <class Exception = Error, class... Values>
void require(bool condition, fmt::format_string<Values...> message, Values&&... values) {
    if (!condition) [[unlikely]]
        fail<Exception>(message, std::forward<Values>(values)...);
}

/// Turns what `checks` throws into a Status.
template <class Checks>
Status status_of(std::string_view subject, const Checks& checks) {
    try {
        checks();
        return {};
    } catch (const std::exception& error) {
        return Status(ErrorCode::RUNTIME_ERROR, fmt::format("{}: {}", subject, error.what()));
    }
}

} // namespace arm_compute
