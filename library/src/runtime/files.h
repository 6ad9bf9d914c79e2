#pragma once

#include <filesystem>
#include <string>

namespace arm_compute {

/// A regular file's bytes. Throws, naming the cause, if it cannot be read or has more than `limit`.
std::string read_file(const std::filesystem::path& path, size_t limit);

/// Readers see the old bytes or the new, never a part. A file that exists keeps its permissions, and a link its target.
void replace_file(const std::filesystem::path& path, std::string_view bytes, unsigned new_file_mode = 0666);

/// Excludes other holders, in any process, where the file system has locks.
class DirectoryLock {
public:
    explicit DirectoryLock(const std::filesystem::path& directory);
    ~DirectoryLock();
    DirectoryLock(const DirectoryLock&) = delete;
    DirectoryLock& operator=(const DirectoryLock&) = delete;

private:
    int descriptor_;
};

} // namespace arm_compute
