#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace arm_compute::gpu {

/// Compiled programs on disk, shared by one user's processes. Whatever goes wrong with it costs only a compilation.
class ProgramCache {
public:
    static constexpr size_t default_max_bytes = size_t{256} << 20;

    /// Drivers run what they are handed, so a directory that another user could write to is not used.
    explicit ProgramCache(std::filesystem::path directory, size_t max_bytes = default_max_bytes)
        : directory_(std::move(directory)), max_bytes_(max_bytes) {}
    /// In $ARM_COMPUTE_CACHE_DIR, unless that is "off"; else in the user's cache directory, if there is one.
    /// CPU drivers use only the former: they have caches of their own, and PoCL compiles twice to give a binary.
    static std::optional<ProgramCache> from_environment(bool for_gpu);

    /// Nothing if the entry is missing or damaged.
    std::optional<std::string> find(std::string_view key) const;
    /// Makes room by removing the entries that were used longest ago.
    void store(std::string_view key, std::string_view binary) const;

private:
    bool is_private() const;
    std::filesystem::path path_of(std::string_view key) const;
    void trim() const;

    std::filesystem::path directory_;
    size_t max_bytes_;
};

} // namespace arm_compute::gpu
