#pragma once

#include <optional>
#include <string>
#include <vector>

namespace arm_compute::test {

/// What a reader needs to know before comparing two runs' times.
struct Machine {
    std::string cpu, architecture;
    unsigned cores = 0;
    std::string isa;
    bool emulated = false;
    std::string fingerprint;
    std::string compiler, build_type, commit, kernel;
    std::optional<std::string> governor;
    std::optional<double> load;
    std::vector<std::string> warnings;

    std::vector<std::string> core_names; ///< ACL's header has one line for each.
    bool has_fp16 = false, has_dot_product = false;
};

Machine describe_machine();

/// The least of physical memory, the control group's limit and the address-space limit.
double usable_memory_bytes();

} // namespace arm_compute::test
