#include "datasets/output_file.h"

#include "datasets/params.h"

#include <fmt/core.h>

#include <cstring>
#include <unistd.h>

namespace arm_compute::test {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const fs::path& path) {
    throw UsageError(fmt::format("cannot write '{}': {}", path.string(), std::strerror(errno)));
}

} // namespace

OutputFile::OutputFile(const fs::path& path) : path_(path) {
    std::error_code ignored;
    const bool exists = fs::exists(path, ignored);
    if (exists && access(path.c_str(), W_OK) != 0) cannot_write(path);
    // /dev/stdout may lead to a regular file, which must not be replaced under the shell's feet.
    if (!exists || (fs::is_regular_file(path) && !path.string().starts_with("/dev/std"))) {
        if (exists) path_ = fs::canonical(path); // Through a link, not in its place.
        temporary_ = fmt::format("{}.{}.tmp", path_.string(), getpid());
    }
    stream_.open(temporary_.empty() ? path_ : temporary_,
                 std::ios::binary | (temporary_.empty() ? std::ios::app : std::ios::trunc));
    if (!stream_) cannot_write(path);
}

OutputFile::~OutputFile() {
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::finish(std::string_view text) {
    stream_ << text;
    stream_.close();
    if (!stream_ || (!temporary_.empty() && std::rename(temporary_.c_str(), path_.c_str()) != 0)) cannot_write(path_);
    temporary_.clear();
}

} // namespace arm_compute::test
