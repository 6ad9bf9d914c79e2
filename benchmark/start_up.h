#pragma once

#include "instruments/instrument.h"

#include <optional>

namespace arm_compute::test {

/// What a network costs up to its first result, taken from outside so that it means the same for a peer.
class StartUp {
public:
    /// Just before the network is loaded.
    StartUp();
    void before_first_run();
    void after_first_run(double microseconds, Readings& readings) const;

private:
    /// The process's resident bytes, and the most it has had since then. Nothing where Linux does not tell.
    static std::optional<double> restart_peak();
    static std::optional<double> peak();

    std::optional<double> at_start_, loading_peak_, loaded_;
};

} // namespace arm_compute::test
