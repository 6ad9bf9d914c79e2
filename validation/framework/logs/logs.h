#pragma once

#include "datasets/output_file.h"
#include "validation/framework/logs/pretty.h"

#include <list>

namespace arm_compute::test {

/// Every log that the options ask for, and the console.
class Logs {
public:
    /// Opens the files, so that an unwritable one is found before any case runs. Throws UsageError.
    explicit Logs(const RunRecord& run);

    void begin() const;
    void add(const CaseRecord& record);
    /// On a terminal: how far the run is, and how long it may still take.
    void show_progress(size_t done, size_t total, double seconds);
    /// `table` goes ahead of the totals. Writes every file it can before it throws for one it cannot.
    void finish(const std::string& table);

private:
    using Format = std::string (*)(const RunRecord&);
    struct File {
        File(const std::string& path, Format format) : output(path), format(format) {}
        OutputFile output;
        Format format; ///< Null for a pretty log, which is written as the run goes.
    };

    void open(const std::string& path, Format format);
    void clear_progress();

    const RunRecord& run_;
    bool json_on_stdout_, verbose_console_;
    std::ostream& console_stream_;
    /// Without a pretty log on the console, it still shows what did not pass, and the totals.
    PrettyLog console_;
    std::vector<std::filesystem::path> paths_;
    std::list<File> files_;
    std::vector<PrettyLog> pretty_files_;
    bool progress_shown_ = false;
};

} // namespace arm_compute::test
