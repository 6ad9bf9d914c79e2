#pragma once

#include <string>

namespace arm_compute {

struct BuildInfo {
    const char* version;
    const char* commit; ///< With "-dirty" after it for a changed tree; "unknown" outside git.
    const char* compiler;
    const char* build_type;
    const char* options;
};

const BuildInfo& build_info();
/// The same on one line.
std::string build_information();

} // namespace arm_compute
