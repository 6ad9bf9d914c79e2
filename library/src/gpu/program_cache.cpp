#include "gpu/program_cache.h"

#include "arm_compute/core/Error.h"
#include "runtime/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace arm_compute::gpu {
namespace {

namespace fs = std::filesystem;

constexpr size_t digest_size = 16;
constexpr std::string_view suffix = ".program";

std::string digest(std::string_view bytes) {
    return fmt::format("{:016x}", std::hash<std::string_view>()(bytes));
}

/// An entry is this, the binary's digest, and the binary. It holds the whole key, so colliding names do no harm.
std::string heading(std::string_view key) {
    return fmt::format("arm_compute program 1 {}\n{}\n", key.size(), key);
}

/// An entry, or what a killed process left of one. The directory may hold the user's own files too.
bool is_ours(std::string_view name) {
    return name.find_first_not_of("0123456789abcdef") == digest_size && name.substr(digest_size).starts_with(suffix);
}

std::string_view variable(const char* name) {
    const char* const value = secure_getenv(name);
    return value ? value : "";
}

} // namespace

std::optional<ProgramCache> ProgramCache::from_environment(bool for_gpu) {
    const std::string_view chosen = variable("ARM_COMPUTE_CACHE_DIR");
    if (chosen == "off") return {};
    std::error_code error;
    if (!chosen.empty()) return ProgramCache(fs::absolute(chosen, error));
    if (!for_gpu) return {};
    if (const fs::path base = variable("XDG_CACHE_HOME"); base.is_absolute()) return ProgramCache(base / "arm_compute");
    if (const fs::path home = variable("HOME"); home.is_absolute()) return ProgramCache(home / ".cache/arm_compute");
    return {};
}

bool ProgramCache::is_private() const {
    struct stat status{};
    return stat(directory_.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

fs::path ProgramCache::path_of(std::string_view key) const {
    return directory_ / digest(key).append(suffix);
}

std::optional<std::string> ProgramCache::find(std::string_view key) const {
    const fs::path path = path_of(key);
    if (!is_private() || access(path.c_str(), R_OK) != 0) return {};
    std::string entry;
    try {
        entry = read_file(path, max_bytes_);
    } catch (const Error&) {
        return {};
    }
    const std::string expected = heading(key);
    if (entry.size() < expected.size() + digest_size || !entry.starts_with(expected)) return {};
    std::string binary = entry.substr(expected.size() + digest_size);
    if (entry.compare(expected.size(), digest_size, digest(binary)) != 0) return {};
    utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
    return binary;
}

void ProgramCache::store(std::string_view key, std::string_view binary) const {
    const std::string entry = heading(key).append(digest(binary)).append(binary);
    if (binary.empty() || entry.size() > max_bytes_) return;
    std::error_code error;
    fs::create_directories((directory_ / "").parent_path().parent_path(), error);
    mkdir(directory_.c_str(), S_IRWXU);
    if (!is_private()) return;
    try {
        replace_file(path_of(key), entry, S_IRUSR | S_IWUSR);
        trim();
    } catch (const std::runtime_error&) { // NOLINT(bugprone-empty-catch): a full or read-only disk.
    }
}

void ProgramCache::trim() const {
    std::vector<std::tuple<fs::file_time_type, size_t, fs::path>> entries;
    size_t total = 0;
    for (const fs::directory_entry& file : fs::directory_iterator(directory_)) {
        std::error_code gone;
        const size_t bytes = file.file_size(gone);
        if (gone || !is_ours(file.path().filename().native())) continue;
        entries.emplace_back(file.last_write_time(gone), bytes, file.path());
        total += bytes;
    }
    std::ranges::sort(entries);
    for (const auto& [used, bytes, path] : entries) {
        if (total <= max_bytes_) return;
        unlink(path.c_str());
        total -= bytes;
    }
}

} // namespace arm_compute::gpu
