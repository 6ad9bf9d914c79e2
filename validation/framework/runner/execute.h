#pragma once

#include "validation/framework/checks/rig.h"

namespace arm_compute::test {

/// What a runner does with one case. It throws Failure, or Unsupported to skip.
using CaseBody = void (*)(const CaseRun& run);

inline constexpr std::string_view configured_only = "configured, but not run (--configure-only)";

/// Runs a case in this process, and turns whatever it throws into its result. `on_stage` hears what is being tried.
CaseResult execute_case(const Options& options, const std::string& name, CaseBody body,
                        const std::function<void(const std::string&)>& on_stage = {});

} // namespace arm_compute::test
