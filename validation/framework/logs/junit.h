#pragma once

#include "validation/framework/logs/run_record.h"

namespace arm_compute::test {

std::string junit_log(const RunRecord& run);

} // namespace arm_compute::test
