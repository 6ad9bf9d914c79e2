#pragma once

#include <string>

namespace arm_compute::test {

/// A kernel's name, which in a graph starts with its layer's: "conv1/GEMM".
template <class KernelRecord>
std::string labelled_name(const KernelRecord& record) {
    return std::string(record.layer).append(record.layer.empty() ? "" : "/").append(record.name);
}

} // namespace arm_compute::test
