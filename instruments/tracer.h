#pragma once

#include "instruments/instrument.h"

namespace arm_compute::test {

/// Records each run, each thread's share of each CPU kernel, and each GPU kernel, on one time line.
std::unique_ptr<Instrument> make_tracer();

} // namespace arm_compute::test
