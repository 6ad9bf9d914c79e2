#include "runtime/files.h"

#include "core/require.h"

#include <cstring>
#include <fstream>
#include <random>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace arm_compute {

std::string read_file(const std::filesystem::path& path, size_t limit) {
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(path, error);
    require(!error, "cannot read {}: {}", path.string(), error.message());
    require<LimitExceeded>(size <= limit, "{} has {} bytes, but the limit is {}", path.string(), size, limit);
    // Another process may have replaced it by now, so the size that counts is the open file's.
    std::ifstream file(path, std::ios::binary | std::ios::ate);
    if (!file) fail("cannot read {}: {}", path.string(), std::strerror(errno));
    std::string bytes(std::min(static_cast<size_t>(file.tellg()), limit), '\0');
    if (!file.seekg(0).read(bytes.data(), static_cast<std::streamsize>(bytes.size())))
        fail("cannot read {}: {}", path.string(), std::strerror(errno));
    return bytes;
}

void replace_file(const std::filesystem::path& path, std::string_view bytes, unsigned new_file_mode) {
    struct stat old{};
    const bool exists = stat(path.c_str(), &old) == 0;
    require(!exists || S_ISREG(old.st_mode), "cannot write {}: it is not a regular file", path.string());
    std::error_code unresolved;
    const std::filesystem::path resolved = std::filesystem::canonical(path, unresolved);
    const std::string target = (unresolved ? path : resolved).string();
    const std::string temporary = fmt::format("{}.{:08x}.tmp", target, std::random_device()());

    const int file = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, new_file_mode);
    if (file < 0) fail("cannot write {}: {}", path.string(), std::strerror(errno));
    if (exists) fchmod(file, old.st_mode & 0777);
    ssize_t written = 0;
    while (!bytes.empty() && (written = write(file, bytes.data(), bytes.size())) > 0)
        bytes.remove_prefix(static_cast<size_t>(written));
    if (close(file) == 0 && bytes.empty() && rename(temporary.c_str(), target.c_str()) == 0) return;
    const int cause = errno;
    unlink(temporary.c_str());
    fail("cannot write {}: {}", path.string(), std::strerror(cause));
}

DirectoryLock::DirectoryLock(const std::filesystem::path& directory)
    : descriptor_(open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
}

DirectoryLock::~DirectoryLock() {
    if (descriptor_ >= 0) close(descriptor_);
}

} // namespace arm_compute
