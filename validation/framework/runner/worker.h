#pragma once

#include "validation/framework/runner/execute.h"

// A worker reads case names from its channel, a line each, and answers in lines that start with one of these marks.
namespace arm_compute::test {

inline constexpr int worker_channel = 3;
inline constexpr char stage_mark = 'S', fault_mark = 'F', result_mark = 'R';

/// Returns false if the other end has gone.
bool send_all(int socket, std::string_view text);

/// The life of a worker process: returns when the supervisor closes the channel.
void serve_cases(const Options& options, CaseBody body);

} // namespace arm_compute::test
