#pragma once

#include "validation/framework/logs/run_record.h"

namespace arm_compute::test {

/// Format version 1 (schema/log-v1.schema.json): the results, or with --list-tests the selection.
std::string json_log(const RunRecord& run);

/// The Trace Event format, which Perfetto opens.
std::string trace_log(const RunRecord& run);

/// From a worker to the supervisor, on one line.
std::string serialise(const CaseResult& result);
CaseResult deserialise(std::string_view text);

} // namespace arm_compute::test
