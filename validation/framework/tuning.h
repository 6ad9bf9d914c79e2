#pragma once

#include "arm_compute/runtime/GpuTuner.h"

namespace arm_compute::test {

struct TunerOptions {
    bool enabled = false;
    CLTunerMode mode = CLTunerMode::NORMAL;
    std::string file;
    std::optional<size_t> variant;
};

/// Throws UsageError if the flags contradict each other, or the file cannot serve.
void check_tuner_options(const TunerOptions& options);

/// Attaches this process's tuner to both GPU back ends, if the options ask for one and it is not attached yet.
void start_tuner(const TunerOptions& options);

/// Saves what has been tuned since the last call, so that a worker that crashes later loses nothing.
void save_tuner(const TunerOptions& options);

} // namespace arm_compute::test
