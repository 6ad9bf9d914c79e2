#pragma once

#include "arm_compute/core/Types.h"

#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace arm_compute {

enum class CLTunerMode {
    EXHAUSTIVE, ///< Every variant with every work-group size, and more samples.
    NORMAL,     ///< Every variant, and then the work-group sizes of the fastest.
    RAPID,      ///< The three most promising of each.
};

/// Chooses among a GPU function's work-group and tile sizes by timing them during configure(), on buffers of its own.
/// One tuner may serve OpenCL and GLES, and several threads.
class GpuTuner {
public:
    struct Choice {
        std::string variant;
        double microseconds = 0, default_microseconds = 0;
    };
    /// By device, and then by kernel and sizes.
    using Table = std::map<std::string, std::map<std::string, Choice>>;

    explicit GpuTuner(bool tune_new_kernels = true) : tunes_(tune_new_kernels) {}
    /// Detaches the tuner. Configured functions keep its choices.
    ~GpuTuner();
    GpuTuner(const GpuTuner&) = delete;
    GpuTuner& operator=(const GpuTuner&) = delete;

    /// If false, what the table lacks runs untuned.
    void set_tune_new_kernels(bool tune) { tunes_ = tune; }
    bool tune_new_kernels() const { return tunes_; }
    void set_tuner_mode(CLTunerMode mode) { mode_ = mode; }
    CLTunerMode get_tuner_mode() const { return mode_; }
    /// Takes this variant of everything, modulo the number there are, so that each can be validated or timed.
    void force_variant(std::optional<size_t> index) { forced_ = index; }
    std::optional<size_t> forced_variant() const { return forced_; }

    /// Adds the file's entries. Throws if it is missing or is no tuner file.
    void load_from_file(const std::string& path);
    /// Merges the table into the file, which is replaced atomically. Other devices' and processes' entries stay.
    void save_to_file(const std::string& path) const;

    Table table() const;
    /// How many entries this tuner has measured itself.
    size_t measurements() const;
    std::optional<Choice> find(const std::string& device, const std::string& key) const;
    void record(const std::string& device, const std::string& key, const Choice& choice);

private:
    bool tunes_;
    CLTunerMode mode_ = CLTunerMode::NORMAL;
    std::optional<size_t> forced_;
    mutable std::mutex mutex_;
    Table loaded_, measured_;
};

/// Functions configured from now on use this tuner, or with null none. It opens no device.
void set_tuner(Backend backend, GpuTuner* tuner);
GpuTuner* attached_tuner(Backend backend);

} // namespace arm_compute
