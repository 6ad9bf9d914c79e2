#pragma once

#include "datasets/params.h"

#include <cstring>
#include <filesystem>
#include <fstream>

namespace arm_compute::test {

/// Returns read(the open file). Any UsageError then names the file.
template <class Read>
auto read_file(const std::filesystem::path& path, const Read& read) {
    try {
        if (std::filesystem::is_directory(path)) throw UsageError("it is a directory");
        std::ifstream file(path, std::ios::binary);
        if (!file) throw UsageError(std::strerror(errno));
        return read(file);
    } catch (const UsageError& error) {
        throw UsageError("cannot read '" + path.string() + "': " + error.what());
    }
}

} // namespace arm_compute::test
