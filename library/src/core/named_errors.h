#pragma once

#include "core/require.h"

namespace arm_compute {

/// Runs `step`, and puts `name` ahead of the message of any Error, which keeps its type.
template <class Step>
void with_name_in_errors(std::string_view name, const Step& step) {
    try {
        step();
    } catch (const LimitExceeded& error) {
        fail<LimitExceeded>("{}: {}", name, error.what());
    } catch (const BackendUnavailable& error) {
        fail<BackendUnavailable>("{}: {}", name, error.what());
    } catch (const Error& error) {
        fail("{}: {}", name, error.what());
    }
}

} // namespace arm_compute
