#pragma once

#include <filesystem>
#include <fstream>

namespace arm_compute::test {

/// A file that replaces its predecessor only once it is whole. A device or a pipe is written directly.
class OutputFile {
public:
    /// Throws UsageError at once if the file cannot be written.
    explicit OutputFile(const std::filesystem::path& path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    std::ostream& stream() { return stream_; }
    /// Appends `text`, and puts the file in place. Throws UsageError.
    void finish(std::string_view text = {});

private:
    std::filesystem::path path_, temporary_;
    std::ofstream stream_;
};

} // namespace arm_compute::test
